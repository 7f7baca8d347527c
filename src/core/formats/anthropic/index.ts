import type { WireFormat } from '../wire-format';
import { ownsTool, readRequest, requestEvidence } from './read-request';
import { adoptReply, assistantTurn, readReply, writeReply, writeResults } from './reply';
import { Assembler, ownsEvent, writeStream } from './stream';
import { DEFAULT_MODEL, vendor } from './vendor';
import { writeRequest } from './write-request';

export const anthropic: WireFormat = {
  id: 'anthropic',
  name: 'Messages',
  vendor,
  endpoint: '/messages',
  defaultModel: DEFAULT_MODEL,
  callIdPrefix: 'toolu_',
  historyKey: 'messages',
  outputKey: 'output_config',
  promptKeys: ['system'],
  argumentsAs: 'object',
  traits: {
    tool: 'The schema is called `input_schema`. Optional keys stay optional.',
    output: 'Goes in `output_config.format`. It has no name, and is always enforced.',
    signal: 'The signal is `stop_reason`, and a call is a `tool_use` block.',
    args: '`input` is already an object. The result will name its `id`.',
    result: 'All results go in one `user` message, before any text.',
    error: 'A failure is flagged with `is_error`.',
    stream: 'Named events for each block. `partial_json` is parsed when its block stops.',
    reasoning: 'The `thinking` block goes back exactly as it came, `signature` included.',
  },
  ownsTool,
  requestEvidence,
  readRequest,
  writeRequest,
  adoptReply,
  readReply,
  writeReply,
  assistantTurn,
  writeResults,
  ownsEvent,
  assemble: (hooks) => new Assembler(hooks),
  writeStream,
  loadCode: async () => (await import('./code')).code,
};
