import { asArray, asObject, isPresent, members, type Json, type JsonObject } from '../../core/json/value';
import type { FunctionTool } from '../../core/model/tool';
import { typesOf } from '../../core/schema/walk';
import { actionOf, denies, isIdName, keywords, says, subjectOf } from './keywords';
import { isFreeText, isNumeric, kindsFor, prepositionsFor } from './kinds';
import { kindOf, listFrom, type Mention } from './mentions';
import { fieldOf, type ResultRecord } from './records';
import type { Clause } from './tasks';

/** All that one call's arguments may be taken from. */
export interface Context {
  tool: FunctionTool;
  message: string;
  mentions: readonly Mention[];
  clause: Clause;
  records: readonly ResultRecord[];
  /** The properties of all tools. A value that is labelled as one of them fills no other. */
  names: readonly string[];
}

const TEXT_LEAD = /(?:\b(?:saying|says|titled|called|named|because|about|that)|:) +(.+)/is;

function isLabelled({ before, after, kind }: Mention, name: string): boolean {
  const own = keywords(subjectOf(name) || name).filter((word) => !/^(?:num|max|min|count)$/.test(word));
  const beside = keywords(kind === 'number' ? `${before} ${after}` : before);
  const isAmount = /limit|count|max|top/i.test(name) && /^(?:last|first|top|latest)$/.test(before);
  return isAmount || prepositionsFor(name).includes(before) || beside.some((word) => own.includes(word));
}

const valueOf = ({ text }: Mention, node: JsonObject): Json =>
  isNumeric(node) ? Number(text.replaceAll(',', '')) : text;

/** The values in the message that could fill a property: those labelled as it, and then the likeliest kinds. */
export function mentionsFor(context: Context, name: string, node: JsonObject, where: 'clause' | 'message'): Mention[] {
  const { mentions, clause, names } = context;
  const kinds = kindsFor(name, node);
  const near = mentions.filter(({ start }) => where === 'message' || (start >= clause.start && start < clause.end));
  const fits = ({ kind, text }: Mention): boolean =>
    kinds.includes(kind) || (kind === 'quoted' && !isNumeric(node) && !(isIdName(name) && text.includes(' ')));
  const labelled = near.filter((mention) => isLabelled(mention, name) && fits(mention));
  const rivals = isIdName(name) ? names.filter(isIdName) : [];
  const siblings = members(asObject(asObject(context.tool.schema).properties));
  const isTaken = (mention: Mention): boolean =>
    rivals.some((other) => isLabelled(mention, other)) ||
    siblings.some(([key, other]) => isLabelled(mention, key) && kindsFor(key, asObject(other)).includes(mention.kind));
  const free = near.filter((mention) => !isTaken(mention));
  return [...labelled, ...kinds.flatMap((kind) => free.filter((mention) => mention.kind === kind))];
}

/** The part of a clause that is a text to pass on: what follows "saying", or else what follows the request itself. */
function freeText({ tool, message, clause }: Context, name: string, isOptional: boolean): string[] {
  const text = message.slice(clause.start, clause.end).replace(/[\s.,;!?]+$/, '');
  const led = (/reason/i.test(name) ? /\bbecause (.+)/is : TEXT_LEAD).exec(text)?.[1];
  if (isOptional || /reason/i.test(name)) return led && /reason/i.test(name) ? [led] : [];
  const asking = new Set(keywords(`${tool.name} ${tool.description ?? ''} up`));
  const words = text.split(/\s+/);
  const first = words.findIndex((word) => keywords(word).some((stem) => !asking.has(stem) && !actionOf(stem)));
  return [led ?? (first < 0 ? '' : words.slice(first).join(' '))].filter(Boolean);
}

/** A plain word beside the property's name, as in "the staging environment". */
function wordBeside({ message, clause }: Context, name: string): string[] {
  const words = message.slice(clause.start, clause.end).match(/[\p{L}\d][\p{L}\d-]*/gu) ?? [];
  const at = words.findIndex((word) => says(word, subjectOf(name).replace(/ name$/, '')));
  const isValue = (word = ''): boolean => keywords(word).some((stem) => !actionOf(stem));
  return at < 0 ? [] : [words[at + 1], words[at - 1]].filter((word): word is string => isValue(word));
}

function fromResults({ records }: Context, name: string, node: JsonObject): Json[] {
  const named = records.flatMap((record) => [fieldOf(record, name) ?? null]).filter(isPresent);
  const [kind] = kindsFor(name, node);
  const values = records.flatMap(({ fields }) => members(fields).map(([, value]) => value));
  const alike = /^(?:email|url|path)$/.test(kind ?? '')
    ? values.filter((value) => typeof value === 'string' && kindOf(value) === kind)
    : [];
  return [...named, ...alike].map((value) => (typeof value === 'number' && !isNumeric(node) ? String(value) : value));
}

function choices({ message, clause }: Context, options: readonly Json[]): Json[] {
  const saidIn = (text: string): Json[] =>
    options.filter(
      (option) => isPresent(option) && says(text, String(option as string)) && !denies(text, String(option as string)),
    );
  return [...saidIn(message.slice(clause.start, clause.end)), ...saidIn(message)];
}

function listFor(context: Context, name: string, item: JsonObject, isOptional: boolean): Json[] {
  if (Array.isArray(item.enum)) return [...new Set(choices(context, item.enum))];
  const [first] = mentionsFor(context, name, item, 'clause');
  if (!first) return isOptional ? [] : fromResults(context, name.replace(/s$/, ''), item);
  const isMeant = !isOptional || isLabelled(first, name) || first.kind === 'email';
  return isMeant ? listFrom(context.message, context.mentions, first).map((mention) => valueOf(mention, item)) : [];
}

/**
 * Values for a property, best first: from the clause that asks for the tool, then from results, then from the rest of
 * the message. An optional property is filled only with what is plainly meant for it.
 */
export function suggest(context: Context, name: string, node: JsonObject, isOptional = false): Json[] {
  const { message, records } = context;
  const types = typesOf(node);
  if (Array.isArray(node.enum)) return choices(context, asArray(node.enum));
  if (types.includes('boolean')) return says(message, name.replace(/^is_?/, '')) ? [!denies(message, name)] : [];
  if (types.includes('array'))
    return [listFor(context, name, asObject(node.items), isOptional)].filter(({ length }) => length > 0);
  const isPlain = (mention: Mention): boolean =>
    isLabelled(mention, name) ||
    (!/^(?:quoted|number|code)$/.test(mention.kind) && kindsFor(name, node)[0] === mention.kind);
  const said = (where: 'clause' | 'message'): Json[] =>
    mentionsFor(context, name, node, where)
      .filter((mention) => !isOptional || isPlain(mention))
      .map((mention) => valueOf(mention, node));
  const text = isFreeText(name) && !isNumeric(node) ? freeText(context, name, isOptional) : [];
  if (isOptional) return [...said('clause'), ...text];
  const bare = records.map(({ fields }) => fields.result ?? null).filter(isPresent);
  const beside = isIdName(name) || isNumeric(node) ? [] : wordBeside(context, name);
  return [...said('clause'), ...fromResults(context, name, node), ...text, ...beside, ...bare, ...said('message')];
}
