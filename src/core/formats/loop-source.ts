import type { Path } from '../json/path';
import type { JsonObject } from '../json/value';

export type SdkLanguage = 'typescript' | 'python';

/** What a round may depend on. */
export interface LoopFacts {
  model?: string;
  isStrict: boolean;
}

/**
 * A tool loop on a format's official SDK. The exporter puts the tools and handlers around it, and gives it
 * `settings`, `history` and a function that runs one call (`runTool`, or `run_tool` in Python).
 * That gives the result as `value` and as `text`, and whether the call `failed`.
 */
export interface LoopSource {
  /** The packages to install, with spaces between them. */
  packages: string;
  /** The imports, and the statement that makes `client`. */
  imports: string;
  /** The statements that declare `settings` and `history`, given each as a literal. A plain assignment if absent. */
  settings?: (literal: string) => string;
  history?: (literal: string) => string;
  /** One round. It returns the answer's text, if there is no call to run. */
  loop: string | ((facts: LoopFacts) => string);
  /** One call of the SDK, given the request's arguments as a literal. It leaves the answer in `reply`. */
  call: (request: string) => string;
  /** Whether the SDK takes bytes at this place in its arguments, where the wire has base64. */
  takesBytes?: (path: Path) => boolean;
}

export interface LoopSources extends Record<SdkLanguage, LoopSource> {
  /** A request as the SDK takes it, where that is not simply its body. */
  argumentsOf?: (request: { path: string; body: JsonObject }, language: SdkLanguage) => JsonObject;
}
