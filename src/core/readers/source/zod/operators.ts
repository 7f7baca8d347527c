import { ARITHMETIC } from '../arithmetic';
import type { Syntax } from '../syntax';
import { isPrimitive, Unknown, type Value } from './values';

function binary(left: Value, operator: string, right: () => Value): Value {
  if (left instanceof Unknown) return left;
  if (operator === '??') return left ?? right();
  if (operator === '||') return left || right();
  if (operator === '&&') return left && right();
  const other = right();
  if (other instanceof Unknown) return other;
  if (typeof left === 'number' && typeof other === 'number') return ARITHMETIC.get(operator)?.(left, other);
  return operator === '+' && isPrimitive(left) && isPrimitive(other) ? `${left}${other}` : undefined;
}

/** The value of an expression with an operator. */
export function operate(node: Syntax, evaluate: (operand: Syntax) => Value): Value {
  const [first, second, third, , fifth] = node.children;
  if (!first || !second) return new Unknown(node);
  if (node.type === 'UnaryExpression' && '+-'.includes(first.text))
    return binary(0, first.text, () => evaluate(second)) ?? new Unknown(node);
  if (node.type === 'ConditionalExpression' && third && fifth) {
    const condition = evaluate(first);
    return condition instanceof Unknown ? new Unknown(node) : evaluate(condition ? third : fifth);
  }
  if (node.type !== 'BinaryExpression' || !third) return new Unknown(node);
  if (second.type === 'as' || second.type === 'satisfies') return evaluate(first);
  return binary(evaluate(first), second.text, () => evaluate(third)) ?? new Unknown(node);
}
