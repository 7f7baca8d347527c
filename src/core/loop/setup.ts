import { loadFormat } from '../formats';
import { writeRequest } from '../formats/common/write-request';
import type { WireFormat, WrittenRequest } from '../formats/wire-format';
import { asObject, pick } from '../json/value';
import type { History } from '../model/conversation';
import { functionsIn, isFunctionTool, type Tool } from '../model/tool';
import { parseJson } from '../text/parse-json';
import { translateRequest } from '../translate/request';
import { chooseStrict } from './choose-strict';
import { chosenTool, openingConversation, type Switches } from './opening';
import type { LoopSetup } from './steps';

export interface RunSettings {
  switches: Switches;
  message: string;
  history?: History;
  stream: boolean;
  reasoning: boolean;
  maxRounds: number;
}

async function withHistory(opening: WrittenRequest, format: WireFormat, history: History): Promise<WrittenRequest> {
  const from = await loadFormat(history.format);
  const pasted = asObject(parseJson(history.text));
  const { body, changes } =
    from === format ? { body: pasted, changes: [] } : translateRequest(from.request.read(pasted), { from, to: format });
  const isHistory = (path: readonly unknown[]): boolean =>
    path[0] === format.request.places.history || path[0] === from.request.places.history;
  return {
    ...opening,
    // The tools and the settings are the page's own. Only what was said comes from the paste.
    body: { ...opening.body, ...pick(body, [format.request.places.history, ...format.request.places.prompts]) },
    changes: [...opening.changes, ...changes.filter(({ path }) => isHistory(path))],
  };
}

/** `pause` is awaited between tools, for a caller on the page's main thread. */
export async function loopSetup(
  format: WireFormat,
  tools: readonly Tool[],
  settings: RunSettings,
  pause?: () => Promise<void>,
): Promise<LoopSetup> {
  const { switches, message, history, stream, reasoning, maxRounds } = settings;
  const { tools: sent } = await chooseStrict(format, tools, switches, pause);
  const conversation = openingConversation(format, sent, switches, message);
  const opening = writeRequest(format, { ...conversation, stream, reasoning, showsReasoning: reasoning });
  const shape = switches.purpose === 'tool' ? undefined : chosenTool(tools, switches);
  return {
    format,
    opening: history ? await withHistory(opening, format, history) : opening,
    tools: tools.filter(isFunctionTool),
    isStrict: functionsIn(conversation.tools).some(({ strict }) => strict),
    shape: shape && { tool: shape, forced: switches.purpose === 'forced' },
    maxRounds,
  };
}
