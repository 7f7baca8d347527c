import { toLessonFragment } from '../../lessons/links';
import { live } from '../../transport/settings.svelte';
import type { ProblemExcerpt } from '../../views/decode/excerpt';
import { withSource } from '../../views/define/describe';
import { prepareToShare, toFragment, type Shared } from '../../workspace/share';
import { partsWith, TOOLS, withOnly, type Part } from '../../workspace/shared-parts';
import { isLarge } from '../../workspace/texts';
import { createWorkspace, type Workspace } from '../../workspace/workspace';
import { copyText } from '../parts/files';
import { latestOnly } from '../parts/latest';

interface Choices {
  /** Parts that the view does not need. */
  added: readonly Part[];
  /** Secrets to leave in. */
  kept: readonly string[];
  note: string;
  /** Of a large paste, only the turns around the chosen problem are shared. */
  isExcerpt: boolean;
}

interface Outcome extends Shared {
  link?: string;
  isCopied: boolean;
}

/** Decode checks a paste's calls against the tools in Define, so its reader needs them if the paste names one. */
async function namesDefinedTool({ setup, decode: { paste } }: Workspace): Promise<boolean> {
  const names = await withSource(setup.tools, ({ tools }) => tools.map(({ name }) => name));
  return !('broken' in names) && names.some((name) => paste.includes(`"${name}`) || paste.includes(`'${name}'`));
}

/** The link in the Share dialog. It is made and copied again whenever a choice changes. */
export class Sharing {
  choices = $state.raw<Choices>({ added: [], kept: [], note: '', isExcerpt: false });
  excerpt = $state.raw<ProblemExcerpt>();
  outcome = $state.raw<Outcome>();
  /** Why the workspace could not be checked for secrets. */
  problem = $state<string>();
  isBusy = $state(true);
  /** The paste is not in the workspace at all, so only an excerpt can be shared. */
  readonly isPasteTooLarge: boolean;

  readonly #whole: Workspace;

  constructor(workspace: Workspace) {
    this.#whole = workspace;
    this.isPasteTooLarge = workspace.view === 'decode' && workspace.decode.file !== undefined;
    this.choices = { ...this.choices, note: workspace.note, isExcerpt: this.isPasteTooLarge };
    void this.#start();
  }

  /** All that could be shared. */
  get workspace(): Workspace {
    const { excerpt, choices } = this;
    const { decode } = this.#whole;
    if (!excerpt || !choices.isExcerpt) return { ...this.#whole, note: choices.note };
    const cut = createWorkspace({ decode: { paste: excerpt.paste, server: decode.server } }).decode;
    return { ...this.#whole, note: choices.note, decode: cut };
  }

  choose(change: Partial<Choices>): void {
    this.choices = { ...this.choices, ...change };
    this.isBusy = true;
    this.#update(this.choices);
  }

  async #start(): Promise<void> {
    if (this.#whole.view !== 'decode') return this.choose({});
    if (this.isPasteTooLarge || isLarge(this.#whole.decode))
      this.excerpt = await import('../decode/chosen')
        .then(({ problemExcerpt }) => problemExcerpt())
        .catch(() => undefined);
    const needsTools = await namesDefinedTool(this.workspace).catch(() => false);
    this.choose({ added: needsTools ? [TOOLS] : [] });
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
    const { workspace } = this;
    const shared = await prepareToShare(withOnly(workspace, partsWith(workspace, added)), live.keys, kept);
    if (shared.remaining.length > 0 || shared.workspace.decode.file) return { ...shared, isCopied: false };
    const fragment = (note ? undefined : toLessonFragment(workspace)) ?? (await toFragment(shared.workspace));
    const link = fragment && location.origin + location.pathname + fragment;
    return { ...shared, link, isCopied: link !== undefined && (await copyText(link)) };
  }
}
