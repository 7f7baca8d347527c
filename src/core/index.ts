// The one entry for everything outside core.

export { decode, examine } from './decode/decode';
export { handOver, type HandOver } from './decode/hand-over';
export type { Examined } from './decode/items';
export { defaultResult, lanesOf, type DecodeLane, type LaneChoices } from './decode/lanes';
export { pathAtPasteOffset } from './decode/pointing';
export { rowsOf, usageText, type Row } from './decode/rows';
export { summarise, type ShownProblem, type Summary, type Verdict } from './decode/summary';
export { Playback, type Frame } from './reply/playback';

export type { Switches } from './define/conversation';
export {
  describeTools,
  withSource,
  type DefineInput,
  type DefineProblem,
  type Definition,
  type ToolRow,
  type ToolVerdict,
} from './define/describe';
export { define } from './define/judge';
export type { Broken } from './define/read-source';

export { differences } from './export/differences';
export { exportCode, type Language } from './export/export-code';

export { FORMATS, formatById, perFormat } from './formats';
export { checkRequest } from './formats/common/check-request';
export { pairCalls, type Pair } from './formats/common/pairing';
export { readError } from './formats/common/read-error';
export { modelsWhere } from './formats/model-table';
export type { WireFormat } from './formats/wire-format';

export { advance, canAdvance } from './loop/advance';
export { presentCalls, presentStep } from './loop/present';
export { loopSetup } from './loop/setup';
export type { Exchange, HandlerOutcome, Invocation, LoopSetup, Ports, Step, StepRecord } from './loop/steps';

export { allParts, textOf, textPart, type CallPart, type Conversation, type Part } from './model/conversation';
export { asArray, asObject, asText, isObject, members, type Json, type JsonObject } from './model/json';
export type { LaneContent, Mark, Tone } from './model/lane';
export { LimitError, MAX_PASTE_LENGTH } from './model/limits';
export { PathMap, bracketPath, reversed, type Path } from './model/path';
export { isError, type Note, type Problem, type ProviderError, type Severity, type Span } from './model/problem';
export type { Stop } from './model/reply';
export { isFunctionTool, type Format, type FunctionTool, type Tool } from './model/tool';
export { clip, count, fingerprint } from './model/words';

export { TYPE_NAMES } from './schema/keywords';
export { sampleValue } from './schema/sample';
export { exampleIn, wordsOf } from './schema/sample-scalars';
export { createValidator, type Validate, type Validation } from './schema/validate';
export { requiredOf, typesOf } from './schema/walk';

export { lineFinder } from './text/excerpt';
export { parseJson } from './text/json';
export { Listing, type LineRange } from './text/listing';
export { readLiteral } from './text/literal';
export { descend, memberSpan, pathAtOffset } from './text/outline';
export { compactJson, printJson } from './text/print';
export { applyTextEdits } from './text/text-edits';
