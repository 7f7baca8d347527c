import type { Path } from '../../core/json/path';
import type { Span } from '../../core/model/problem';
import type { LaneChoices } from '../../views/decode/choices';
import type { ProblemGroup, ShownProblem } from '../../views/decode/problems';
import type { Place } from '../../views/decode/source';
import type { Summary, Tab } from '../../views/decode/summary';
import { resultsToKeep } from '../../views/decode/typed-results';
import { store } from '../../workspace/store.svelte';
import { shownLanes } from '../parts/lanes.svelte';
import { decoding } from './decoding.svelte';

/** What the user is looking at in Decode, and the moves from one place to another. */
class Selection {
  /** The problem last gone to. */
  problem = $state.raw<ShownProblem>();
  /** Where the conversation and the source were last sent. Each move makes a new object, so that it can be repeated. */
  turn = $state.raw<{ index: number }>();
  place = $state.raw<Place & { takesFocus?: boolean }>();
  /** What the pointer is over. */
  pointed = $state.raw<{ item: number; path: Path; isInSource?: boolean }>();

  /** The next reading is of a new text, not of one that is being typed in, so it opens at its first problem. */
  isNewText = true;

  readonly #state = $derived(store.workspace.decode);

  readonly item = $derived.by(() => {
    const { opening, subjectOfItem = [] } = decoding.summary ?? {};
    return Math.min(this.#state.item ?? opening?.item ?? 0, subjectOfItem.length - 1);
  });

  /** A single reply or a short request shows its rows and its lanes together, with no tabs. */
  readonly hasTabs = $derived(decoding.subject?.overview.isLong || decoding.summary?.canCompare === true);

  readonly tab: Tab = $derived.by(() => {
    const opening = this.#state.event === undefined ? decoding.summary?.opening.tab : 'wire';
    const tab = this.#state.tab ?? opening ?? 'conversation';
    return tab === 'compare' && !decoding.summary?.canCompare ? 'conversation' : tab;
  });

  readonly showsLanes = $derived(!this.hasTabs || this.tab === 'wire');

  readonly choices: LaneChoices = $derived.by(() => {
    const { mode, accepted, models, results } = this.#state;
    return { lanes: shownLanes.ids, mode, accepted, models, results };
  });

  choose(item: number | undefined, change: Partial<typeof store.workspace.decode> = {}): void {
    const { paste, results } = this.#state;
    const moved = item !== undefined &&
      item !== this.item && {
        item,
        event: undefined,
        against: undefined,
        accepted: [],
        results: paste ? resultsToKeep(results, decoding.detail?.calls ?? [], paste) : results,
      };
    store.updateDecode({ ...moved, ...change });
  }

  /** Moves the conversation and the source to a problem, or to their start. It changes nothing that is saved. */
  scrollTo(problem?: ShownProblem, takesFocus = false): void {
    const { turn, item, path, span } = problem ?? {};
    this.problem = problem;
    this.turn = turn === undefined ? undefined : { index: turn };
    this.place = span && { item, path, span, takesFocus };
  }

  /** Each reading starts with its first problem chosen. */
  start({ groups, subjectOfItem }: Summary): void {
    const isInSubject = ({ first: { item } }: ProblemGroup): boolean =>
      item === undefined || subjectOfItem[item] === subjectOfItem[this.item];
    this.scrollTo(this.isNewText ? groups.find(isInSubject)?.first : undefined);
    this.isNewText = false;
  }

  goToTurn(index: number): void {
    const row = decoding.subject?.rows.find(({ turn }) => turn === index);
    this.turn = { index };
    this.place = row && { item: row.item, path: row.at };
  }

  goToSpan(span: Span, turn?: number): void {
    if (turn !== undefined) this.turn = { index: turn };
    this.place = { span, takesFocus: true };
  }

  goTo(problem: ShownProblem): void {
    const { item, event, turn, compare } = problem;
    if (compare) this.choose(compare.after, { against: compare.before, tab: 'compare' });
    else if (event !== undefined) this.choose(item, { event: event + 1, tab: 'wire' });
    else this.choose(item, turn === undefined ? {} : { tab: 'conversation' });
    this.scrollTo(problem, !this.hasTabs);
  }
}

export const selection = new Selection();
