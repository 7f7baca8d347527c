import { compactJson } from '../../json/print';
import { isObject, members, type Json } from '../../json/value';
import { textOf } from '../../model/conversation';
import { qualifiedName } from '../../model/tool';
import { parseJson } from '../../text/parse-json';
import { clip, code, grouped } from '../../words';
import type { TurnProblem } from './run-problem';
import type { RunCall } from './trace-calls';

const MIN_REPEATS = 3;
/** A loop can go round several calls. One that comes back later than this, to a new result, is ordinary work. */
const MAX_CALLS_IN_A_LOOP = 4;

function withSortedKeys(value: Json): Json {
  if (Array.isArray(value)) return value.map(withSortedKeys);
  if (!isObject(value)) return value;
  const sorted = members(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(sorted.map(([key, member]) => [key, withSortedKeys(member)]));
}

function keyOf({ part }: RunCall): string {
  const args = parseJson(part.argsText);
  return `${qualifiedName(part)} ${args === undefined ? part.argsText : compactJson(withSortedKeys(args))}`;
}

export const resultText = ({ result }: RunCall): string => textOf(result?.part.content ?? []);

/** The groups of calls that ask the same thing over and over. */
export function findRepeats(calls: readonly RunCall[]): RunCall[][] {
  if (calls.length < MIN_REPEATS) return [];
  const groups: RunCall[][] = [];
  const latest = new Map<string, { index: number; call: RunCall; group: RunCall[] }>();
  calls.forEach((call, index) => {
    const key = keyOf(call);
    const last = latest.get(key);
    const goesOn = last && (index - last.index <= MAX_CALLS_IN_A_LOOP || resultText(last.call) === resultText(call));
    const group = goesOn ? last.group : [];
    if (group.push(call) === MIN_REPEATS) groups.push(group);
    latest.set(key, { index, call, group });
  });
  return groups;
}

function describeResults(first: RunCall, group: readonly RunCall[]): string {
  const answered = group.filter(({ result }) => result);
  if (answered.length === 0) return '.';
  if (answered.every(({ outcome }) => outcome === 'failed'))
    return `, and failed each time: ${code(clip(resultText(first), 120))}.`;
  const isSame = answered.length > 1 && answered.every((call) => resultText(call) === resultText(first));
  return isSame ? ', and got the same result each time.' : '.';
}

export function repeatProblems(group: readonly RunCall[]): TurnProblem[] {
  const [first] = group;
  if (!first) return [];
  const times = `${grouped(group.length)} times`;
  return [
    {
      id: 'run/repeated-call',
      severity: 'warning',
      message: `${code(first.part.name)} was called ${times} with the same arguments${describeResults(first, group)}`,
      path: first.part.at,
      turns: [...new Set(group.map(({ turn }) => turn))],
      label: times,
    },
  ];
}
