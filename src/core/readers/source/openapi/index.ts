import { asObject, asString, unlessEmpty, type JsonObject } from '../../../json/value';
import type { Document } from '../../../text/document';
import { wholeText } from '../../../text/excerpt';
import { findValues } from '../../../text/find-values';
import type { Outline } from '../../../text/outline';
import { readYaml } from '../../../text/yaml';
import { unreadable } from '../../tools/read-problem';
import { leftoverAfter } from '../../tools/tool-values';
import { Budget, outlineAt, type Definition, type Placed, type Reading } from '../definition';
import { bodyOf, parametersOf } from './arguments';
import { References, type Part } from './references';

const METHODS = ['get', 'put', 'post', 'delete', 'options', 'head', 'patch', 'trace', 'query'];
/** In a document that was pasted with an indent, `---` no longer marks the start. */
const INDENTED_START = /^((?:\s*#.*\n)*\s*)---/;
const OPENS_AS_JSON = /^\s*(?:[{[]|.*=\s*\{)/;

const valuesOf = (entries: [string, Placed][]): JsonObject =>
  Object.fromEntries(entries.map(([key, { value }]) => [key, value]));

function toDefinition(route: string, item: Part, method: string, references: References): Definition {
  const operation = references.follow([...item.path, method]);
  const span = references.document.locate(operation.path);
  const textOf = (key: string): Placed<string> | undefined => {
    const value = asString(operation.value[key]);
    return value ? { value, outline: references.outlineOf([...operation.path, key]) } : undefined;
  };
  const outlineOf = (entries: [string, Placed][]): Outline =>
    outlineAt(
      span,
      entries.map(([key, { outline }]) => [key, outline]),
    );
  const parameters = parametersOf([item, operation], references);
  const all = [...parameters, ...bodyOf(operation, new Set(parameters.map(({ name }) => name)), references)];
  const properties = all.map((argument): [string, Placed] => [argument.name, argument]);
  const definitions = references.definitions();
  const madeUpName = `${method} ${route}`
    .split(/[^A-Za-z\d]+/)
    .filter(Boolean)
    .join('_');
  return {
    span,
    name: textOf('operationId') ?? {
      value: madeUpName,
      outline: outlineAt(references.outlineOf(operation.path).key ?? span),
    },
    description: textOf('description') ?? textOf('summary'),
    parameters: {
      value: {
        type: 'object',
        properties: valuesOf(properties),
        required: unlessEmpty(all.filter(({ isRequired }) => isRequired).map(({ name }) => name)),
        $defs: definitions.length > 0 ? valuesOf(definitions) : undefined,
      },
      outline: outlineAt(span, [
        ['properties', outlineOf(properties)],
        ['$defs', outlineOf(definitions)],
      ]),
    },
    problems: references.problems,
  };
}

async function findDocument(text: string): Promise<Document | undefined> {
  if (!OPENS_AS_JSON.test(text))
    return readYaml(wholeText(text.replace(INDENTED_START, '$1   ')), { start: 0, end: text.length });
  let found: Document | undefined;
  await findValues(text, {
    value(document) {
      if (document.source.text === text) found ??= document;
    },
  });
  return found;
}

/** One tool for each operation of an OpenAPI 3 document. Rejects only with `LimitError`. */
export async function readOpenApi(text: string): Promise<Reading> {
  const document = await findDocument(text);
  const { openapi, swagger, paths } = asObject(document?.value);
  const reading: Reading = {
    readAs: `OpenAPI, in ${document?.dialect}`,
    definitions: [],
    problems: [],
    isCertain: paths !== undefined,
  };
  if (!document) return reading;
  const [damage] = document.textProblems.filter(({ kind }) => kind !== 'mended');
  const problem = damage ? unreadable(damage.message, damage.span) : leftoverAfter(document);
  if (problem) reading.problems.push(problem);
  if (swagger !== undefined && openapi === undefined) {
    const message =
      'This is Swagger 2, and only OpenAPI 3 is read. This line converts it: `npx swagger2openapi swagger.json`';
    return { ...reading, problems: [unreadable(message, document.locate(['swagger']))] };
  }
  const budget = new Budget();
  for (const route of Object.keys(asObject(paths))) {
    const references = new References(document, budget);
    const item = references.follow(['paths', route]);
    reading.problems.push(...references.problems);
    for (const method of Object.keys(item.value).filter((key) => METHODS.includes(key)))
      reading.definitions.push(toDefinition(route, item, method, new References(document, budget)));
  }
  return reading;
}
