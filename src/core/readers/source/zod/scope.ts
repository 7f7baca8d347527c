import * as z from 'zod';
import { outlineAt, type Budget } from '../definition';
import { childOf, contains, oneOf, type Syntax } from '../syntax';
import { memberOf } from './built-ins';
import { declarationOf, type Declaration } from './declarations';
import { evaluate } from './evaluate';
import type { Replay } from './replay';
import { Schema, Unknown, ZodName, type Value } from './values';

/** What holds for the whole of a text. */
export interface Program {
  budget: Budget;
  changed: ReadonlySet<Declaration | undefined>;
}

interface Call {
  helper: Syntax;
  args: Value[];
  outer: Scope;
}

const CONSTANTS = new Map([
  ['undefined', undefined],
  ['Infinity', Infinity],
]);
const MAX_CALL_DEPTH = 20;
const isPlainStatement = oneOf('{ } VariableDeclaration FunctionDeclaration TypeAliasDeclaration ReturnStatement');

/** The values of names: at the top of the text, or during one call of a helper. */
export class Scope {
  readonly #values = new Map<Declaration, () => Value>();
  /** Every node that was evaluated, here or in a call made from here. */
  readonly visited: Set<Syntax>;
  readonly #active: Syntax[];

  constructor(
    readonly program: Program,
    readonly replay: Replay,
    readonly call?: Call,
  ) {
    this.visited = call?.outer.visited ?? new Set();
    this.#active = call ? call.outer.#active : [];
  }

  visit(node: Syntax): void {
    this.program.budget.spend(node.children.length > 0 ? 1 : 1 + node.text.length / 100);
    this.visited.add(node);
  }

  /** Computes a value on first use. A schema that uses itself meanwhile gets a lazy reference, as it would in Zod. */
  once(node: Syntax, compute: () => Value): () => Value {
    const { budget } = this.program;
    let result: { value: Value; cost: number } | undefined;
    let isStarted = false;
    const finished = (): z.ZodType => (result?.value instanceof Schema ? result.value.zod : z.unknown());
    return () => {
      if (result) {
        // Each use is written out in the JSON Schema, so each use counts.
        budget.spend(result.cost);
        return result.value;
      }
      if (isStarted) return new Schema(z.lazy(finished), outlineAt(node));
      isStarted = true;
      const before = budget.spent;
      const value = compute();
      result = { value, cost: budget.spent - before };
      return value;
    };
  }

  lookUp(name: Syntax): Value {
    if (CONSTANTS.has(name.text)) return CONSTANTS.get(name.text);
    const declaration = declarationOf(name);
    const isKnown = declaration && !this.program.changed.has(declaration);
    const value = isKnown ? this.#declared(declaration, name) : new Unknown(name);
    if (!(value instanceof Unknown)) return value;
    if (name.text === 'z' || name.text === 'zod') return new ZodName();
    // A problem is clearest where the name is used, unless the name's own value is at fault.
    return declaration?.source && contains(declaration.source, value.node) ? value : new Unknown(name);
  }

  /** What a helper returns, if it does no more than declare values and return one. */
  resultOf(helper: Syntax, args: Value[]): Value {
    const block = childOf(helper, 'Block');
    const result = block ? childOf(block, 'ReturnStatement')?.children[1] : helper.children.at(-1);
    const isPlain = block?.children.every(({ type }) => isPlainStatement(type)) ?? true;
    if (!result || !isPlain || this.#active.length > MAX_CALL_DEPTH) return new Unknown(helper);
    this.#active.push(helper);
    const value = evaluate(result, new Scope(this.program, this.replay, { helper, args, outer: this }));
    this.#active.pop();
    return value;
  }

  #declared(declaration: Declaration, name: Syntax): Value {
    if (this.call && !contains(this.call.helper, declaration.scope))
      return this.call.outer.#declared(declaration, name);
    const value = this.#values.get(declaration) ?? this.once(name, () => this.#compute(declaration, name));
    this.#values.set(declaration, value);
    return value();
  }

  #compute({ scope, source, position, key }: Declaration, name: Syntax): Value {
    if (source?.type === 'ImportDeclaration') return importedValue(source, name);
    const isParameter = position !== undefined;
    if (isParameter ? this.call?.helper !== scope : !source) return new Unknown(name);
    const given = isParameter ? this.call?.args[position] : undefined;
    const value = given === undefined && source ? evaluate(source, this) : given;
    return key === undefined ? value : memberOf(value, key, name);
  }
}

function importedValue(statement: Syntax, name: Syntax): Value {
  if (!/^.zod(?:\/.*)?.$/.test(childOf(statement, 'String')?.text ?? '')) return new Unknown(name);
  const group = childOf(statement, 'ImportGroup')?.children ?? [];
  const index = group.findIndex(({ type, text }) => type === 'VariableDefinition' && text === name.text);
  const imported = group[group[index - 1]?.type === 'as' ? index - 2 : index]?.text ?? 'z';
  return new ZodName(imported === 'z' ? '' : imported);
}
