import { parser } from '@lezer/javascript';
import { asString, omit } from '../../../json/value';
import { UNNAMED } from '../../tools/bare-schema';
import { Budget, outlineAt, placedAt, type Definition, type Placed, type Reading } from '../definition';
import { ancestorsOf, childOf, parse, type Syntax } from '../syntax';
import { placeSyntaxProblems } from '../syntax-problems';
import { bareSchemas, type Found } from './bare-schemas';
import { candidateAt } from './candidates';
import { changedDeclarations, isFunction } from './declarations';
import { conversionFor } from './frameworks';
import { stringOf } from './literals';
import { holderName, keysOfVariables } from './names';
import { Replay } from './replay';
import { Scope } from './scope';
import { isJsonSchema, toJsonSchema } from './to-json-schema';
import { toJson, type Field } from './values';

const typescript = parser.configure({ dialect: 'ts' });

/** Members that were copied out of an object, such as `weather: tool({…}),`. */
const OPENS_WITH_A_KEY = /^(?:\s|\/\/.*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*(?:[\w$]+|"[^"\n]*"|'[^'\n]*')\s*:/;
const OPENS_WITH_A_BRACE = /^(?:\s|\/\/.*\n)*\{/;
const MAY_DEFINE_A_TOOL = /\bz\s*\.\s*(?!infer|input|output)\w+\(|[tT]ool\(|\binputSchema\b/;

function parseFragment(text: string): Syntax[] {
  if (OPENS_WITH_A_KEY.test(text)) return parse(typescript, `({${text}\n})`, -2);
  return OPENS_WITH_A_BRACE.test(text) ? parse(typescript, `[${text}\n]`, -1) : parse(typescript, text);
}

/** The parser does not know every corner of TypeScript, and neither a type nor a handler is sent to a model. */
function isHarmless(error: Syntax, definitions: ReadonlySet<Syntax>): boolean {
  for (const ancestor of ancestorsOf(error)) {
    if (definitions.has(ancestor)) return false;
    const isAside = isFunction(ancestor.type) || /^(?:Type|Interface|Import)|^(?:Block|Decorator)$/.test(ancestor.type);
    if (isAside) return !MAY_DEFINE_A_TOOL.test(ancestor.text);
  }
  // What a fragment leaves of the code around it.
  return (
    /^[)\]}][\s)\]},;]*$/.test(error.parent?.text.slice(error.start - error.parent.start) ?? '') &&
    error.parent?.type === 'Script'
  );
}

function findTools(nodes: readonly Syntax[], newScope: () => Scope): Found[] {
  const found = nodes.flatMap((node) => {
    const scope = newScope();
    const candidate = candidateAt(node, scope);
    return candidate ? [{ candidate, scope, node }] : [];
  });
  // An object that a call registers is found twice, and the call knows more of it.
  const registered = new Set(
    found.filter(({ node }) => node.type === 'CallExpression').flatMap(({ scope }) => [...scope.visited]),
  );
  return found.filter(({ node }) => !registered.has(node));
}

function toDefinition(
  { candidate, scope }: Found,
  imports: ReadonlySet<string>,
  keys: Map<string, Placed<string>>,
): Definition {
  const { node, wrapper, fields, schemaKey } = candidate;
  const { replay } = scope;
  const textOf = (field?: Field): Placed<string> | undefined => {
    const value = asString(field && toJson(field.value(), node, replay.reportUnknown));
    return field && value !== undefined ? { value, outline: field.outline } : undefined;
  };
  fields?.gaps.forEach(replay.reportUnknown);
  const ownStrict = fields?.read('strict');
  const hasName = candidate.name !== undefined;
  const conversion = conversionFor({
    wrapper,
    key: schemaKey,
    hasName,
    imports,
    strict: ownStrict === false ? false : undefined,
  });
  const { value, outline } = toJsonSchema(candidate.schema?.value(), node, conversion, replay);
  const holder = holderName(node);
  const title = asString(value.title);
  const ownName = title === undefined || fields ? holder : placedAt(title, node);
  const ownDescription = asString(value.description);
  const description = textOf(candidate.description);
  const takesDescription = !candidate.description && ownDescription !== undefined;
  return {
    span: node,
    name: textOf(candidate.name) ?? keys.get(holder?.value ?? '') ?? ownName ?? placedAt(UNNAMED, node),
    description: takesDescription
      ? placedAt(ownDescription, outline.children?.get('description') ?? node)
      : description,
    parameters: {
      value: takesDescription ? omit(value, ['description']) : value,
      outline: { ...(candidate.schema?.outline ?? outlineAt(node)), children: outline.children },
    },
    strict: typeof ownStrict === 'boolean' ? ownStrict : conversion.strict,
    problems: replay.problems,
  };
}

/** The tools in TypeScript or JavaScript. Throws only `LimitError`. */
export function readTypeScript(text: string): Reading {
  const nodes = parseFragment(text);
  const program = { nodes, budget: new Budget(), changed: changedDeclarations(nodes) };
  const newScope = (): Scope => new Scope(program, new Replay());
  const tools = findTools(
    nodes.filter(({ type }) => /^(?:CallExpression|ObjectExpression|ClassBody)$/.test(type)),
    newScope,
  );
  const found = tools.length > 0 ? tools : bareSchemas(nodes, newScope);
  const modules = nodes
    .filter(({ type }) => type === 'ImportDeclaration')
    .flatMap((node) => childOf(node, 'String') ?? []);
  const imports = new Set(modules.map(stringOf));
  const keys = keysOfVariables(nodes);
  const definitions = found.map((tool) => toDefinition(tool, imports, keys));
  const spans = new Set(found.map(({ candidate }) => candidate.node));
  const isData = ({ candidate }: Found): boolean =>
    candidate.node.type === 'ObjectExpression' && isJsonSchema(candidate.schema?.value());
  return {
    readAs: 'Zod, in TypeScript',
    definitions,
    problems: placeSyntaxProblems(nodes, definitions, (error) => isHarmless(error, spans)),
    isCertain: !tools.every(isData),
  };
}
