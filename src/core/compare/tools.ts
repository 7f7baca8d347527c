import { compactJson, printJson } from '../json/print';
import { isSameJson, type Json } from '../json/value';
import { isFunctionTool, qualifiedName, type Tool } from '../model/tool';
import { code } from '../words';
import type { FoundDifference } from './comparison';

const byName = (tools: readonly Tool[]): Map<string, Tool> => new Map(tools.map((tool) => [qualifiedName(tool), tool]));

const fieldsOf = (tool: Tool): Record<string, Json | undefined> =>
  isFunctionTool(tool)
    ? { description: tool.description, schema: tool.schema, '`strict` setting': tool.strict }
    : { definition: tool.raw };

const print = (value: Json = ''): string => (typeof value === 'string' ? value : printJson(value));

function changesIn(name: string, before: Tool, after: Tool): FoundDifference[] {
  const [old, fresh] = [fieldsOf(before), fieldsOf(after)];
  return Object.keys({ ...old, ...fresh })
    .filter((field) => old[field] !== fresh[field] && compactJson(old[field] ?? '') !== compactJson(fresh[field] ?? ''))
    .map((field) => ({
      area: 'tools',
      kind: 'changed',
      subject: name,
      message: isSameJson(old[field], fresh[field])
        ? `The ${field} of ${code(name)} has its keys in another order.`
        : `The ${field} of ${code(name)} changed.`,
      texts: [print(old[field]), print(fresh[field])],
      before: before.at,
      after: after.at,
    }));
}

/** The order of the tools that both lists have, since adding or removing one moves no other. */
function changeOfOrder(before: Map<string, Tool>, after: Map<string, Tool>): FoundDifference[] {
  const old = [...before.keys()].filter((name) => after.has(name));
  const fresh = [...after.keys()].filter((name) => before.has(name));
  const first = fresh.findIndex((name, index) => name !== old[index]);
  if (first < 0) return [];
  // If its old neighbour has taken its place, a tool moved down. Otherwise the one in its place moved up.
  const name = (old[first + 1] === fresh[first] ? old[first] : fresh[first]) ?? '';
  return [
    {
      area: 'tools',
      kind: 'moved',
      subject: 'Order of the tools',
      message: `The order of the tools changed: ${code(name)} moved.`,
      texts: [old.join(', '), fresh.join(', ')],
      before: before.get(name)?.at,
      after: after.get(name)?.at,
    },
  ];
}

export function compareTools(beforeTools: readonly Tool[], afterTools: readonly Tool[]): FoundDifference[] {
  if (beforeTools === afterTools) return [];
  const [before, after] = [byName(beforeTools), byName(afterTools)];
  const listed = (kind: 'added' | 'removed', name: string): FoundDifference => ({
    area: 'tools',
    kind,
    subject: name,
    message: `The tool ${code(name)} was ${kind}.`,
    before: before.get(name)?.at,
    after: after.get(name)?.at,
  });
  return [
    ...[...before].flatMap(([name, tool]) => {
      const kept = after.get(name);
      return kept ? changesIn(name, tool, kept) : [listed('removed', name)];
    }),
    ...[...after.keys()].filter((name) => !before.has(name)).map((name) => listed('added', name)),
    ...changeOfOrder(before, after),
  ];
}
