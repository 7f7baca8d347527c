import { asObject, asObjects, asText, type Json, type JsonObject } from '../../json/value';
import type { ToolChoice } from '../../model/tool';

/** The name of the function or the freeform tool that a choice points at. A built-in tool has none. */
function chosenName(choice: JsonObject): string {
  const type = asText(choice.type);
  return ['', 'function', 'custom', 'tool'].includes(type)
    ? asText(asObject(choice.function ?? choice.custom ?? choice).name)
    : '';
}

export function readToolChoice(given: Json | undefined): ToolChoice | undefined {
  if (given === 'auto' || given === 'none' || given === 'required') return { mode: given };
  const choice = asObject(given);
  if (choice.type !== 'allowed_tools')
    return chosenName(choice) ? { mode: 'tool', name: chosenName(choice) } : undefined;
  const { mode, tools } = asObject(choice.allowed_tools ?? choice);
  const allowed = asObjects(tools).map(chosenName);
  return allowed.includes('') ? undefined : { mode: mode === 'required' ? mode : 'auto', allowed };
}
