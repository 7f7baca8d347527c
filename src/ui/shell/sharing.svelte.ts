import { toLessonFragment } from '../../lessons/links';
import { live } from '../../transport/settings.svelte';
import { withSource } from '../../views/define/describe';
import { prepareToShare, toFragment, type Shared } from '../../workspace/share';
import { partsWith, TOOLS, withOnly, type Part } from '../../workspace/shared-parts';
import type { Workspace } from '../../workspace/workspace';
import { copyText } from '../parts/files';
import { latestOnly } from '../parts/latest';

interface Choices {
  /** Parts that the view does not need. */
  added: readonly Part[];
  /** Secrets to leave in. */
  kept: readonly string[];
  note: string;
}

interface Outcome extends Shared {
  link?: string;
  isCopied: boolean;
}

/** Decode checks a paste's calls against the tools in Define, so its reader needs those that the paste names. */
async function namesDefinedTool({ view, setup, decode }: Workspace): Promise<boolean> {
  if (view !== 'decode') return false;
  const isNamed = await withSource(setup.tools, ({ tools }) => ({
    isNamed: tools.some(({ name }) =>
      [`"${name}"`, `'${name}'`, `"${name}\\`].some((form) => decode.paste.includes(form)),
    ),
  }));
  return 'isNamed' in isNamed && isNamed.isNamed;
}

/** The link in the Share dialog. It is made and copied again whenever a choice changes. */
export class Sharing {
  choices = $state.raw<Choices>({ added: [], kept: [], note: '' });
  outcome = $state.raw<Outcome>();
  /** Why no link could be made. */
  problem = $state<string>();
  isBusy = $state(true);

  constructor(readonly workspace: Workspace) {
    this.choices = { ...this.choices, note: workspace.note };
    void namesDefinedTool(workspace)
      .catch(() => false)
      .then((isNeeded) => this.choose({ added: isNeeded ? [TOOLS] : [] }));
  }

  get parts(): Part[] {
    return partsWith(this.workspace, this.choices.added);
  }

  choose(change: Partial<Choices>): void {
    this.choices = { ...this.choices, ...change };
    this.isBusy = true;
    this.#update(this.choices);
  }

  readonly #update = latestOnly(async (choices: Choices) => {
    try {
      this.outcome = await this.#share(choices);
      this.problem = undefined;
    } catch (error) {
      this.outcome = undefined;
      this.problem = error instanceof Error ? error.message : String(error);
    }
    this.isBusy = choices !== this.choices;
  });

  async #share({ added, kept, note }: Choices): Promise<Outcome> {
    const whole = { ...this.workspace, note };
    const shared = await prepareToShare(withOnly(whole, partsWith(whole, added)), live.keys, kept);
    if (shared.remaining.length > 0) return { ...shared, isCopied: false };
    const fragment = (note ? undefined : toLessonFragment(whole)) ?? (await toFragment(shared.workspace));
    const link = fragment && location.origin + location.pathname + fragment;
    return { ...shared, link, isCopied: link !== undefined && (await copyText(link)) };
  }
}
