import * as z from 'zod';
import type { Syntax } from '../syntax';
import { OPTIONS, type Parameter } from './allowed';
import { Fields, Helper, Schema, toJson, Unknown, type Value } from './values';

type Report = (unknown: Unknown) => void;

function schemaOf(value: Value, node: Syntax, report: Report): z.ZodType {
  if (value instanceof Schema) return value.zod;
  report(value instanceof Unknown ? value : new Unknown(node));
  return z.unknown();
}

/** An object of schemas, as `z.object` takes it. */
export function shapeOf(value: Value, node: Syntax, report: Report): z.ZodRawShape {
  if (value instanceof Schema && value.zod instanceof z.ZodObject) return value.zod.shape;
  if (value instanceof Fields) {
    value.gaps.forEach(report);
    return Object.fromEntries([...value.keys()].map((key) => [key, schemaOf(value.read(key), value.node, report)]));
  }
  if (value !== undefined) report(value instanceof Unknown ? value : new Unknown(node));
  return {};
}

export interface Arguments {
  /** Only data and schemas, never a function. */
  given: unknown[];
  /** Zod 3 takes a description among the options. */
  description?: string;
}

/** The arguments as `zod` takes them. An unknown schema accepts anything, but with an unknown value there is no call to make. */
export function argumentsFor(
  parameters: Parameter[],
  args: Value[],
  node: Syntax,
  report: Report,
): Arguments | undefined {
  const unknown: Unknown[] = [];
  const given = parameters.map((parameter, index): unknown => {
    const arg = args[index];
    if (parameter === 'schema') return schemaOf(arg, node, report);
    if (parameter === 'shape') return shapeOf(arg, node, report);
    if (parameter === 'schemas') return [arg].flat().map((item) => schemaOf(item, node, report));
    const value = arg instanceof Helper ? arg.resultFor([]) : arg;
    return value instanceof RegExp ? value : toJson(value, node, (part) => unknown.push(part));
  });
  unknown.forEach(report);
  if (unknown.length > 0) return undefined;
  const options = args[parameters.length];
  if (!(options instanceof Fields)) return { given };
  const kept = OPTIONS.filter((key) => options.has(key)).map(
    (key) => [key, toJson(options.read(key), node, report)] as const,
  );
  const description = toJson(options.read('description'), node, report);
  return {
    given: [...given, Object.fromEntries(kept)],
    description: typeof description === 'string' ? description : undefined,
  };
}
