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
    case 'file':
      return `[${part.kind} ${fingerprint((part.data ?? part.plainText ?? part.url ?? part.fileId ?? '').slice(-1000))}]`;
    case 'opaque':
      return `[${part.label}]`;
  }
}

/** What parts hold, as one text that is the same in every format. */
export const partsText = (parts: readonly Part[]): string => parts.map(partText).join('\n');
