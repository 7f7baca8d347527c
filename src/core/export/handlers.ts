import { parser } from '@lezer/javascript';
import { handlerName, handlerScript } from '../loop/handler-source';

/** The user's handlers, as an exported program carries them. */
export interface OwnHandlers {
  script: string;
  /** The name of each tool's function, for the tools that have one. */
  functions: Map<string, string>;
  /** The line of the first syntax error. */
  brokenLine?: number;
}

/** Nodes whose declarations are not visible at the top of the script. */
const SCOPES = /^(?:Block|ParamList|ArrowFunction|FunctionExpression|ClassBody|ForStatement|CatchClause|SwitchBody)$/;

/** Characters that reorder text, or end a line without showing it. They can make code look like a comment. */
const DECEPTIVE = /[\u2028-\u202e\u2066-\u2069]/g;

const withNothingHidden = (script: string): string =>
  script.replace(/\r\n?/g, '\n').replace(DECEPTIVE, (character) => `\\u${character.charCodeAt(0).toString(16)}`);

/**
 * Only a name that the script declares counts as a handler. Looking names up when the program runs would hand a
 * tool named `fetch` or `eval` to the built-in function.
 */
export function readHandlers(source: string, toolNames: readonly string[]): OwnHandlers {
  const script = withNothingHidden(handlerScript(source));
  const declared = new Set<string>();
  let depth = 0;
  let brokenAt: number | undefined;
  parser.parse(script).iterate({
    enter({ name, type, from, to }) {
      if (type.isError) brokenAt ??= from;
      if (SCOPES.test(name)) depth++;
      if (name === 'VariableDefinition' && depth === 0) declared.add(script.slice(from, to));
    },
    leave({ name }) {
      if (SCOPES.test(name)) depth--;
    },
  });
  const handled = toolNames.filter((name) => declared.has(handlerName(name)));
  return {
    script: script.trim(),
    functions: new Map(handled.map((name) => [name, handlerName(name)])),
    brokenLine: brokenAt === undefined ? undefined : script.slice(0, brokenAt).split('\n').length,
  };
}
