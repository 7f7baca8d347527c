import { asArray, asObject, asText, members } from '../../core/json/value';
import type { FunctionTool } from '../../core/model/tool';
import { actionOf, compounds, keywords } from './keywords';

const ASKS_WHETHER = /^\W*(?:do|does|is|are|will|any)\b/i;
const SCORES = { nameWord: 3, action: 2, otherWord: 1 };

/** The keywords by which a message can ask for a tool. */
interface Vocabulary {
  name: readonly string[];
  actions: (string | undefined)[];
  /** Those of its description and its properties' names. */
  others: Set<string>;
  options: Set<string>;
  /** How many arguments it takes. */
  size: number;
}

const vocabularies = new WeakMap<FunctionTool, Vocabulary>();

function vocabularyOf(tool: FunctionTool): Vocabulary {
  const known = vocabularies.get(tool);
  if (known) return known;
  const name = keywords(tool.name);
  const described = keywords(tool.description ?? '');
  const properties = members(asObject(asObject(tool.schema).properties));
  const others = [...described, ...keywords(properties.map(([key]) => key).join(' '))];
  const vocabulary = {
    name,
    size: properties.length,
    actions: [name.find(actionOf), described[0]].map((word = '') => actionOf(word)),
    others: new Set(others.filter((word) => !name.includes(word) && !actionOf(word))),
    options: new Set(keywords(properties.flatMap(([, node]) => asArray(asObject(node).enum).map(asText)).join(' '))),
  };
  vocabularies.set(tool, vocabulary);
  return vocabulary;
}

export const isLookup = (tool: FunctionTool): boolean =>
  vocabularyOf(tool).name.some((word) => actionOf(word) === 'read');

/** Scores how strongly a text asks for a tool. */
export function relevanceTo(text: string): (tool: FunctionTool) => number {
  const said = keywords(text);
  const spellings = new Set([...said, ...compounds(text)]);
  const action = ASKS_WHETHER.test(text) ? 'read' : actionOf(said[0] ?? '');
  return (tool) => {
    const { name, actions, others, options } = vocabularyOf(tool);
    const named = name.filter((word) => spellings.has(word));
    // "Get" is in the name of half of all tools, so such a verb counts only as an action.
    const specific = named.filter((word) => actionOf(word) !== 'read').length;
    const described = said.filter((word) => others.has(word)).length + said.filter((word) => options.has(word)).length;
    const hasAction = action !== undefined && actions.includes(action);
    const tieBreak = named.length / (name.length + 1);
    return specific * SCORES.nameWord + Number(hasAction) * SCORES.action + described * SCORES.otherWord + tieBreak;
  };
}

/** Where the text does not decide, a tool that only looks something up comes first, and then one that takes less. */
function preferenceFor(tool: FunctionTool): number {
  const { actions, size } = vocabularyOf(tool);
  return (Number(actions.includes('read')) + 1 / (size + 2)) / 100;
}

/** Most relevant first. */
export function ranked(tools: readonly FunctionTool[], text: string): FunctionTool[] {
  const relevance = relevanceTo(text);
  return tools
    .map((tool) => ({ tool, score: relevance(tool) + preferenceFor(tool) }))
    .sort((a, b) => b.score - a.score)
    .map(({ tool }) => tool);
}
