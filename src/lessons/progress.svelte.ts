import { readLocal, writeLocal } from '../storage/local';

const KEY = 'toolwire.lessons';

const stored = (): string[] => readLocal(KEY)?.split(' ') ?? [];

/** The lessons whose exercise has been done in this browser. It is no part of a workspace, so no link carries it. */
class Progress {
  #done = $state.raw(stored());

  has(id: string): boolean {
    return this.#done.includes(id);
  }

  add(id: string): void {
    if (this.has(id)) return;
    // Another tab may have added to the list meanwhile.
    this.#done = [...stored().filter((other) => !this.has(other) && other !== id), ...this.#done, id];
    writeLocal(KEY, this.#done.join(' '));
  }
}

export const progress = new Progress();
