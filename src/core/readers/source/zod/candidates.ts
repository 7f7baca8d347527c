import { outlineAt } from '../definition';
import { ancestorsOf, childAfter, childOf, entriesOf, oneOf, type Syntax } from '../syntax';
import { isFunction } from './declarations';
import { calledName, calleeOf, evaluate } from './evaluate';
import { objectOf } from './literals';
import type { Scope } from './scope';
import { isJsonSchema } from './to-json-schema';
import { Fields, Helper, Schema, Unknown, type Field } from './values';

/** The parts of a tool's definition, found but not yet worked out. */
export interface Candidate {
  node: Syntax;
  wrapper: string;
  name?: Field;
  description?: Field;
  schema?: Field;
  schemaKey?: string;
  /** The object that the parts are in, if they are not arguments of a call. */
  fields?: Fields;
}

const SCHEMA_KEYS = [
  'inputSchema',
  'input_schema',
  'parameters',
  'schema',
  'argsSchema',
  'paramsSchema',
  'args',
  'input',
];
const TOOL_WRAPPER = /^(?:tool|\w+Tool|zod\w*Function)$/;
/** These take a name, a description and a schema too, or use a tool without defining one. */
const OTHER_WRAPPER =
  /prompt|resource|step|workflow|flow$|route|object$|^(?:call|execute|run|invoke|get|find|use|handle)\w*Tool$/i;
const isHandlerKey = oneOf('execute handler func run invoke callback');

const argumentsOf = (call: Syntax): Syntax[] => entriesOf(childOf(call, 'ArgList')).map(([first]) => first);

const fieldAt = (node: Syntax, scope: Scope): Field => ({
  outline: outlineAt(node),
  value: scope.once(node, () => evaluate(node, scope)),
});

function partsIn(fields: Fields): Omit<Candidate, 'node' | 'wrapper'> {
  const schemaKey = SCHEMA_KEYS.find((key) => fields.has(key));
  const schema = schemaKey === undefined ? undefined : fields.get(schemaKey);
  return {
    fields,
    schemaKey,
    schema,
    name: fields.get('name') ?? fields.get('id'),
    description: fields.get('description'),
  };
}

const isShape = (fields: Fields): boolean => [...fields.keys()].some((key) => fields.read(key) instanceof Schema);

/** `server.tool(name, description?, shape?, handler)`, `registerTool(name, config, handler)` and `zodTextFormat(schema, name)`. */
function fromCall(node: Syntax, scope: Scope): Candidate | undefined {
  const wrapper = calledName(node);
  const nodes = argumentsOf(node);
  const [first, ...rest] = nodes.map((arg) => fieldAt(arg, scope));
  if (/^zod\w+Format$/.test(wrapper)) return { node, wrapper, schema: first, name: rest[0] };
  if (!first || rest.length === 0 || !TOOL_WRAPPER.test(wrapper) || OTHER_WRAPPER.test(wrapper)) return undefined;
  const name = first.value();
  const isMcp =
    wrapper === 'registerTool' || (wrapper === 'tool' && (nodes.length > 2 || calleeOf(node)?.text !== wrapper));
  if (typeof name !== 'string' && !(isMcp && name instanceof Unknown)) return undefined;
  const config = rest[0]?.value();
  const isConfig = config instanceof Fields && (wrapper !== 'tool' || typeof config.read('description') === 'string');
  if (isConfig && (config.has('description') || config.has('inputSchema') || isMcp))
    return { node, wrapper, ...partsIn(config), name: first };
  if (wrapper === 'registerTool' && rest.length < 3) return { node, wrapper, name: first, schema: rest[0] };
  // The handler comes last. In text that is cut short it may be missing.
  const last = rest.at(-1)?.value();
  const given = last instanceof Helper || last instanceof Unknown ? rest.slice(0, -1) : rest;
  const hasDescription = typeof config === 'string' || (config instanceof Unknown && given.length > 1);
  const schema = given[hasDescription ? 1 : 0];
  const value = schema?.value();
  const isHints = value instanceof Fields && [...value.keys()].some((key) => /Hint$/.test(key)) && !isShape(value);
  if (!isMcp && !(value instanceof Schema || (value instanceof Fields && isShape(value)))) return undefined;
  return {
    node,
    wrapper,
    name: first,
    description: hasDescription ? given[0] : undefined,
    schema: isHints ? undefined : schema,
  };
}

function wrapperOf(node: Syntax): { call?: Syntax; wrapper: string } {
  if (node.type === 'ClassBody') return { wrapper: childAfter(node.parent?.children ?? [], 'extends')?.text ?? '' };
  const list = [...ancestorsOf(node)].find(({ type }) => type !== 'BinaryExpression');
  const call = list?.type === 'ArgList' ? list.parent : undefined;
  return { call, wrapper: call ? calledName(call) : '' };
}

/** Any object or class with a schema beside a name or a description, whatever it is given to. */
function fromObject(node: Syntax, scope: Scope): Candidate | undefined {
  const keys = node.children.map(
    (property) => property.children.find(({ type }) => /^PropertyDef|^String/.test(type))?.text,
  );
  if (!keys.some((key) => /^["']?(?:name|description|inputSchema|parameters)\b/.test(key ?? ''))) return undefined;
  const { call, wrapper } = wrapperOf(node);
  if (OTHER_WRAPPER.test(wrapper) || (call && /^z\b/.test(call.text))) return undefined;
  const parts = partsIn(objectOf(node, scope));
  const { name, description, schemaKey = '' } = parts;
  if (name?.value() instanceof Schema || description?.value() instanceof Schema) return undefined;
  const schema = parts.schema?.value();
  const isSchema = schema instanceof Schema || isJsonSchema(schema) || (schema instanceof Fields && isShape(schema));
  const hasHandler = keys.some(isHandlerKey) || node.children.some(({ type }) => isFunction(type));
  const isTool = TOOL_WRAPPER.test(wrapper)
    ? isSchema || description !== undefined || schema instanceof Unknown
    : (isSchema && (name ?? description) !== undefined) ||
      (schema !== undefined && description !== undefined && (hasHandler || /^input.?schema/i.test(schemaKey)));
  return isTool ? { node: (TOOL_WRAPPER.test(wrapper) && call) || node, wrapper, ...parts } : undefined;
}

/** The definition of a tool at `node`, if there is one. */
export function candidateAt(node: Syntax, scope: Scope): Candidate | undefined {
  if (node.type === 'CallExpression')
    return /tool$|format$/i.test(calledName(node)) ? fromCall(node, scope) : undefined;
  return node.type === 'ObjectExpression' || node.type === 'ClassBody' ? fromObject(node, scope) : undefined;
}
