import { fingerprint } from '../words';
import type { Part } from './conversation';

function partText(part: Part): string {
  switch (part.type) {
    case 'text':
    case 'refusal':
      return part.text;
    case 'reasoning':
      return `[reasoning] ${part.text}`;
    case 'call':
      return `[call ${part.id}] ${part.name} ${part.argsText}`;
    case 'result':
      return `[${part.isError ? 'failed result' : 'result'} ${part.callId}] ${partsText(part.content)}`;
    case 'image':
      return `[image ${fingerprint(part.url.slice(-1000))}]`;
    default:
      return `[${'label' in part ? part.label : 'file'}]`;
  }
}

/** What parts hold, as one text that is the same in every format. */
export const partsText = (parts: readonly Part[]): string => parts.map(partText).join('\n');
