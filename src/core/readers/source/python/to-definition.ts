import { asBoolean, asString, isObject, type JsonObject } from '../../../json/value';
import type { Outline } from '../../../text/outline';
import { UNNAMED } from '../../tools/bare-schema';
import { closeObjects } from '../close';
import { outlineAt, placedAt, type Definition, type Placed } from '../definition';
import type { Syntax } from '../syntax';
import { SCHEMA_SETTINGS, type Candidate } from './candidates';
import { docstringOf, sectionsOf } from './docstring';
import { schemaOfFunction } from './functions';
import { modelOfCall, type Models } from './models';
import { argumentsOf, ownName, resolve } from './names';
import { schemaOfType } from './types';

const NO_ARGUMENTS: JsonObject = { type: 'object', properties: {} };
/** These also name their decorator `tool`, and unlike MCP and LangChain they move `Args:` onto the arguments. */
const SPLITS_DOCSTRINGS = /^(?:from|import) (?:pydantic_ai|smolagents|strands|fastmcp)\b/m;

function outlineOfLiteral(written: Syntax): Outline {
  const { keywords } = argumentsOf(written.type === 'DictionaryExpression' ? written : undefined);
  return outlineAt(
    written,
    [...keywords].map(([key, value]) => [key, outlineOfLiteral(value)]),
  );
}

/** A schema that is given outright: a model, its `model_json_schema()`, or a dictionary. */
function givenSchema(written: Syntax, models: Models): Placed<JsonObject> {
  const node = resolve(written);
  if (node.type === 'DictionaryExpression') {
    const value = models.constants.of(node);
    return { value: isObject(value) ? value : NO_ARGUMENTS, outline: outlineOfLiteral(node) };
  }
  const model = modelOfCall(node) ?? written;
  if (resolve(model).type === 'ClassDefinition') return models.schemaOf(resolve(model));
  return placedAt({ ...NO_ARGUMENTS, ...schemaOfType(model, models) }, written);
}

export function toDefinition(
  { node, wrapper, subject, settings }: Candidate,
  models: Models,
  text: string,
): Definition {
  const { constants } = models;
  const setting = (...keys: string[]): Syntax | undefined =>
    keys.map((key) => settings.get(key)).find((value) => value && value.type !== 'None');
  const textOf = (written?: Syntax): Placed<string> | undefined => {
    const value = asString(constants.of(written));
    return written && value !== undefined ? placedAt(value, written) : undefined;
  };
  const given = setting(...SCHEMA_SETTINGS) ?? (subject?.type === 'ClassDefinition' ? subject : undefined);
  const docstring = (subject && docstringOf(subject)) ?? (given && docstringOf(resolve(given)));
  const keepsWhole = /^(?:add_)?tool$|^from_function$/.test(wrapper) && !SPLITS_DOCSTRINGS.test(text);
  const isSplit = !given && (asBoolean(constants.of(setting('parse_docstring', 'use_docstring_info'))) ?? !keepsWhole);
  const sections = sectionsOf(isSplit ? (docstring?.value ?? '') : '');
  const own = subject && !given ? schemaOfFunction(subject, sections.args, models) : placedAt(NO_ARGUMENTS, node);
  const { value, outline } = models.complete(given ? givenSchema(given, models) : own);
  const isAlwaysStrict = wrapper.endsWith('function_tool');
  const strict = asBoolean(constants.of(setting('strict_mode', 'strict'))) ?? (isAlwaysStrict || undefined);
  const name = subject ? ownName(subject) : undefined;
  return {
    span: node,
    name: textOf(setting('name', 'name_override', 'name_or_callable')) ?? placedAt(name?.text ?? UNNAMED, name ?? node),
    description:
      textOf(setting('description', 'description_override')) ??
      (docstring && isSplit ? { ...docstring, value: sections.summary } : docstring),
    parameters: { value: strict && isAlwaysStrict ? closeObjects(value, { strict }) : value, outline },
    strict,
    problems: constants.problems,
  };
}
