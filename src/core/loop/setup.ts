import { formatById } from '../formats';
import type { WireFormat, Written } from '../formats/wire-format';
import { asObject, pick } from '../json/value';
import type { History } from '../model/conversation';
import { isFunctionTool, type Tool } from '../model/tool';
import { parseJson } from '../text/parse-json';
import { translateRequest } from '../translate/translate';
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

function withHistory(opening: Written, format: WireFormat, history: History): Written {
  const from = formatById[history.format];
  const pasted = asObject(parseJson(history.text));
  const { body, changes } = from === format ? { body: pasted, changes: [] } : translateRequest(from, pasted, format);
  const isHistory = (path: readonly unknown[]): boolean => path[0] === format.historyKey || path[0] === from.historyKey;
  return {
    ...opening,
    // The tools and the settings are the page's own. Only what was said comes from the paste.
    body: { ...opening.body, ...pick(body, [format.historyKey, ...format.promptKeys]) },
    changes: [...opening.changes, ...changes.filter(({ path }) => isHistory(path))],
  };
}

export function loopSetup(format: WireFormat, tools: readonly Tool[], settings: RunSettings): LoopSetup {
  const { switches, message, history, stream, reasoning, maxRounds } = settings;
  const opening = format.writeRequest({ ...openingConversation(format, tools, switches, message), stream, reasoning });
  const shape = switches.purpose === 'tool' ? undefined : chosenTool(tools, switches);
  return {
    format,
    opening: history ? withHistory(opening, format, history) : opening,
    tools: tools.filter(isFunctionTool),
    shape: shape && { tool: shape, forced: switches.purpose === 'forced' },
    maxRounds,
  };
}
