import type { WireFormat } from '../formats/wire-format';
import { userTurn, type Conversation } from '../model/conversation';
import { isFunctionTool, type Format, type FunctionTool, type Tool } from '../model/tool';

export interface Switches {
  /** What the definition is for: a tool, the shape of the answer, or that shape by way of a forced tool. */
  purpose: 'tool' | 'structured' | 'forced';
  strict: boolean;
  choice: 'auto' | 'none' | 'required' | 'tool';
  /** The tool that is named as the choice or used as the shape. The first, if no tool has this name. */
  chosen: string;
  parallel: boolean;
  /** Absent where the format's default is used. */
  models: Record<Format, string>;
}

export function chosenTool(tools: readonly Tool[], { chosen }: Pick<Switches, 'chosen'>): FunctionTool | undefined {
  const functions = tools.filter(isFunctionTool);
  return functions.find(({ name }) => name === chosen) ?? functions[0];
}

/** The opening request that the tools and the switches stand for. Defaults are left out, as the APIs allow. */
export function openingConversation(
  format: WireFormat,
  source: readonly Tool[],
  switches: Switches,
  message: string,
): Conversation {
  const { purpose, parallel } = switches;
  const tools = source.map((tool) =>
    isFunctionTool(tool) ? { ...tool, strict: tool.strict ?? switches.strict } : tool,
  );
  const chosen = chosenTool(tools, switches);
  const choice = { tool: switches.choice, structured: 'auto' as const, forced: 'tool' as const }[purpose];
  const output = purpose === 'structured' ? chosen : undefined;
  return {
    model: switches.models[format.id] || format.defaultModel,
    turns: [userTurn(message)],
    tools: tools.filter((tool) => tool !== output),
    toolChoice:
      choice === 'tool'
        ? chosen && { mode: choice, name: chosen.name }
        : choice === 'auto'
          ? undefined
          : { mode: choice },
    parallel: parallel ? undefined : false,
    output,
  };
}
