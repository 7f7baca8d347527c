import { estimateTokenCount } from 'tokenx';
import type { TokenCosts } from '../formats/vendor';
import type { WireFormat } from '../formats/wire-format';
import { compactJson } from '../json/print';
import { isFunctionTool, type FunctionTool, type Tool } from '../model/tool';
import { toolAsTypeScript } from './tool-as-typescript';

// These are estimates, so show them as such. docs/define.md gives the method and its error.

/** For a vendor whose counts were never measured. */
const PLAIN_COSTS: TokenCosts = { textFactor: 1, toolFactor: 1, toolsAs: 'json' };

const costsOf = (format?: WireFormat): TokenCosts => format?.vendor.tokenCosts ?? PLAIN_COSTS;

/** About how many tokens a prompt, an argument or a result takes. */
export const textTokens = (text: string, format?: WireFormat): number =>
  Math.round(estimateTokenCount(text) * costsOf(format).textFactor);

const toolAsJson = ({ name, description, schema }: FunctionTool): string => compactJson({ name, description, schema });

/** About how many tokens a tool's definition adds to every request. A built-in tool's hidden prompt is not counted. */
export function toolTokens(tool: Tool, format?: WireFormat): number {
  const { toolsAs, toolFactor } = costsOf(format);
  const print = toolsAs === 'typescript' ? toolAsTypeScript : toolAsJson;
  return Math.round(estimateTokenCount(isFunctionTool(tool) ? print(tool) : compactJson(tool.raw)) * toolFactor);
}
