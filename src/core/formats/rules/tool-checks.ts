import { bracketPath, valueAt } from '../../json/path';
import { asObject, asObjects, type JsonObject } from '../../json/value';
import type { FunctionTool } from '../../model/tool';
import { code } from '../../words';
import { MODEL_TABLE_DATE } from '../models';
import { setFix, SOURCES, when, type Rule, type RuleContext, type RuleProblem } from './rule';

// Checks of tools and settings that both vendors make. Each vendor's rules add its own wording.

const PORTABLE_NAME_LENGTH = 64;
const MAX_NAME_LENGTH = 128;

function nameProblem(tool: FunctionTool, others: readonly FunctionTool[], message: string): RuleProblem {
  const path = [...tool.fieldsAt, 'name'];
  const plain = tool.name.replace(/[^\w-]+/g, '_').slice(0, PORTABLE_NAME_LENGTH) || 'my_tool';
  const legal = others.slice(0, 500).some(({ name }) => name === plain)
    ? `${plain.slice(0, 60)}_${Number(tool.at.at(-1)) + 1}`
    : plain;
  return {
    path,
    message,
    values: { index: tool.at.at(-1) ?? 0, length: tool.name.length },
    // The handler is found by this name, so the rename is the user's to make.
    fix: setFix(`Rename to ${legal}`, path, legal, false),
  };
}

export const isLegalName = (name: string): boolean => /^[\w-]+$/.test(name);

export const illegalNames = (tools: readonly FunctionTool[]): RuleProblem[] =>
  tools
    .filter(({ name }) => !isLegalName(name))
    .map((tool) =>
      nameProblem(
        tool,
        tools,
        tool.name
          ? `The name ${code(tool.name)} may hold only letters, digits, \`_\` and \`-\`.`
          : 'There is no `name` here, and one is required.',
      ),
    );

export const longNames = ({ functions }: RuleContext): RuleProblem[] =>
  functions
    .filter(({ name }) => name.length > PORTABLE_NAME_LENGTH)
    .map((tool) => ({
      ...nameProblem(
        tool,
        functions,
        `The name ${code(tool.name)} has ${tool.name.length} characters. The limit is 128, and only 64 works everywhere.`,
      ),
      severity: tool.name.length > MAX_NAME_LENGTH ? 'error' : 'warning',
    }));

export function duplicateNames({ conversation, body }: RuleContext): RuleProblem[] {
  const seen = new Set<string>();
  return conversation.tools.flatMap((tool) => {
    const path = [...(tool.kind === 'function' ? tool.fieldsAt : tool.at), 'name'];
    if (valueAt(body, path) === undefined) return [];
    const isRepeat = seen.has(tool.name);
    seen.add(tool.name);
    const renamed = `${tool.name}_${Number(tool.at.at(-1)) + 1}`;
    return when(isRepeat, () => ({
      path,
      message: `Two tools are named ${code(tool.name)}. A call names its tool, so names must be unique.`,
      fix: tool.kind === 'function' ? setFix(`Rename to ${renamed}`, path, renamed, false) : undefined,
    }));
  });
}

/** Tools can also arrive from an MCP server or a search, where we cannot follow them. */
const listsEveryTool = ({ conversation }: RuleContext): boolean =>
  conversation.tools.every((tool) => tool.kind === 'function') &&
  conversation.turns.every(({ parts }) => parts.every((part) => part.type !== 'opaque'));

export function unknownChoice(subject: RuleContext): RuleProblem[] {
  const { toolChoice, tools } = subject.conversation;
  if (toolChoice?.mode !== 'tool') return [];
  const { name } = toolChoice;
  return when(listsEveryTool(subject) && !tools.some((tool) => tool.name === name), () => ({
    path: subject.places.toolChoice,
    message: `${code(bracketPath(subject.places.toolChoice))} names ${code(name)}, which is not among the tools.`,
    values: { name },
  }));
}

/** The request's tools as they stand, for rules about their shape. */
export const eachRawTool =
  (check: (raw: JsonObject, index: number, subject: RuleContext) => RuleProblem[]) =>
  (subject: RuleContext): RuleProblem[] =>
    asObjects(subject.body.tools).flatMap((raw, index) => check(raw, index, subject));

/** A breach for a tool in another format's shape, mended by writing it in this one's. */
export function reshape(
  subject: RuleContext,
  index: number,
  advice: string,
  write: (tool: FunctionTool) => JsonObject,
): RuleProblem[] {
  const tool = subject.conversation.tools[index];
  if (tool?.kind !== 'function') return [];
  return [
    {
      path: tool.at,
      message: `The tool ${code(tool.name)} is in another API's shape. ${advice}`,
      values: { index },
      fix: setFix(
        'Reshape the tool',
        tool.at,
        write({ ...tool, strict: tool.strict ?? asObject(valueAt(subject.body, tool.at)).strict === true }),
      ),
    },
  ];
}

export const modelShutdown: Rule = {
  id: 'model-shutdown',
  cause: 'model-not-found',
  says: 'A model stops answering on its shutdown date.',
  remedy: 'Move to a current model.',
  severity: 'warning',
  source: SOURCES.sdk,
  check: ({ model: { shutdown }, conversation }) =>
    when(shutdown !== undefined, () => ({
      path: ['model'],
      message: `${code(conversation.model ?? '')} ${(shutdown ?? '') < MODEL_TABLE_DATE ? 'was' : 'is'} due to be shut down on ${shutdown ?? ''}.`,
    })),
};
