import { parser } from '@lezer/python';
import { Budget, type Reading } from '../definition';
import { ancestorsOf, childOf, parse, type Syntax } from '../syntax';
import { placeSyntaxProblems } from '../syntax-problems';
import { declaredTools, likelyTools } from './candidates';
import { habitsIn } from './frameworks';
import { Models } from './models';
import { toDefinition } from './to-definition';

const MAY_DEFINE_A_TOOL = /@[\w.]*tool\b|\(BaseModel\)/;

/** The parser flags some valid Python, such as a bare `yield`, and a function's body is not sent to a model. */
function isHarmless(error: Syntax): boolean {
  const body = [...ancestorsOf(error)].find(
    ({ type, parent }) => type === 'Body' && parent?.type === 'FunctionDefinition',
  );
  // A signature that is pasted without its body is whole.
  const lacksBody = error.text === '' && error.parent?.type === 'FunctionDefinition';
  const hidesDocstring = body?.children[1] === error && error.text !== '';
  return lacksBody || (body !== undefined && !hidesDocstring && !MAY_DEFINE_A_TOOL.test(body.text));
}

/** The parser loses its place at `with … as (a, b):` and at `1.`, so these are respelt at the same length. */
const parsable = (text: string): string =>
  text
    .replace(/(?<= as )\([\w\s,]*\)(?=[:,])/g, (targets) => '_'.repeat(targets.length))
    .replace(/(?<== ?-?\d{1,20})\.(?=[,)\s])/g, ' ');

/** The tools in Python. Throws only `LimitError`. */
export function readPython(text: string): Reading {
  const nodes = parse(parser, text, 0, `${parsable(text)}\n`).filter(({ start }) => start <= text.length);
  const budget = new Budget();
  const habitsOf = habitsIn(text);
  const declared = declaredTools(nodes);
  const read = (declared.length > 0 ? declared : likelyTools(nodes)).map((candidate) => {
    const models = new Models(budget);
    return {
      node: candidate.node,
      definition: toDefinition(candidate, models, habitsOf(candidate.wrapper)),
      used: models.used,
    };
  });
  // A model that another uses, or that a function returns, is no tool. Of two that use each other, the later one is.
  const returned = new Set(read.flatMap(({ node }) => childOf(node, 'TypeDef')?.text.match(/\w+/g) ?? []));
  const used = new Set<Syntax>();
  for (const { node, used: parts } of read.toReversed()) {
    if (!used.has(node)) for (const part of parts) if (part !== node) used.add(part);
  }
  const definitions = read
    .filter(({ node, definition }) => declared.length > 0 || !(used.has(node) || returned.has(definition.name.value)))
    .map(({ definition }) => definition);
  return {
    readAs: 'typed functions and models, in Python',
    definitions,
    problems: placeSyntaxProblems(nodes, definitions, isHarmless),
    isCertain: declared.some(({ subject }) => subject) || (declared.length > 0 && used.size > 0),
  };
}
