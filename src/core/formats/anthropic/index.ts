import { sse } from '../framing/sse';
import type { WireFormat } from '../wire-format';
import { readRequest, requestEvidence } from './read-request';
import { adoptReply, ownTurn, readReply, writeReply, writeResults } from './reply';
import { Assembler, ownsEvent, writeStream } from './stream';
import { basics } from './basics';

export const anthropic: WireFormat = {
  ...basics,
  request: { ...basics.request, evidence: requestEvidence, read: readRequest },
  reply: { adopt: adoptReply, read: readReply, write: writeReply, ownTurn, writeResults },
  stream: { framing: sse({ isNamed: true }), ownsEvent, assemble: (hooks) => new Assembler(hooks), write: writeStream },
  loadRules: async () => (await import('./rules')).rules,
  loadCode: async () => (await import('./code')).code,
};
