import { NO_ARGUMENTS } from '../../../formats/common/write-tools';
import { asArray, asBoolean, asString, isObject, type JsonObject } from '../../../json/value';
import type { Outline } from '../../../text/outline';
import { UNNAMED } from '../../tools/bare-schema';
import { closeObjects } from '../close';
import { outlineAt, placedAt, type Definition, type Placed } from '../definition';
import type { Syntax } from '../syntax';
import { SCHEMA_SETTINGS, type Candidate } from './candidates';
import { docstringOf, sectionsOf } from './docstring';
import type { Habits } from './frameworks';
import { schemaOfFunction } from './functions';
import { modelOfCall, type Models } from './models';
import { argumentsOf, ownName, resolve } from './names';
import { schemaOfType } from './types';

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

export function toDefinition({ node, subject, settings }: Candidate, models: Models, habits: Habits): Definition {
  const { constants } = models;
  const setting = (...keys: string[]): Syntax | undefined =>
    keys.map((key) => settings.get(key)).find((value) => value && value.type !== 'None');
  const textOf = (written?: Syntax): Placed<string> | undefined => {
    const value = asString(constants.of(written));
    return written && value !== undefined ? placedAt(value, written) : undefined;
  };
  const given = setting(...SCHEMA_SETTINGS) ?? (subject?.type === 'ClassDefinition' ? subject : undefined);
  const docstring = (subject && docstringOf(subject)) ?? (given && docstringOf(resolve(given)));
  const flagOf = (...keys: string[]): boolean | undefined => asBoolean(constants.of(setting(...keys)));
  const isSplit = !given && (flagOf('parse_docstring', 'use_docstring_info') ?? habits.splitsDocstring);
  const sections = sectionsOf(isSplit ? (docstring?.value ?? '') : '');
  const options = { ...habits, described: sections.args, excluded: asArray(constants.of(setting('exclude_args'))) };
  const { value, outline } = models.complete(
    given ? givenSchema(given, models) : schemaOfFunction(subject ?? node, options, models),
  );
  const strict = flagOf('strict_mode', 'strict') ?? (habits.isStrict || undefined);
  const name = subject ? ownName(subject) : undefined;
  return {
    span: node,
    name: textOf(setting('name', 'name_override', 'name_or_callable')) ?? placedAt(name?.text ?? UNNAMED, name ?? node),
    description:
      textOf(setting('description', 'description_override')) ??
      (docstring && isSplit ? { ...docstring, value: sections.summary } : docstring),
    parameters: { value: strict && habits.isStrict ? closeObjects(value, { strict }) : value, outline },
    strict,
    problems: constants.problems,
  };
}
