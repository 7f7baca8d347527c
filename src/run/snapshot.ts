import type { LoopSetup, Step } from '../core/loop/steps';
import type { Problem } from '../core/model/problem';
import type { SavedRun } from '../workspace/run-state';
import type { Setup } from '../workspace/workspace';
import type { Lane } from './lane';
import type { LaneSet } from './lane-set';
import type { Wiring } from './wiring';

export interface LaneSnapshot extends Pick<Lane, 'isBusy' | 'arriving' | 'crash' | 'needsKey'> {
  loop: LoopSetup;
  steps: readonly Step[];
  arrived: number;
  destination: Wiring['destination'];
  /** The model of a live lane. */
  model?: string;
  canRetry: boolean;
  /** Saved edits and live replies that fit no step of this run. */
  unplacedTexts: readonly string[];
}

interface Position {
  index: number;
  /** How far each lane's stream is scrubbed back, on the step on screen. */
  scrubbed: SavedRun['events'];
  /** The saved steps are still being made again. */
  isOpening: boolean;
}

/** A run at one moment, as plain values for a view to show. */
export interface RunSnapshot extends Position {
  setup: Setup;
  lanes: LaneSnapshot[];
  /** Why the tools cannot be read. */
  problem?: Problem;
  length: number;
  isBusy: boolean;
  hasSameSetup: boolean;
  /** The setup, a server or a model has changed since the run began. */
  isStale: boolean;
  /** Nothing has been sent or edited, so there is nothing to keep. */
  isPristine: boolean;
  hasMore: boolean;
  /** Next step would do something. */
  canGoOn: boolean;
  canFollowUp: boolean;
}

export function canRetry({ track: { last }, isBusy, needsKey }: Lane, when: 'if it may help' | 'in any case'): boolean {
  const failure = last?.kind === 'reply' ? last.failure : undefined;
  return failure !== undefined && (failure.retry || when === 'in any case') && !isBusy && !needsKey;
}

function laneSnapshot(lane: Lane): LaneSnapshot {
  const { loop, track, wiring, isBusy, arriving, crash, needsKey } = lane;
  return {
    loop,
    steps: track.steps,
    isBusy,
    arriving,
    arrived: arriving?.length ?? 0,
    crash,
    needsKey,
    destination: wiring.destination,
    model: wiring.model,
    canRetry: canRetry(lane, wiring.destination === 'live' ? 'in any case' : 'if it may help'),
    unplacedTexts: track.unplaced.texts,
  };
}

export function snapshotOf(set: LaneSet, position: Position): RunSnapshot {
  const { shown, setup, problem, host } = set;
  const length = Math.max(0, ...shown.map(({ track }) => track.steps.length));
  const isBusy = shown.some((lane) => lane.isBusy);
  const hasSameSetup = setup === host.workspace.setup || JSON.stringify(setup) === JSON.stringify(host.workspace.setup);
  const isStale = !hasSameSetup || shown.some(({ wiring }) => !wiring.isAsBefore);
  const hasMore = position.index < length - 1 || shown.some((lane) => lane.canAdvance);
  const tapes = Object.values(set.toSaved().tape);
  return {
    ...position,
    setup,
    lanes: shown.map(laneSnapshot),
    problem,
    length,
    isBusy,
    hasSameSetup,
    isStale,
    isPristine: !position.isOpening && tapes.every((tape) => tape.length <= 1 && !tape[0]?.edited),
    hasMore,
    canGoOn: shown.length > 0 && (hasMore || isStale || shown.some((lane) => canRetry(lane, 'if it may help'))),
    canFollowUp: !isStale && !hasMore && !isBusy && shown.some(({ track }) => track.last?.kind === 'answer'),
  };
}
