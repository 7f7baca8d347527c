import { MediaQuery } from 'svelte/reactivity';
import { THEME_KEY } from '../../storage/keys';
import { readLocal, writeLocal } from '../../storage/local';

/** Follows the system until the user picks the other one. */
class Theme {
  chosen = $state(readLocal(THEME_KEY));
  readonly #system = new MediaQuery('prefers-color-scheme: dark');

  get isDark(): boolean {
    return this.chosen === undefined ? this.#system.current : this.chosen === 'dark';
  }

  toggle(): void {
    const other = this.isDark ? 'light' : 'dark';
    this.chosen = this.isDark === this.#system.current ? other : undefined;
    writeLocal(THEME_KEY, this.chosen);
  }
}

export const theme = new Theme();
