import type { Path } from '../../../json/path';
import { partsOfType, textOf, type CallPart, type Part, type ResultPart, type Turn } from '../../../model/conversation';
import type { Usage } from '../../../model/reply';
import type { Tool } from '../../../model/tool';
import type { ReadHistory } from '../reader';

const isResults = ({ parts }: Turn): boolean => parts.length > 0 && parts.every(({ type }) => type === 'result');

/** A stream gives text in fragments, which are one part. */
function append(parts: Part[], part: Part): void {
  const last = parts.at(-1);
  if ((part.type === 'text' || part.type === 'reasoning') && last?.type === part.type)
    parts[parts.length - 1] = { ...last, text: textOf([last, part], part.type) };
  else parts.push(part);
}

/** One conversation while it is being read. */
export class OpenHistory {
  model?: string;
  readonly turns: Turn[] = [];
  readonly tools = new Map<string, Tool>();
  readonly #turnOfCall = new Map<string, Turn>();
  /** Results that stand right after the turn of their call, whenever they were logged. */
  readonly #answers = new Map<Turn, Turn>();
  readonly #usage = new Map<Turn, Usage>();
  /** The calls of the last reply that have no result yet, by the name of their tool. */
  readonly #waiting = new Map<string, CallPart[]>();

  constructor(readonly at: Path) {}

  get isAnswering(): boolean {
    const last = this.turns.at(-1);
    return last !== undefined && this.#answers.has(last);
  }

  hasCall(id: string): boolean {
    return id !== '' && this.#turnOfCall.has(id);
  }

  add(turn: Turn): void {
    const last = this.turns.at(-1);
    if (last && isResults(turn) && last.parts.at(-1)?.type === 'result') return this.extend(turn.parts);
    if (turn.role === 'assistant') this.#waiting.clear();
    this.turns.push({ ...turn, parts: [] });
    this.extend(turn.parts);
  }

  /** Adds to the last turn. */
  extend(parts: readonly Part[], areFragments = false): void {
    const turn = this.turns.at(-1);
    if (!turn) return;
    for (const part of parts) {
      if (areFragments) append(turn.parts, part);
      else turn.parts.push(part);
      if (part.type !== 'call') continue;
      this.#turnOfCall.set(part.id, turn);
      const waiting = this.#waiting.get(part.name) ?? [];
      waiting.push(part);
      this.#waiting.set(part.name, waiting);
    }
  }

  answer(result: ResultPart): void {
    const turn = this.#turnOfCall.get(result.callId);
    const answers: Turn = (turn && this.#answers.get(turn)) ?? { role: 'user', parts: [], at: result.at };
    answers.parts.push(result);
    if (turn) this.#answers.set(turn, answers);
    else this.add(answers);
  }

  /** The id that a result without one must mean: that of the first call to its tool that still waits. */
  takeCallId(name: string): string {
    const waiting = name ? this.#waiting.get(name) : [...this.#waiting.values()].find(({ length }) => length > 0);
    return waiting?.shift()?.id ?? '';
  }

  /** For the last reply. */
  setUsage(usage: Usage | undefined): void {
    const turn = usage && this.turns.findLast(({ role }) => role === 'assistant');
    if (turn && usage) this.#usage.set(turn, usage);
  }

  finish(): ReadHistory {
    const turns = this.turns.flatMap((turn) => [turn, this.#answers.get(turn) ?? []].flat());
    const usage = turns.flatMap((turn, index) => {
      const figures = this.#usage.get(turn);
      return figures ? [{ ...figures, turn: index }] : [];
    });
    const last = this.turns.at(-1);
    const answers = last && this.#answers.get(last);
    const isRunning = answers !== undefined && answers.parts.length < partsOfType(last?.parts ?? [], 'call').length;
    return {
      conversation: { model: this.model, turns, tools: [...this.tools.values()] },
      usage,
      isRunning,
      at: this.at,
    };
  }
}
