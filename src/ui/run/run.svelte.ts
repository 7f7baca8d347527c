import { loadFormats } from '../../core/formats';
import type { WireFormat } from '../../core/formats/wire-format';
import { loopSetup } from '../../core/loop/setup';
import type { Problem } from '../../core/model/problem';
import type { Format, Tool } from '../../core/model/tool';
import { scenarioById } from '../../mock/scenarios';
import { live } from '../../transport/settings.svelte';
import { withSource } from '../../views/define/describe';
import { store } from '../../workspace/store.svelte';
import { ownRecords, type Setup, type Workspace } from '../../workspace/workspace';
import { RunLane } from './lane.svelte';

const isSameSetup = (a: Setup | undefined, b: Setup): boolean => a === b || JSON.stringify(a) === JSON.stringify(b);

/** Three lanes stepped together, and kept in the workspace as they go. */
export class Run {
  lanes = $state.raw<readonly RunLane[]>([]);
  index = $state(0);
  /** Why the tools cannot be read. */
  fault = $state.raw<Problem>();
  /** How far each lane's stream is scrubbed back, on the step on screen. */
  scrubbed = $state.raw<Workspace['run']['events']>({});
  /** Typing that has not been applied yet. It is kept here so that it outlives the view. */
  followUpDraft = $state('');
  editDraft = $state<{ lane: RunLane; index: number; text?: string }>();
  target = 0;
  #setup = $state.raw<Setup>();
  #isReplaying = $state(false);
  #starting: Promise<void> = Promise.resolve();
  readonly generation = store.generation;

  readonly length = $derived(Math.max(0, ...this.lanes.map(({ steps }) => steps.length)));
  readonly isBusy = $derived(this.lanes.some(({ isBusy }) => isBusy));
  readonly isStale = $derived(
    !isSameSetup(this.#setup, store.workspace.setup) || this.lanes.some((lane) => !lane.isWiredAsBefore),
  );
  /** Nothing has been sent or edited, so there is nothing to keep. */
  readonly isPristine = $derived(
    !this.#isReplaying && this.lanes.every(({ steps }) => steps.length <= 1 && !steps[0]?.record?.edited),
  );
  readonly canRetry = $derived(
    this.lanes.some(({ canRetry, last }) => canRetry && last?.kind === 'reply' && last.failure?.retry),
  );
  readonly hasMore = $derived(this.index < this.length - 1 || this.lanes.some((lane) => lane.canAdvance));
  readonly canFollowUp = $derived(
    !this.isStale && !this.hasMore && !this.isBusy && this.lanes.some(({ last }) => last?.kind === 'answer'),
  );

  constructor() {
    const { run, setup } = store.workspace;
    void this.#start(run.setup ?? setup, run);
  }

  restart(): Promise<void> {
    if (!this.isPristine && ownRecords(store.workspace.run).length > 0) store.keepCopy();
    return this.#start(store.workspace.setup);
  }

  back(): void {
    this.goTo(Math.max(0, Math.min(this.index, this.length) - 1));
  }

  /** Shows a step that has been made. Nothing is sent or run again. */
  goTo(index: number): void {
    if (index !== this.index) this.scrubbed = {};
    this.index = this.target = index;
    this.#save();
  }

  scrub(format: Format, position: number | undefined): void {
    this.scrubbed = { ...this.scrubbed, [format]: position };
    this.#save();
  }

  async next(): Promise<void> {
    await this.#starting;
    if (this.isStale) {
      if (this.index < this.length - 1) return this.goTo(this.index + 1);
      const wasPristine = this.isPristine;
      await this.restart();
      if (!wasPristine) return;
    }
    if (!this.hasMore)
      return this.#all((lane) => (lane.last?.kind === 'reply' && lane.last.failure?.retry ? lane.retry() : undefined));
    this.goTo(this.index + 1);
    await this.#all((lane) => lane.drive());
  }

  async toEnd(): Promise<void> {
    await this.#starting;
    if (this.isStale) await this.restart();
    this.target = Infinity;
    this.scrubbed = {};
    this.#onStep();
    await this.#all((lane) => lane.drive());
  }

  stop(): void {
    this.target = this.index;
    for (const lane of this.lanes) lane.stop();
  }

  retry(lane: RunLane): Promise<void> {
    // One click sends one request, however far ahead the other lanes are.
    this.scrub(lane.loop.format.id, undefined);
    if (this.target !== Infinity) this.goTo(lane.steps.length - 1);
    return this.#all((other) => (other === lane ? lane.retry() : undefined));
  }

  edit(lane: RunLane, index: number, text: string): Promise<void> {
    if (
      lane.tape.slice(index).some((record) => record?.live) ||
      lane.tape.slice(index + 1).some((record) => record?.edited)
    )
      store.keepCopy();
    this.scrub(lane.loop.format.id, undefined);
    this.goTo(index);
    return this.#all((other) => (other === lane ? lane.edit(index, text) : undefined));
  }

  followUp(message: string): Promise<void> {
    const at = this.length;
    this.goTo(at);
    return this.#all((lane) => (lane.last?.kind === 'answer' ? lane.followUp(at, message) : undefined));
  }

  async #all(move: (lane: RunLane) => Promise<void> | undefined): Promise<void> {
    const { lanes } = this;
    await Promise.all(lanes.map(async (lane) => move(lane)));
    // Quick clicks, or Run to end, may have aimed past the last step.
    if (lanes === this.lanes && !this.isBusy && lanes.length > 0)
      this.goTo(Math.max(0, Math.min(this.target, this.length - 1)));
  }

  #start(setup: Setup, saved?: Workspace['run']): Promise<void> {
    this.stop();
    this.#setup = setup;
    this.#isReplaying =
      saved !== undefined &&
      (saved.step > 0 || Object.values(saved.tape).some((tape) => tape.some(Boolean) || tape.length > 1));
    return (this.#starting = this.#starting.then(() => this.#build(setup, saved)));
  }

  async #build(setup: Setup, saved?: Workspace['run']): Promise<void> {
    const formats = await loadFormats(store.workspace.lanes);
    const made = await withSource(setup.tools, ({ tools }) =>
      Promise.all(formats.map((format) => this.#lane(format, tools, setup))),
    );
    this.fault = 'broken' in made ? made.broken : undefined;
    this.lanes = 'broken' in made ? [] : made;
    this.index = this.target = saved?.step ?? 0;
    this.scrubbed = saved?.events ?? {};
    const isReplay = this.#isReplaying;
    await this.#all((lane) =>
      isReplay
        ? lane.replay(saved?.tape[lane.loop.format.id] ?? [], saved?.tape[lane.loop.format.id] ? 0 : this.index)
        : lane.drive(),
    );
    this.#isReplaying = false;
  }

  async #lane(format: WireFormat, tools: Tool[], setup: Setup): Promise<RunLane> {
    const endpoint = live.active(format.id);
    const needs = (endpoint ? undefined : scenarioById(setup.scenario).needs) ?? {};
    const { switches } = setup;
    const loop = await loopSetup(format, tools, {
      ...setup,
      switches: {
        ...switches,
        purpose: needs.structured ? 'structured' : switches.purpose,
        models: endpoint ? { [format.id]: endpoint.model.trim() } : switches.models,
      },
      stream: setup.stream || needs.stream === true,
      reasoning: needs.reasoning === true,
    });
    return new RunLane(loop, setup, { target: () => this.target, onStep: () => this.#onStep() }, endpoint);
  }

  #onStep(): void {
    if (this.target === Infinity)
      this.index =
        this.length - Number(!this.lanes.some(({ steps, canAdvance }) => canAdvance && steps.length === this.length));
    this.#save();
  }

  #save(): void {
    if (this.#isReplaying || this.generation !== store.generation) return;
    const { run, setup } = store.workspace;
    const tape = this.isPristine ? {} : Object.fromEntries(this.lanes.map((lane) => [lane.loop.format.id, lane.tape]));
    const isUnchanged = this.isPristine && this.index === run.step && Object.keys(run.tape).length === 0;
    if (!isUnchanged)
      store.update({
        run: {
          step: this.index,
          tape,
          events: this.scrubbed,
          setup: isSameSetup(this.#setup, setup) || this.isPristine ? undefined : this.#setup,
        },
      });
  }
}

let current: Run | undefined;

/** The open workspace's run. It outlives the view, so that a visit to Define loses no step. */
export function currentRun(): Run {
  if (current?.generation !== store.generation) {
    current?.stop();
    // The run's derived state must not die with the component that first asked for it.
    $effect.root(() => {
      current = new Run();
    });
  }
  return current as Run;
}
