import { compactJson } from '../core/json/print';
import { asObject, isObject, members, type Json, type JsonObject } from '../core/json/value';
import { allParts, textOf, textPart, type Conversation } from '../core/model/conversation';
import { pairCalls, type Pair } from '../core/model/pairing';
import { isFunctionTool, type FunctionTool } from '../core/model/tool';
import type { Validate } from '../core/schema/validate';
import { requiredOf } from '../core/schema/walk';
import { clip } from '../core/words';
import { sampleValue } from './sample';
import { wordsOf } from './sample-scalars';
import type { Call, Move, Stage } from './scenarios';
import { chosenRecords, fieldOf, keywords, recordsIn, resultOf, suggestFromMessage } from './suggest';

const MAX_CALLS = 6;
const MAX_TOOLS = 3;
const LOOKS_SOMETHING_UP = /^(?:get|list|search|find|fetch|look|read|query)/;

const unique = (calls: Call[]): Call[] =>
  [...new Map(calls.map((call) => [call.argsText, call])).values()].slice(0, MAX_CALLS);

function inWords(value: Json | undefined): string {
  if (Array.isArray(value)) return value.length > 0 ? value.map(inWords).join('; ') : 'none';
  if (isObject(value))
    return members(value)
      .map(([key, member]) => `${wordsOf(key)} ${inWords(member)}`)
      .join(', ');
  return typeof value === 'string' ? value : compactJson(value ?? null);
}

/** The stand-in for a model: what it would do next in a conversation, worked out from the words in it. */
export class Script implements Stage {
  readonly tools: FunctionTool[];
  readonly round: number;
  /** The calls made since the user last spoke. */
  readonly pairs: Pair[];
  readonly #message: string;

  constructor(
    readonly conversation: Conversation,
    readonly attempt: number,
    readonly validate: Validate,
  ) {
    const { turns, tools, toolChoice } = conversation;
    const spoken = turns.findLastIndex(
      ({ role, parts }) => role === 'user' && parts.some(({ type }) => type === 'text'),
    );
    const since = turns.slice(spoken + 1);
    this.#message = clip(textOf(allParts(turns.slice(spoken, spoken + 1))), 2000);
    this.round = since.filter(({ role }) => role === 'assistant').length;
    this.pairs = pairCalls(since).pairs;
    this.tools = this.#ranked(
      tools.filter(isFunctionTool).filter(({ name }) => toolChoice?.mode !== 'tool' || name === toolChoice.name),
    );
  }

  /** The best tool for the message, and any other that the message asks for by a word of its own. */
  get wanted(): FunctionTool[] {
    const [best, ...others] = this.tools;
    const covered = new Set(best && this.#wordsInMessage(best));
    const asked = others.filter((tool) => {
      const fresh = this.#wordsInMessage(tool).filter((word) => !covered.has(word));
      return fresh.length > 1 || fresh.some((word) => keywords(tool.name).includes(word));
    });
    return best ? [best, ...asked].slice(0, MAX_TOOLS) : [];
  }

  /** One call for each thing that earlier results or the message name. */
  callsTo(tool: FunctionTool, atLeast = 1): Call[] {
    const root = asObject(tool.schema);
    const properties = members(asObject(root.properties));
    const [key, node] = properties.find(([name]) => requiredOf(root).includes(name)) ?? properties[0] ?? ['', {}];
    const records = recordsIn(this.pairs.filter(({ call }) => call.name !== tool.name)).filter(
      (record) => fieldOf(record, key) !== undefined,
    );
    if (records.length > 0)
      return unique(
        chosenRecords(records, this.#message)
          .slice(0, MAX_CALLS)
          .map((record) => this.#call(tool, [record], 0)),
      );
    const named = Array.isArray(asObject(node).enum)
      ? 1
      : suggestFromMessage(this.#message, key, asObject(node)).filter((value) => typeof value === 'string').length;
    const calls = Array.from({ length: Math.min(Math.max(named, atLeast), MAX_CALLS) }, (_, variant) =>
      this.#call(tool, [], variant),
    );
    return atLeast > 1 ? calls : unique(calls);
  }

  answer(): Move {
    const { output } = this.conversation;
    if (output)
      return { parts: [textPart(compactJson(this.#sample(output, recordsIn(this.pairs), 0, true)))], stop: 'done' };
    const lines = this.pairs.map((pair) => {
      const result = resultOf(pair);
      const hasFailed = pair.results[0]?.isError === true || asObject(result).error !== undefined;
      return `${pair.call.name} ${hasFailed ? 'failed' : 'says'}: ${clip(inWords(asObject(result).error ?? result), 400).replace(/\.$/, '')}.`;
    });
    const text =
      lines.length > 0
        ? `Here is what I found.\n${lines.join('\n')}`
        : `I answered “${clip(this.#message, 200)}” without calling a tool.`;
    return { parts: [textPart(text)], stop: 'done' };
  }

  #call(tool: FunctionTool, records: JsonObject[], variant: number): Call {
    return { name: tool.name, argsText: compactJson(this.#sample(tool, records, variant, false)) };
  }

  #sample({ schema }: FunctionTool, records: JsonObject[], variant: number, complete: boolean): Json {
    const suggest = (name: string, node: JsonObject, isOptional?: boolean): Json[] => [
      ...(isOptional ? [] : records.map((record) => fieldOf(record, name)).filter((value) => value !== undefined)),
      ...suggestFromMessage(this.#message, name, node, isOptional),
    ];
    return sampleValue(schema ?? {}, { validate: this.validate, suggest, variant, complete });
  }

  /** The words of a tool's name and of its arguments' names that the message has too. */
  #wordsInMessage({ name, schema }: FunctionTool): string[] {
    const said = new Set(keywords(this.#message));
    return [...new Set(keywords([name, ...Object.keys(asObject(asObject(schema).properties))].join(' ')))].filter(
      (word) => said.has(word),
    );
  }

  /** Most relevant first, and looking something up before changing it. */
  #ranked(tools: FunctionTool[]): FunctionTool[] {
    const score = (tool: FunctionTool): number =>
      this.#wordsInMessage(tool).length * (LOOKS_SOMETHING_UP.test(tool.name) ? 3 : 1);
    return tools
      .map((tool) => ({ tool, score: score(tool) }))
      .sort((a, b) => b.score - a.score)
      .map(({ tool }) => tool);
  }
}
