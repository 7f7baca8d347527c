import type { WireFormat } from '../../formats/wire-format';
import type { Part } from '../../model/conversation';
import { textTokens } from '../tokens';

/** A longer text is judged by this much of its middle, since counting is far slower than reading. */
const SAMPLE_LENGTH = 1000;

function sampledTokens(text: string, format?: WireFormat): number {
  if (text.length <= SAMPLE_LENGTH) return textTokens(text, format);
  const start = (text.length - SAMPLE_LENGTH) >> 1;
  return Math.round((textTokens(text.slice(start, start + SAMPLE_LENGTH), format) * text.length) / SAMPLE_LENGTH);
}

function partTokens(part: Part, format?: WireFormat): number {
  if (part.type === 'call') return textTokens(part.name, format) + sampledTokens(part.argsText, format);
  if (part.type === 'result') return turnTokens(part.content, format);
  return 'text' in part ? sampledTokens(part.text, format) : 0;
}

/** About how many tokens the parts of a turn take. Images and files are not counted. */
export const turnTokens = (parts: readonly Part[], format?: WireFormat): number =>
  parts.reduce((sum, part) => sum + partTokens(part, format), 0);
