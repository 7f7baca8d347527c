import type { JsonObject } from '../../../json/value';
import type { Placed } from '../definition';
import { childAfter, childOf, entriesOf, type Syntax } from '../syntax';
import { fieldOf, objectOf, splitAnnotated, type Declared } from './fields';
import type { Models } from './models';
import { annotationOf, nameOf } from './names';

/** Types and markers of arguments that the framework fills in, so that the model never sees them. */
const INJECTED_TYPE =
  /^(?:Optional\[|["'])?(?:\w+\.)*(?:(?:Run|Tool|Agent|MCP|FastMCP)?Context(?:Wrapper)?|RunnableConfig|ToolRuntime|\w*CallbackManager\w*|Callbacks)\b/;
const INJECTED_MARKER = /^Injected|^Depends$|^Current(?:Context|FastMCP)$/;

function isInjected({ name, annotation, value }: Declared): boolean {
  if (/^(?:self|cls|run_manager|tool_context)$/.test(name.text) || INJECTED_TYPE.test(annotation?.text ?? ''))
    return true;
  return [value, ...splitAnnotated(annotation).items].some((node) => INJECTED_MARKER.test(nameOf(node)));
}

/** The arguments that a model can give. `*args` and `**kwargs` have no names to give them by. */
export const parametersOf = (definition: Syntax): Declared[] =>
  entriesOf(childOf(definition, 'ParamList'))
    .filter(([first]) => first.type === 'VariableName')
    .map((entry) => ({ name: entry[0], annotation: annotationOf(entry), value: childAfter(entry, 'AssignOp') }))
    .filter((parameter) => !isInjected(parameter));

/** `described` has the texts that the docstring gives to the arguments. */
export function schemaOfFunction(
  definition: Syntax,
  described: ReadonlyMap<string, string>,
  models: Models,
): Placed<JsonObject> {
  const fields = parametersOf(definition).map((parameter) => {
    const field = fieldOf(parameter, models);
    const description = field.value.description ?? described.get(parameter.name.text);
    return { ...field, value: { ...field.value, description } };
  });
  return objectOf(fields, childOf(definition, 'ParamList') ?? definition);
}
