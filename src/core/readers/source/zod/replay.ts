import * as z from 'zod';
import { code } from '../../../words';
import { unknowable, type ReadProblem } from '../../tools/read-problem';
import { outlineAt } from '../definition';
import { codeOnlyRule, unknownValue } from '../problems';
import { ERROR, oneOf, type Syntax } from '../syntax';
import { METHODS, type Parameter } from './allowed';
import { FUNCTIONS } from './allowed-functions';
import { argumentsFor } from './arguments';
import type { Call } from './built-ins';
import { outlineOfCall, spanOfMethod } from './outlines';
import { Helper, Schema, Unknown, type Value } from './values';
import { ZOD_3_FUNCTIONS, ZOD_3_MEANINGS, ZOD_3_METHODS } from './zod-3';

// Zod would otherwise try `new Function`, which the page's content security policy forbids and reports.
z.config({ jitless: true });

const isRefinement = oneOf('refine superRefine check');
const isObjectMethod = oneOf('extend safeExtend merge partial strict passthrough');
const isDefault = oneOf('default prefault catch');

function invoke(owner: z.ZodType, name: string, args: unknown[]): z.ZodType {
  const member: unknown = Reflect.get(owner, name);
  if (typeof member !== 'function') throw new Error(`This kind of schema has no ${code(name)}`);
  return Reflect.apply(member, owner, args) as z.ZodType;
}

/** Makes the calls that the source makes, on the real `zod`. It is given data and schemas, never a function of the user's. */
export class Replay {
  readonly problems: ReadProblem[] = [];
  /** Where each schema was made. */
  readonly origins = new Map<unknown, Syntax>();

  constructor(readonly isZod3: boolean) {}

  reportUnknown = ({ node }: Unknown): void => {
    // A syntax error has a problem of its own.
    if (node.type !== ERROR) this.problems.push(unknownValue(node));
  };

  /** `z.name(…)`. */
  create(call: Call): Value {
    const { name, node } = call;
    if (name === 'lazy') {
      const [getter] = call.args();
      return getter instanceof Helper ? getter.resultFor([]) : new Unknown(node);
    }
    if (name === 'preprocess') return call.args()[1];
    if (name === 'toJSONSchema') return call.args()[0];
    const legacy = ZOD_3_FUNCTIONS.get(name) ?? (this.isZod3 ? ZOD_3_MEANINGS.get(name) : undefined);
    if (legacy) return new Schema(legacy(), outlineAt(node));
    const allowed = FUNCTIONS.get(name);
    if (!allowed) return new Unknown(node);
    const args = call.args();
    if (name === 'record' && args.length === 1) args.unshift(new Schema(z.string(), outlineAt(node)));
    const fallback = /enum$/i.test(name) ? z.string() : z.unknown();
    const apply = (given: unknown[]): z.ZodType => allowed.make(...(given as never[])) as z.ZodType;
    const made = this.#attempt(call, args, allowed.parameters, apply) ?? fallback;
    this.origins.set(made, node);
    const rest = name === 'tuple' && args[1] instanceof Schema ? invoke(made, 'rest', [args[1].zod]) : made;
    return new Schema(rest, outlineOfCall(call, args));
  }

  /** `receiver.name(…)`. Gives `undefined` if that is no call on a schema. */
  method(receiver: Value, call: Call): Value {
    const { name, node } = call;
    const parameters = METHODS.get(name);
    if (receiver instanceof Unknown && (isObjectMethod(name) || /^(?:describe|optional|null\w+|default)$/.test(name))) {
      // What is added to an imported schema is still known.
      this.reportUnknown(receiver);
      return this.method(new Schema(isObjectMethod(name) ? z.object({}) : z.unknown(), outlineAt(node)), call);
    }
    if (!(receiver instanceof Schema) || /parse/i.test(name)) return undefined;
    // What happens to a value after it is accepted is not part of what the model may send.
    if (name === 'transform' || name === 'overwrite' || name === 'toJSONSchema') return receiver;
    if (isRefinement(name)) {
      this.problems.push(codeOnlyRule(name, spanOfMethod(node)));
      return receiver;
    }
    const legacy = ZOD_3_METHODS.get(name);
    if (!parameters && !legacy) {
      this.problems.push(
        unknowable(`The method ${code(name)} is not known here, so it was left out.`, spanOfMethod(node)),
      );
      return receiver;
    }
    const args = call.args();
    const apply = (given: unknown[]): z.ZodType => legacy?.(receiver.zod, given) ?? invoke(receiver.zod, name, given);
    const made = this.#attempt(call, args, parameters ?? [], apply);
    const fallback = isDefault(name) ? receiver.zod.optional() : receiver.zod;
    return new Schema(made ?? fallback, outlineOfCall(call, args, receiver));
  }

  /** Gives `undefined`, and reports why, if an argument is not known or `zod` refuses it. */
  #attempt(
    call: Call,
    args: Value[],
    parameters: Parameter[],
    apply: (given: unknown[]) => z.ZodType,
  ): z.ZodType | undefined {
    const converted = argumentsFor(parameters, args, call.node, this.reportUnknown);
    if (!converted) return undefined;
    const { given, description } = converted;
    try {
      return description ? apply(given).describe(description) : apply(given);
    } catch (error) {
      const message = `Zod refuses this call of ${code(call.name)}, so it was left out. ${(error as Error).message}.`;
      this.problems.push(unknowable(message, spanOfMethod(call.node)));
      return undefined;
    }
  }
}
