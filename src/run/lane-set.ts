import { loadFormat } from '../core/formats';
import type { StepRecord } from '../core/loop/steps';
import type { Problem } from '../core/model/problem';
import type { Format } from '../core/model/tool';
import { withSource } from '../views/define/describe';
import { withUnchangedSchemas } from '../views/define/unchanged';
import type { SavedRun, Tape } from '../workspace/run-state';
import type { Setup } from '../workspace/workspace';
import type { RunHost } from './host';
import { Lane } from './lane';
import { pauser } from './pause';
import { replay } from './replay';
import { followUpsOn, Track } from './track';
import { Wiring } from './wiring';

type Saved = Pick<SavedRun, 'tape' | 'unplaced'>;

const notLoaded = (error: unknown): Problem => ({
  id: 'not-loaded',
  severity: 'error',
  message: `A part of the page could not be loaded. Check the connection and reload. (${String(error)})`,
});

/** The lanes of one run. A lane is made when it is first shown, and keeps its steps while it is hidden. */
export class LaneSet {
  /** Why the tools cannot be read. */
  problem?: Problem;
  readonly #made = new Map<Format, Lane>();
  /** The lanes whose saved steps have not all been made again. */
  readonly #unplayed: Set<Format>;
  #lastShown: readonly Format[] = [];

  constructor(
    readonly setup: Setup,
    readonly host: RunHost,
    readonly onStep: () => void,
    readonly saved: Saved = { tape: {} },
  ) {
    this.#unplayed = new Set(Object.keys(saved.tape));
  }

  get shown(): Lane[] {
    return this.host.workspace.lanes.flatMap((id) => this.#made.get(id) ?? []);
  }

  /** The steps of every lane, shown or not. */
  toSaved(): Saved {
    const played = [...this.#made.values()].filter(({ id }) => !this.#unplayed.has(id));
    const unplaced = Object.entries({
      ...this.saved.unplaced,
      ...Object.fromEntries(played.map(({ id, track }) => [id, track.unplaced])),
    }).filter(([, { followUps, texts }]) => followUps.length + texts.length > 0);
    return {
      tape: { ...this.saved.tape, ...Object.fromEntries(played.map(({ id, tape }) => [id, tape])) },
      unplaced: unplaced.length > 0 ? Object.fromEntries(unplaced) : undefined,
    };
  }

  stop(keep: readonly Format[] = []): void {
    for (const lane of this.#made.values()) if (!keep.includes(lane.id)) lane.stop();
  }

  /**
   * Stops the hidden lanes, and brings each that was not shown before to the step at `index`, without a live request.
   * It tells whether the choice of lanes had changed.
   */
  async show(index: number): Promise<boolean> {
    const { lanes } = this.host.workspace;
    const before = this.#lastShown;
    this.#lastShown = lanes;
    this.stop(lanes);
    await this.#make(lanes.filter((id) => !this.#made.has(id)));
    const added = this.shown.filter(({ id }) => !before.includes(id));
    const guide = this.shown.find(({ id }) => before.includes(id))?.tape;
    await Promise.all(added.map((lane) => lane.work(() => this.#catchUp(lane, index, guide))));
    return lanes.join() !== before.join();
  }

  async #make(ids: readonly Format[]): Promise<void> {
    if (ids.length === 0) return;
    const { setup, host, saved } = this;
    const pause = pauser();
    const failed = await withSource(setup.tools, async (source) => {
      const tools = withUnchangedSchemas(source.tools);
      for (const format of await Promise.all(ids.map(loadFormat))) {
        const wiring = new Wiring(format, setup, host, saved.tape[format.id]);
        const track = new Track(saved.unplaced?.[format.id]);
        this.#made.set(format.id, new Lane(await wiring.loopFor(tools, pause), wiring, track, this.onStep));
        await pause();
      }
    }).catch((error: unknown) => ({ broken: notLoaded(error) }));
    this.problem = failed?.broken;
  }

  /** A lane that joins late gets the follow-ups and the calls that the user gave to the lane that guides it. */
  async #catchUp(lane: Lane, index: number, guide: Tape | undefined): Promise<void> {
    const { id, track } = lane;
    const tape = this.#unplayed.has(id) ? this.saved.tape[id] : undefined;
    if (tape) await replay(lane, tape, Object.values(this.saved.tape));
    this.#unplayed.delete(id);
    if (tape && !guide) return;
    const asked = followUpsOn(lane.tape, 0).length + track.unplaced.followUps.length;
    track.queue({ followUps: followUpsOn(guide ?? [], 0).slice(asked) });
    const recordAt = (at: number): StepRecord | undefined => {
      const move = guide?.[at]?.move;
      return move?.chosen && track.last?.kind === 'request' ? { move } : undefined;
    };
    await lane.drive({ target: () => index, isWatched: false, recordAt });
  }
}
