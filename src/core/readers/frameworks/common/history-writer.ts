import type { Path } from '../../../json/path';
import type { Part, ResultPart, Turn } from '../../../model/conversation';
import type { PlacedProblem } from '../../../model/problem';
import type { Usage } from '../../../model/reply';
import type { TextProblem } from '../../../text/cursor';
import type { ReadHistory } from '../reader';
import type { Batch, Field } from './field';
import { OpenHistory } from './open-history';
import { readContent, readTool } from './parts';

/** What a reader writes to. It sorts turns into conversations. */
export class HistoryWriter {
  /** Records that were taken but not understood. */
  readonly unread: Path[] = [];
  /** Values that are not whole, though the text around them is. */
  readonly damage: Omit<TextProblem, 'span'>[] = [];
  /** What the framework itself found wrong. */
  readonly problems: PlacedProblem[] = [];
  readonly #histories: OpenHistory[] = [];
  readonly #byKey = new Map<string, OpenHistory>();
  #key = '';
  #batch?: Batch;

  /** Goes on with the conversation that has this key, such as the id of a session. */
  switchTo(key: string): void {
    this.#key = key;
  }

  /** Begins a new turn. Results that follow each other share one. */
  say(role: Turn['role'], field: Field, parts: Part[]): void {
    this.#enter(field, role, parts).add({ role, parts, at: field.at });
  }

  /** Adds to the model's turn if that is still open, for a reply that is spread over several records. */
  reply(field: Field, parts: Part[], { areFragments = false, isSameReply = false } = {}): void {
    const isNextReply = field.origin.batch?.holder !== undefined && field.origin.batch !== this.#batch;
    const history = this.#enter(field, 'assistant', parts);
    const isOpen = !isNextReply && history.turns.at(-1)?.role === 'assistant' && (isSameReply || !history.isAnswering);
    if (isOpen) history.extend(parts, areFragments);
    else history.add({ role: 'assistant', parts, at: field.at });
  }

  /** Puts a result right after the turn of its call, for a log whose order is only that in which tools finished. */
  answer(field: Field, result: ResultPart): void {
    this.current(field).answer(result);
  }

  declare(tools: readonly Field[]): void {
    for (const field of tools) {
      const tool = readTool(field);
      if (tool.name) this.current(field).tools.set(tool.name, tool);
    }
  }

  /** Notes the model and the provider's figures for the last reply. */
  describe(model: Field, usage?: Usage): void {
    const history = this.current(model);
    history.model = model.text || history.model;
    history.setUsage(usage);
  }

  skip(field: Field): void {
    this.unread.push(field.at);
  }

  /** The conversation being written. `field` is its place, if this begins it. */
  current(field: Field): OpenHistory {
    return this.#byKey.get(this.#key) ?? this.begin(field);
  }

  begin(field: Field): OpenHistory {
    const history = new OpenHistory(field.at.slice(0, 1));
    this.#histories.push(history);
    this.#byKey.set(this.#key, history);
    return history;
  }

  finish(): ReadHistory[] {
    return this.#histories.filter(({ turns }) => turns.length > 0).map((history) => history.finish());
  }

  /** A list goes on from the one before it, unless it opens as a conversation does or repeats a call. */
  #enter(field: Field, role: Turn['role'], parts: readonly Part[]): OpenHistory {
    const { batch } = field.origin;
    const history = this.current(field);
    if (!batch || batch === this.#batch) return history;
    this.#batch = batch;
    const opens = role !== 'assistant' && !parts.some(({ type }) => type === 'result');
    const repeats = parts.some((part) => part.type === 'call' && history.hasCall(part.id));
    if (history.turns.length > 0 && (opens || repeats)) this.begin(field);
    if (batch.holder) this.#readHolder(batch.holder);
    return this.current(field);
  }

  #readHolder(holder: Field): void {
    const prompt = holder.get('system', 'instructions');
    const history = this.current(holder);
    if (prompt.text && history.turns.length === 0)
      history.add({ role: 'system', parts: readContent(prompt), at: prompt.at });
    this.declare(holder.get('tools').items);
    this.describe(holder.get('model'));
  }
}
