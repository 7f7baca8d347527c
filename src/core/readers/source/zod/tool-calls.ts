import { outlineAt } from '../definition';
import { childOf, entriesOf, type Syntax } from '../syntax';
import { definesTool, isShape, partsIn, type Candidate } from './candidate';
import { calledName, calleeOf, evaluate } from './evaluate';
import type { Scope } from './scope';
import { Fields, Helper, Schema, Unknown, type Field, type Value } from './values';

const argumentsOf = (call: Syntax, scope: Scope): Field[] =>
  entriesOf(childOf(call, 'ArgList')).map(([node]) => ({
    outline: outlineAt(node),
    value: scope.once(node, () => evaluate(node, scope)),
  }));

/** MCP's `{ readOnlyHint: true }` can stand where a shape would. */
const isHints = (value: Value): boolean =>
  value instanceof Fields && !isShape(value) && [...value.keys()].some((key) => key.endsWith('Hint'));

/** The arguments after the name in `tool(name, description?, shape?, hints?, handler)`. */
function positionalParts(args: Field[]): Pick<Candidate, 'description' | 'schema'> {
  // In text that is cut short the handler may be missing.
  const handler = args.findLastIndex((arg) => arg.value() instanceof Helper || arg.value() instanceof Unknown);
  const given = (handler < 0 ? args : args.slice(0, handler)).filter((arg) => !isHints(arg.value()));
  const [first, second] = given;
  const hasDescription = typeof first?.value() === 'string' || (first?.value() instanceof Unknown && given.length > 1);
  return hasDescription ? { description: first, schema: second } : { schema: first };
}

/** A call that takes a tool's name as an argument, as MCP's `tool` and `registerTool` and OpenAI's `zodTextFormat` do. */
export function toolInCall(node: Syntax, scope: Scope): Candidate | undefined {
  const wrapper = calledName(node);
  const isFormat = /^zod\w+Format$/.test(wrapper);
  if (!isFormat && !definesTool(wrapper)) return undefined;
  const [name, second, ...rest] = argumentsOf(node, scope);
  if (!name || !second) return undefined;
  if (isFormat) return { node, wrapper, schema: name, name: second };

  // LangChain's `tool(handler, options)` has two arguments and no owner.
  const isMcp =
    wrapper === 'registerTool' || (wrapper === 'tool' && (rest.length > 0 || calleeOf(node)?.text !== wrapper));
  if (typeof name.value() !== 'string' && !(isMcp && name.value() instanceof Unknown)) return undefined;
  const config = second.value();
  if (config instanceof Fields && !isHints(config)) {
    const isConfig = wrapper === 'registerTool' ? !isShape(config) : typeof config.read('description') === 'string';
    if (isConfig || config.has('inputSchema')) return { node, wrapper, ...partsIn(config), name };
  }
  const parts = positionalParts([second, ...rest]);
  const schema = parts.schema?.value();
  return isMcp || schema instanceof Schema || isShape(schema) ? { node, wrapper, name, ...parts } : undefined;
}
