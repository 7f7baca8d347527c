import { asArray, asObject, asText, members } from '../../core/json/value';
import type { FunctionTool } from '../../core/model/tool';
import { actionOf, compounds, keywords } from './keywords';
import type { Mention } from './mentions';

/** A stretch of the message. */
export interface Clause {
  start: number;
  end: number;
}

/** One thing that the message asks for: a tool, and the clauses that ask for it. */
export interface Task {
  tool: FunctionTool;
  clauses: Clause[];
}

const BOUNDARY = /[.!?;,](?=\s|$)|\n|\b(?:and|then|but|before|after)\b/gi;
const ASKS_WHETHER = /^\W*(?:do|does|is|are|will|any)\b/i;
const SCORES = { nameWord: 3, action: 2, otherWord: 1 };
/** A clause asks for a tool of its own with one word of its name, or with two weaker signs. */
const ENOUGH = 2;

export const isLookup = ({ name }: FunctionTool): boolean => keywords(name).some((word) => actionOf(word) === 'read');

/** How strongly a text asks for a tool. */
export function relevance(tool: FunctionTool, text: string): number {
  const said = keywords(text);
  const name = keywords(tool.name);
  const properties = members(asObject(asObject(tool.schema).properties));
  const about = [tool.description ?? '', ...properties.map(([key]) => key)].join(' ');
  const others = new Set(keywords(about).filter((word) => !name.includes(word) && !actionOf(word)));
  const joined = compounds(text);
  const named = name.filter((word) => said.includes(word) || joined.includes(word));
  const options = new Set(
    keywords(properties.flatMap(([, node]) => asArray(asObject(node).enum).map(asText)).join(' ')),
  );
  const described = [others, options].flatMap((words) => said.filter((word) => words.has(word)));
  const action = ASKS_WHETHER.test(text) ? 'read' : actionOf(said[0] ?? '');
  const verbs = [name.find(actionOf), keywords(tool.description ?? '')[0]];
  const hasAction = action !== undefined && verbs.some((word = '') => actionOf(word) === action);
  // "Get" is in the name of half of all tools, so such a verb counts only as an action.
  const specific = named.filter((word) => actionOf(word) !== 'read');
  const tieBreak = named.length / (name.length + 1);
  return (
    specific.length * SCORES.nameWord +
    Number(hasAction) * SCORES.action +
    described.length * SCORES.otherWord +
    tieBreak
  );
}

/** Most relevant first. Where the text does not decide, a tool that only looks something up comes first. */
export const ranked = (tools: readonly FunctionTool[], text: string): FunctionTool[] =>
  tools
    .map((tool) => ({ tool, score: relevance(tool, text) + Number(isLookup(tool)) / 100 }))
    .sort((a, b) => b.score - a.score)
    .map(({ tool }) => tool);

/** The message with its values blanked, so that the words of a quoted title or an address choose no tool. */
const withoutValues = (message: string, mentions: readonly Mention[]): string =>
  mentions
    .filter(({ kind }) => kind !== 'name' && kind !== 'capitals')
    .reduce((text, { start, end }) => text.slice(0, start) + '_'.repeat(end - start) + text.slice(end), message);

function clausesOf(text: string): Clause[] {
  const starts = [0, ...[...text.matchAll(BOUNDARY)].map(({ index }) => index)];
  return starts.map((start, index) => ({ start, end: starts[index + 1] ?? text.length }));
}

/** In "do this after you do that" and "before you do this, do that", the task that is named second comes first. */
function isTurnedRound(words: string, earlier: Clause | undefined, clause: Clause): boolean {
  if (!earlier) return false;
  const opensSentence = /(?:^|[.!?]\s*)$/.test(words.slice(0, earlier.start));
  return (
    /^after (?!that)/i.test(words.slice(clause.start)) ||
    (opensSentence && /^before /i.test(words.slice(earlier.start)))
  );
}

/** What the message asks for, in its order. A clause that asks for no tool belongs to the one before it. */
export function tasksIn(message: string, mentions: readonly Mention[], tools: readonly FunctionTool[]): Task[] {
  const words = withoutValues(message, mentions);
  const tasks: Task[] = [];
  for (const clause of clausesOf(words)) {
    const text = words.slice(clause.start, clause.end);
    const [tool] = ranked(tools, text);
    const last = tasks.at(-1);
    const lastClause = last?.clauses.at(-1);
    if (!tool || relevance(tool, text) < ENOUGH) {
      if (lastClause) lastClause.end = clause.end;
    } else if (last?.tool === tool) last.clauses.push(clause);
    else tasks.splice(isTurnedRound(words, lastClause, clause) ? -1 : tasks.length, 0, { tool, clauses: [clause] });
  }
  return tasks;
}
