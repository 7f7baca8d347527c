import type { LoopSetup } from '../loop/steps';
import type { OwnHandlers } from './handlers';
import { programOf } from './program';
import { pythonProgram } from './python';
import { asCurl, type Language } from './request-code';
import { typescriptProgram } from './typescript';

/** A whole tool loop that behaves as Run does or, for curl, its first request. Only TypeScript can carry `handlers`. */
export async function exportCode(language: Language, setup: LoopSetup, handlers?: OwnHandlers): Promise<string> {
  if (language === 'curl') return asCurl(setup.format, setup.opening);
  const program = await programOf(language, setup);
  return language === 'python' ? pythonProgram(program) : typescriptProgram(program, handlers);
}
