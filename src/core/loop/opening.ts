import type { BasicFormat } from '../formats/wire-format';
import { userTurn, type Conversation } from '../model/conversation';
import { isFunctionTool, type Format, type FunctionTool, type Tool, type ToolChoice } from '../model/tool';

export interface Switches {
  /** What the definition is for: a tool, the shape of the answer, or that shape by way of a forced tool. */
  purpose: 'tool' | 'structured' | 'forced';
  /** `auto` is "where it can be". It counts as on here, once `chooseStrict` has marked the exceptions. */
  strict: boolean | 'auto';
  choice: 'auto' | 'none' | 'required' | 'tool';
  /** The tool that is named as the choice or used as the shape. The first, if no tool has this name. */
  chosen: string;
  parallel: boolean;
  /** Absent where the format's default is used. */
  models: Record<Format, string>;
  /** The formats whose schemas are written in their older dialect. */
  olderDialects: Format[];
}

export function chosenTool(tools: readonly Tool[], { chosen }: Pick<Switches, 'chosen'>): FunctionTool | undefined {
  const functions = tools.filter(isFunctionTool);
  return functions.find(({ name }) => name === chosen) ?? functions[0];
}

export const modelFor = ({ id, defaultModel }: BasicFormat, { models }: Switches): string => models[id] || defaultModel;

function toolChoiceOf({ purpose, choice }: Switches, chosen: FunctionTool | undefined): ToolChoice | undefined {
  if (purpose === 'structured') return undefined;
  if (purpose === 'forced' || choice === 'tool') return chosen && { mode: 'tool', name: chosen.name };
  return choice === 'auto' ? undefined : { mode: choice };
}

/** The opening request that the tools and the switches stand for. Defaults are left out, as the APIs allow. */
export function openingConversation(
  format: BasicFormat,
  source: readonly Tool[],
  switches: Switches,
  message: string,
): Conversation {
  const { purpose, parallel } = switches;
  const tools = source.map((tool) =>
    isFunctionTool(tool) ? { ...tool, strict: tool.strict ?? switches.strict !== false } : tool,
  );
  const chosen = chosenTool(tools, switches);
  const output = purpose === 'structured' ? chosen : undefined;
  return {
    model: modelFor(format, switches),
    turns: [userTurn(message)],
    tools: tools.filter((tool) => tool !== output),
    toolChoice: toolChoiceOf(switches, chosen),
    parallel: parallel ? undefined : false,
    output,
    usesOlderDialect: switches.olderDialects.includes(format.id),
  };
}
