import { parsePath, startsWith, valueAt, type Path } from '../../json/path';
import { asObject, type Json, type JsonObject } from '../../json/value';
import type { CauseId } from '../../model/cause';
import { allParts, allTools, type Conversation } from '../../model/conversation';
import type { ProviderError } from '../../model/problem';
import { functionsIn, type FunctionTool } from '../../model/tool';
import { code } from '../../words';
import { CAUSES } from './table';

/** The part of a request that an error is about. */
export interface ErrorPlace {
  path: Path;
  /** The whole tool or turn that holds `path`. */
  within: Path;
  /** Such as "the tool `search`". */
  name: string;
}

const MAX_MESSAGE_LENGTH = 4000;
const PATH = /(?<![\w$])[a-z]\w*(?:\.?\[[\w$-]+\]|[./][\w$]+)+/gi;
const PATH_IN_SCHEMA = /context=\(([^)]*)\)|At path '([^']*)'/;
const MESSAGE_NUMBER = /\bmessage (?:at )?(?:index|position) (\d+)/i;
const TOOL_NUMBER = /\bTool (\d+) function\b/;

const stepsIn = (text = ''): Path => (text.match(/[^\s,'"/]+/g) ?? []).flatMap(parsePath);
const camelCase = (key: string): string => key.replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase());

/** AWS's validator puts `member` after each index, and counts from 1. */
const countedFromZero = (steps: Path): Path =>
  steps.map((step, index) => (typeof step === 'number' && steps[index + 1] === 'member' ? step - 1 : step));

/** Follows a server's path as far as it leads. Servers add steps that are not in the JSON, such as a block's type. */
function follow(root: Json, steps: Path, from: Path = []): Path {
  let path = from;
  for (const step of countedFromZero(steps)) {
    const here = valueAt(root, path);
    // Google numbers the properties of an object.
    const keys = typeof step === 'number' ? [step, Object.keys(asObject(here))[step]] : [step, camelCase(step)];
    const key = keys.find((each) => each !== undefined && valueAt(here, [each]) !== undefined);
    if (key !== undefined) path = [...path, key];
    else if (typeof step === 'number') return path;
  }
  return path;
}

function namedPath(message: string, body: JsonObject): Path | undefined {
  const written = message.match(PATH) ?? [];
  return written
    .map((text) => follow(body, stepsIn(text)))
    .find((path) => path.some((step) => typeof step === 'number'));
}

/** The tool that the message names or counts to, or else the only one whose schema has the path that it gives. */
function namedTool(message: string, body: JsonObject, tools: FunctionTool[], inSchema: Path): FunctionTool | undefined {
  const quoted = new Set(message.match(/(?<=['"`:]|(?:tool|function|found:|name) )[\w.-]*\w/gi));
  const withPath = tools.filter(
    ({ schemaAt }) => inSchema.length > 0 && valueAt(body, [...schemaAt, ...inSchema]) !== undefined,
  );
  const named = tools.filter(({ name }) => quoted.has(name));
  return tools[Number(TOOL_NUMBER.exec(message)?.[1])] ?? [named, withPath].find(({ length }) => length === 1)?.[0];
}

/** An id is surer than an index, since providers merge messages before they count. */
function namedPart(message: string, { turns }: Conversation, cause: CauseId): Path | undefined {
  const words = new Set(message.match(/[\w:.-]{4,}\w/g));
  const named = allParts(turns).filter(
    (part) => (part.type === 'call' && words.has(part.id)) || (part.type === 'result' && words.has(part.callId)),
  );
  const result = cause === 'result-orphan' ? named.findLast(({ type }) => type === 'result') : undefined;
  return (result ?? named[0])?.at ?? turns[Number(MESSAGE_NUMBER.exec(message)?.[1])]?.at;
}

export function locateError(
  error: ProviderError,
  cause: CauseId,
  body: JsonObject,
  conversation: Conversation,
): ErrorPlace | undefined {
  const message = `${error.message.slice(0, MAX_MESSAGE_LENGTH)} ${error.param ?? ''}`;
  const tools = functionsIn(allTools(conversation));
  const [, context, atPath] = PATH_IN_SCHEMA.exec(message) ?? [];
  const inSchema = stepsIn(context ?? atPath);
  const isAboutTools = CAUSES[cause].blame === 'tools';
  const named = (isAboutTools ? undefined : namedPart(message, conversation, cause)) ?? namedPath(message, body);
  const tool = named
    ? tools.find(({ at }) => startsWith(named, at))
    : namedTool(isAboutTools ? message : '', body, tools, inSchema);
  if (tool) {
    const path = inSchema.length > 0 ? follow(body, inSchema, tool.schemaAt) : (named ?? tool.at);
    return { path, within: tool.at, name: `the tool ${code(tool.name)}` };
  }
  if (!named) return undefined;
  const turn = conversation.turns.find(
    ({ at, parts }) => startsWith(named, at) || parts.some((part) => startsWith(named, part.at)),
  );
  const part = turn?.parts.find(({ at }) => startsWith(named, at));
  const within = named.slice(0, named.findIndex((step) => typeof step === 'number') + 1);
  if (part?.type === 'call') return { path: named, within, name: `the call ${code(part.id)} to ${code(part.name)}` };
  if (part?.type === 'result') return { path: named, within, name: `the result for ${code(part.callId)}` };
  return { path: named, within, name: turn ? `a turn of the ${turn.role}` : 'this part' };
}
