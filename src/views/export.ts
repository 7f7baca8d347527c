import { checkRequest } from '../core/check/request';
import { exportCode } from '../core/export/export-code';
import { readHandlers, type OwnHandlers } from '../core/export/handlers';
import type { Language } from '../core/export/request-code';
import { loadFormat } from '../core/formats';
import { loopSetup, type RunSettings } from '../core/loop/setup';
import type { LoopSetup } from '../core/loop/steps';
import { textOf } from '../core/model/conversation';
import { isError } from '../core/model/problem';
import type { Format } from '../core/model/tool';
import type { Broken } from '../core/readers/tools/read-source';
import { withSource } from './define/describe';

export interface ExportInput extends Omit<RunSettings, 'stream' | 'reasoning'> {
  tools: string;
  handlers: string;
}

export interface Exported {
  code: string;
  /** The last thing that the user says in the request. */
  message: string;
  /** How many other turns are sent with it. */
  otherTurns: number;
  /** Why the provider would refuse the request, or the program would not start. */
  errors: string[];
  hasOwnHandlers: boolean;
  /** The tools that only return their arguments. */
  unhandled: string[];
}

function whatIsSaid({ format, opening }: LoopSetup): Pick<Exported, 'message' | 'otherTurns'> {
  const { turns } = format.request.read(opening.body);
  const last = turns.findLast(({ role, parts }) => role === 'user' && textOf(parts) !== '');
  return { message: textOf(last?.parts ?? []), otherTurns: Math.max(turns.length - 1, 0) };
}

const syntaxErrors = (own: OwnHandlers | undefined): string[] =>
  own?.brokenLine === undefined ? [] : [`The handlers have a syntax error on line ${own.brokenLine}.`];

/** The code for one format, and what the user should know before running it. */
export const describeExport = (input: ExportInput, id: Format, language: Language): Promise<Exported | Broken> =>
  withSource(input.tools, async ({ tools, problems }) => {
    const loop = await loopSetup(await loadFormat(id), tools, { ...input, stream: false, reasoning: false });
    const { format, opening, shape } = loop;
    const names = loop.tools.filter((tool) => tool !== shape?.tool).map(({ name }) => name);
    const read = language === 'typescript' ? readHandlers(input.handlers, names) : undefined;
    const own = read?.functions.size ? read : undefined;
    const refused = await checkRequest(format, opening.body, { url: opening.path });
    const errors = [...problems, ...refused].filter(isError).map(({ message }) => message);
    return {
      code: await exportCode(language, loop, own),
      ...whatIsSaid(loop),
      errors: [...new Set(errors), ...syntaxErrors(read)],
      hasOwnHandlers: own !== undefined,
      unhandled: language === 'curl' ? [] : names.filter((name) => !own?.functions.has(name)),
    };
  });
