import type { Json } from '../json/value';
import { examplesOf, isFunctionTool, type Tool } from '../model/tool';
import type { Validate, Validation } from './validate';

let validator: Promise<Validate> | undefined;

async function load(): Promise<Validate> {
  const [{ createValidator }, { linearPattern }] = await Promise.all([
    import('./validate'),
    import('./linear-pattern'),
  ]);
  return createValidator(linearPattern);
}

/** Ajv is large and most input has no value to check, so it loads on first use. */
function loadValidator(): Promise<Validate> {
  validator ??= load();
  return validator;
}

export const validateLazily = async (schema: Json, value: Json): Promise<Validation> =>
  (await loadValidator())(schema, value);

/** The rules need a validator only for tools that come with examples. */
export const validatorForExamples = async (tools: readonly Tool[]): Promise<Validate | undefined> =>
  tools.some((tool) => isFunctionTool(tool) && examplesOf(tool).length > 0) ? loadValidator() : undefined;
