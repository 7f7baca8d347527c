import { asArray, isObject, members, type Json, type JsonObject } from '../core/json/value';
import { textOf } from '../core/model/conversation';
import type { Pair } from '../core/model/pairing';
import { typesOf } from '../core/schema/walk';
import { parseJson } from '../core/text/parse-json';
import { exampleIn, wordsOf } from './sample-scalars';

// What a conversation suggests for a property's value. A model understands; this only matches words.

const IDENTIFIER = /\b(?:[A-Za-z]+[-_]?\d[\w-]*|\d{4,})\b/g;
const FILLER = new Set('a an the of to in on at for and or my me is are it with include show get by'.split(' '));

const PROPER = String.raw`\p{Lu}\p{L}+(?: \p{Lu}\p{Ll}+)?`;

const IN_MESSAGE: [name: RegExp, value: RegExp][] = [
  [/^(?:from|origin|source)\b/, new RegExp(`(?<=\\bfrom )${PROPER}|(?<= )${PROPER}(?= to )`, 'gu')],
  [/^(?:to|destination|target)\b/, new RegExp(`[\\w.+-]+@[\\w.-]*\\w|(?<=\\b(?:in)?to )${PROPER}`, 'gu')],
  [/e ?mail|recipient/, /[\w.+-]+@[\w-]+(?:\.[\w-]+)+/g],
  [/\b(?:url|uri|link)/, /https?:\/\/[^\s,]*[^\s,.]/g],
  [/date|\bday\b/, /\d{4}-\d\d-\d\d/g],
  [
    /city|location|place|destination|town|country|name/,
    /(?<=\b(?:in|for|to|at|and|from|named|called) )\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+)?/gu,
  ],
  [/path|file/, /[\w./-]+\.[a-z]{1,4}\b/g],
  [/reason/, /(?<=\bbecause )[^.!?]+/g],
];

/** The words that carry meaning, with plurals folded. */
export const keywords = (text: string): string[] =>
  wordsOf(text)
    .split(' ')
    .filter((word) => word !== '' && !FILLER.has(word))
    .map((word) => word.replace(/(?<=...)s$/, ''));

const mentions = (message: string, text: string): boolean => {
  const wanted = keywords(text);
  const said = new Set(keywords(message));
  return wanted.length > 0 && wanted.every((word) => said.has(word));
};

const shapeOf = (id: string): string => id.replace(/[a-z]+/gi, 'a').replace(/\d+/g, '9');

const isIdName = (words: string): boolean => /\b(?:ids?|sku|ref|number|code)$/.test(words);

function identifiersIn(message: string, node: JsonObject): Json[] {
  const example = exampleIn(node);
  const found = [...new Set(message.match(IDENTIFIER))].filter(
    (id) => example === undefined || shapeOf(id) === shapeOf(example),
  );
  return typesOf(node).includes('string') ? found : found.map(Number).filter(Number.isFinite);
}

/** The value that follows a property's name, as in `password "hunter2"` or `limit of 5`. */
function labelledIn(message: string, words: string): Json | undefined {
  const label = new RegExp(
    `\\b${words}(?: is| of| to|:| ?=)? ?(?:["“]([^"“”]+)["”]|(\\d+(?:\\.\\d+)?)(?![\\w-]))`,
    'i',
  );
  const [, text, number] = (words.length > 2 && label.exec(message)) || [];
  return number === undefined ? text : Number(number);
}

/** Values for a property that the user's message holds. An optional one needs to be plainly meant. */
export function suggestFromMessage(message: string, name: string, node: JsonObject, isOptional = false): Json[] {
  const words = wordsOf(name);
  const types = typesOf(node);
  if (Array.isArray(node.enum))
    return node.enum.filter((value) => typeof value === 'string' && mentions(message, value));
  if (types.includes('boolean')) return mentions(message, name) ? [true] : [];
  const labelled = labelledIn(message, words);
  if (labelled !== undefined && !isIdName(words)) return [labelled];
  if (isIdName(words))
    return isOptional && !mentions(message, words.replace(/ \w+$/, '')) ? [] : identifiersIn(message, node);
  if (types.includes('integer') || types.includes('number')) {
    const isMeant =
      !isOptional ||
      mentions(message, name) ||
      (/limit|count|max/.test(words) && /\b(?:last|first|top|latest) \d/i.test(message));
    return isMeant ? (message.match(/(?<![\w.-])\d+(?:\.\d+)?(?![\w-])/g) ?? []).map(Number) : [];
  }
  const pattern = IN_MESSAGE.find(([named]) => named.test(words))?.[1];
  const found = pattern ? [...new Set(message.match(pattern))] : [];
  if (found.length > 0 || isOptional) return found;
  // Whoever uses these keeps only the ones that fit the pattern.
  if (node.pattern !== undefined)
    return [...new Set(message.match(/[\w@.:/-]*\w/g))].filter((word) => /[A-Z\d]{2}/.test(word)).slice(0, 10);
  const quoted = message.match(/(?<=["“])[^"“”]+(?=["”])/)?.[0];
  return quoted ? [quoted] : /^q$|query|question|search|prompt/.test(words) ? [message] : [];
}

export function resultOf({ results: [result] }: Pair): Json | undefined {
  const text = result && textOf(result.content);
  return text === undefined ? undefined : (parseJson(text) ?? text);
}

/** Every object within the results, outermost first. */
export function recordsIn(pairs: readonly Pair[]): JsonObject[] {
  const within = (value: Json | undefined): JsonObject[] =>
    isObject(value)
      ? [value, ...members(value).flatMap(([, member]) => within(member))]
      : asArray(value).flatMap(within);
  return pairs.flatMap((pair) => within(resultOf(pair))).filter((record) => record.error === undefined);
}

/** A record's value for a property, however either spells the name. */
export function fieldOf(record: JsonObject, name: string): Json | undefined {
  const words = wordsOf(name);
  const fields = members(record).filter(([, value]) => value !== null);
  return (fields.find(([key]) => wordsOf(key) === words) ??
    (isIdName(words) ? fields.find(([key]) => key === 'id') : undefined))?.[1];
}

/** The records that the message picks out, as "the pending ones" does; all of them if it picks none. */
export function chosenRecords(records: JsonObject[], message: string): JsonObject[] {
  const matches = records.map(
    (record) => members(record).filter(([, value]) => typeof value === 'string' && mentions(message, value)).length,
  );
  const most = matches.reduce((a, b) => Math.max(a, b), 0);
  return records.filter((_, index) => matches[index] === most);
}
