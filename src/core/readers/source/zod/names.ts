import { placedAt, type Placed } from '../definition';
import { ancestorsOf, childAfter, childOf, oneOf, type Syntax } from '../syntax';
import { stringOf } from './literals';

const isTransparent = oneOf(
  'ArgList CallExpression NewExpression MemberExpression ParenthesizedExpression BinaryExpression ArrowFunction ReturnStatement Block',
);

const keyOf = (key: Syntax): Placed<string> => placedAt(key.type === 'String' ? stringOf(key) : key.text, key);

/** The key, variable, function or class that holds `node`. */
export function holderName(node: Syntax): Placed<string> | undefined {
  const holder = [...ancestorsOf(node)].find(({ type }) => !isTransparent(type));
  const name = holder?.children.findLast(
    ({ type, end }) => end <= node.start && /^(?:VariableDefinition|PropertyDefinition|String|Label)$/.test(type),
  );
  return name && keyOf(name);
}

/** The AI SDK names a tool after its key, so in `tools: { weather: weatherTool }` the variable's name does not count. */
export function keysOfVariables(nodes: readonly Syntax[]): Map<string, Placed<string>> {
  const sets = nodes.filter(
    (node) => node.type === 'ObjectExpression' && /tools(?:et)?$/i.test(holderName(node)?.value ?? ''),
  );
  const keys = new Map<string, Placed<string>>();
  for (const { children } of sets.flatMap((set) => set.children)) {
    const value = childAfter(children, ':');
    const variable = value?.type === 'VariableName' ? value : childOf(value, 'VariableName');
    if (variable && children[0]) keys.set(variable.text, keyOf(children[0]));
  }
  return keys;
}
