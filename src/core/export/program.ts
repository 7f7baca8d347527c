import { errorSentence } from '../check/next';
import { historyOf } from '../formats/common/history';
import type { LoopSource, SdkLanguage } from '../formats/loop-source';
import type { WireFormat } from '../formats/wire-format';
import { asObject, omit, type JsonObject } from '../json/value';
import { toolsInRound } from '../loop/calls';
import type { LoopSetup } from '../loop/steps';
import { requiredOf } from '../schema/walk';
import { codeList } from '../words';
import { literalsIn } from './literal';
import { nodesIn, schemasOf, type Schemas } from './schemas';

/** What a tool loop is made from, in either language. */
export interface Program {
  format: WireFormat;
  source: LoopSource & { loop: string };
  maxRounds: number;
  /** The request without its history, and the history, as statements. */
  settings: string;
  history: string;
  hasBytes: boolean;
  tools: { name: string; schemas: Schemas }[];
  /** What the model is told after "There is no tool named …". */
  toolList: string;
  /** The forced tool whose arguments are the answer. */
  answerTool?: string;
  /** The shape of an answer that comes as JSON text. */
  answerSchemas?: Schemas;
  /** Every part of every schema. */
  nodes: JsonObject[];
  /** Whether a `null` may stand for a key that was left out. */
  dropsNulls: boolean;
}

const MAX_NAMES_LISTED = 20;

/** A part of a template that only some programs need. */
export const when = (condition: unknown, text: string): string => (condition ? text : '');

const hasOptionalKey = (node: JsonObject): boolean =>
  Object.keys(asObject(node.properties)).some((key) => !requiredOf(node).includes(key));

export async function programOf(language: SdkLanguage, setup: LoopSetup): Promise<Program> {
  const { format, opening, maxRounds, shape, isStrict } = setup;
  const sources = await format.loadCode();
  const source = sources[language];
  const literals = literalsIn(language, source);
  const historyKey = format.request.places.history;
  const given = sources.argumentsOf?.(opening, language) ?? opening.body;
  const settings = literals.print(omit(given, [historyKey]));
  const history = literals.print(historyOf(format, given), [historyKey]);

  const { sent, written } = toolsInRound(setup, opening);
  const tools = [...sent].map(([name, tool]) => ({ name, schemas: schemasOf(tool, written.get(name)) }));
  const { output, model } = format.request.read(opening.body, opening.path);
  const answerSchemas = output && schemasOf(output, shape?.tool);
  const schemas = tools.map((tool) => tool.schemas).concat(answerSchemas ?? []);
  const rewritten = schemas.filter((one) => one.written !== undefined);
  return {
    format,
    source: { ...source, loop: typeof source.loop === 'string' ? source.loop : source.loop({ model, isStrict }) },
    maxRounds,
    settings: source.settings?.(settings) ?? `settings = ${settings}`,
    history: source.history?.(history) ?? `history = ${history}`,
    hasBytes: literals.hasBytes,
    tools,
    toolList: errorSentence([`The tools are ${codeList([...sent.keys()].slice(0, MAX_NAMES_LISTED))}.`]),
    answerTool: shape?.forced ? shape.tool.name : undefined,
    answerSchemas,
    nodes: nodesIn(schemas),
    dropsNulls: format.vendor.subset.requiresEveryKey && nodesIn(rewritten).some(hasOptionalKey),
  };
}
