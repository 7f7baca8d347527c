import { sse } from '../framing/sse';
import type { WireFormat } from '../wire-format';
import { CHOICE_AT, PATH_PATTERN, readRequest, requestEvidence } from './read-request';
import { ownsTool, readToolEntry } from './read-tools';
import { adoptReply, isResponse, ownTurn, readReply, writeReply, writeResults } from './reply';
import { Assembler, isWholeReply, writeStream } from './stream';
import { DEFAULT_MODEL, vendor } from './vendor';
import { DECLARATIONS_AT, writeRequest } from './write-request';

export const gemini: WireFormat = {
  id: 'gemini',
  name: 'Gemini',
  colour: '#2f7de1',
  vendor,
  defaultModel: DEFAULT_MODEL,
  callIdPrefix: 'call_',
  pairsByName: true,
  argumentsAs: 'object',
  olderDialect: 'Use the older `parameters`',
  traits: {
    tool: 'The tool is listed under `functionDeclarations`. There is no `strict` on a tool.',
    output: 'The schema goes in `generationConfig`, beside a JSON media type. It has no name.',
    signal: 'There is no signal for tools: `finishReason` is `STOP`, so look for a `functionCall` part.',
    args: '`args` is already an object. The result will give its `name`, and its `id` if it has one.',
    result: 'All results go in one `user` turn, in the order of the calls. A `response` is an object.',
    error: 'A failure is a `response` with the key `error`.',
    stream: 'Each chunk looks like a reply, and a call comes whole. The last chunk has a `finishReason`.',
    reasoning: 'The `thoughtSignature` goes back on the part that it came on.',
  },
  request: {
    places: {
      history: 'contents',
      prompts: ['systemInstruction', 'system_instruction'],
      tools: DECLARATIONS_AT,
      toolChoice: CHOICE_AT,
      output: ['generationConfig'],
    },
    pathPattern: PATH_PATTERN,
    pathFor: ({ model = DEFAULT_MODEL, stream }) =>
      `/models/${encodeURIComponent(model)}:${stream ? 'streamGenerateContent?alt=sse' : 'generateContent'}`,
    ownsTool,
    readToolEntry,
    evidence: requestEvidence,
    read: readRequest,
    readDeclared: readRequest,
    write: writeRequest,
  },
  reply: { adopt: adoptReply, read: readReply, write: writeReply, ownTurn, writeResults },
  stream: {
    framing: sse(),
    ownsEvent: isResponse,
    isWholeReply,
    assemble: (hooks) => new Assembler(hooks),
    write: writeStream,
  },
  loadRules: async () => (await import('./rules')).rules,
  loadCode: async () => (await import('./code')).code,
};
