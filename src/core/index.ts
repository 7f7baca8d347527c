// The public API, which the package exports. The page and the command import what they need directly.

export { decode, type Decoded, type DecodedItem, type DecodedProblem, type TracedCall } from './decode/decoded';
export { translate, type Translated, type TranslateOptions } from './decode/translate';
export { readTools, type ReadTools } from './readers/tools/read-tools';
