import { ancestorsOf, childOf, entriesOf, oneOf, type Syntax } from '../syntax';
import { inheritedAttribute, inherits, isModel } from './classes';
import { docstringOf } from './docstring';
import { parametersOf } from './functions';
import { argumentsOf, decoratorsOf, nameOf, ownName, resolve } from './names';

/** The parts of a tool's definition, found but not yet worked out. */
export interface Candidate {
  node: Syntax;
  /** The decorator or function that makes it a tool. */
  wrapper: string;
  /** The function or class whose name, docstring and arguments it has, unless `settings` give others. */
  subject?: Syntax;
  settings: Map<string, Syntax>;
}

export const SCHEMA_SETTINGS = [
  'args_schema',
  'inputSchema',
  'input_schema',
  'parameters',
  'params_json_schema',
  'fn_schema',
];
const TOOL_DECORATOR = /^(?!call_)(?:\w+_)?tool(?:_plain)?$|^(?:kernel|ai)_function$|^register_for_llm$/;
const isRegistration = oneOf(
  'add_tool tool function_tool beta_tool from_function from_defaults pydantic_function_tool FunctionTool Tool StructuredTool',
);
const isDefinition = oneOf('FunctionDefinition ClassDefinition');

function settingsOf(call: Syntax | undefined): Map<string, Syntax> {
  const { positional, keywords } = argumentsOf(call);
  const name = positional.find((arg) => !isDefinition(resolve(arg).type));
  return new Map([...(name ? [['name', name] as const] : []), ...keywords]);
}

function fromDecorator(node: Syntax): Candidate[] {
  const decorator = decoratorsOf(node).find((each) => TOOL_DECORATOR.test(nameOf(each)));
  if (!decorator) return [];
  return [{ node: node.parent ?? node, wrapper: nameOf(decorator), subject: node, settings: settingsOf(decorator) }];
}

/** `class Search(BaseTool)`, as LangChain and CrewAI have it. */
function fromToolClass(node: Syntax): Candidate[] {
  if (!inherits(node, /Tool$/) || !inheritedAttribute(node, 'name')) return [];
  const settings = ['name', 'description', 'args_schema'].flatMap((key) => {
    const value = inheritedAttribute(node, key);
    const given = nameOf(value) === 'Field' ? argumentsOf(value) : undefined;
    const setting = given ? (given.keywords.get('default') ?? given.positional[0]) : value;
    return setting ? [[key, setting] as const] : [];
  });
  return [{ node, wrapper: 'BaseTool', subject: inheritedAttribute(node, '_run'), settings: new Map(settings) }];
}

/** `self.search` is a method of the class around it. */
function definitionAt(node: Syntax): Syntax | undefined {
  const owner = node.text.startsWith('self.')
    ? [...ancestorsOf(node)].find(({ type }) => type === 'ClassDefinition')
    : undefined;
  const target = owner ? inheritedAttribute(owner, nameOf(node)) : resolve(node);
  return isDefinition(target?.type) ? target : undefined;
}

/** `mcp.add_tool(search)`, `mcp.tool()(search)`, or a call or a dictionary with a name and a schema. */
function fromCall(node: Syntax): Candidate[] {
  const wrapper = nameOf(node);
  const { positional, keywords } = argumentsOf(node);
  const given = keywords.get('func') ?? keywords.get('fn') ?? keywords.get('coroutine') ?? positional[0];
  const subject = given && isRegistration(wrapper) ? definitionAt(given) : undefined;
  const settings = new Map([...settingsOf(node.children[0]), ...keywords]);
  const hasSchema = keywords.has('name') && SCHEMA_SETTINGS.some((key) => keywords.has(key));
  const isOwnCopy = keywords.get('name')?.text === 'self.name';
  return (subject || hasSchema) && !isOwnCopy ? [{ node, wrapper, subject, settings }] : [];
}

/** Plain functions and models in `tools=[…]` or `bind_tools([…])`. */
function fromList(node: Syntax): Candidate[] {
  const before =
    node.parent?.text.slice(Math.max(0, node.start - node.parent.start - 20), node.start - node.parent.start) ?? '';
  if (!/tools ?= ?$/i.test(before) && nameOf(node.parent?.parent) !== 'bind_tools') return [];
  const subjects = entriesOf(node).flatMap(([item]) => definitionAt(item) ?? []);
  return subjects.map((subject) => ({ node: subject, wrapper: '', subject, settings: new Map() }));
}

function candidatesAt(node: Syntax): Candidate[] {
  if (node.type === 'FunctionDefinition') return fromDecorator(node);
  if (node.type === 'ClassDefinition') return [...fromDecorator(node), ...fromToolClass(node)];
  if (node.type === 'ArrayExpression') return fromList(node);
  return node.type === 'CallExpression' || node.type === 'DictionaryExpression' ? fromCall(node) : [];
}

/** What the text itself calls a tool. */
export function declaredTools(nodes: readonly Syntax[]): Candidate[] {
  const all = nodes.flatMap(candidatesAt);
  const isListed = ({ node, subject }: Candidate): boolean => node === subject;
  const wrapped = new Set(
    all.filter((candidate) => !isListed(candidate)).flatMap(({ node, subject }) => [node, subject]),
  );
  // A tool may be in several lists, and have a decorator too.
  const distinct = all.filter((candidate) => !isListed(candidate) || !wrapped.has(candidate.node));
  return [...new Map(distinct.map((candidate) => [candidate.node, candidate])).values()];
}

function isLikelyTool(node: Syntax): boolean {
  const owner = [...ancestorsOf(node)].find(({ type }) => isDefinition(type));
  if (node.type === 'ClassDefinition') return isModel(node) && !inherits(node, /^Generic$|Tool$/);
  const isOfModel = owner?.type === 'ClassDefinition' && (isModel(owner) || inherits(owner, /Enum$/));
  if (owner?.type === 'FunctionDefinition' || isOfModel || /^_|^main$/.test(ownName(node).text)) return false;
  const isOtherHandler = decoratorsOf(node).some((decorator) =>
    /^(?:resource|prompt|property|list_\w+|call_tool)$/.test(nameOf(decorator)),
  );
  const isTyped = parametersOf(node).some(({ annotation }) => annotation) || !!childOf(node, 'TypeDef');
  return !isOtherHandler && (isTyped || docstringOf(node) !== undefined);
}

/** The models and the public functions, for a text that calls nothing a tool. */
export const likelyTools = (nodes: readonly Syntax[]): Candidate[] =>
  nodes
    .filter((node) => isDefinition(node.type) && isLikelyTool(node))
    .map((node) => ({ node, wrapper: '', subject: node, settings: new Map() }));
