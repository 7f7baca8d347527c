import { PATH_PATTERN } from './clouds';
import { DEFAULT_MODEL, vendor } from './vendor';
import { writeRequest } from './write-request';
import type { BasicFormat } from '../wire-format';
import { ownsTool, readDeclared } from './read-tools';

export const basics: BasicFormat = {
  id: 'anthropic',
  name: 'Messages',
  vendor,
  colour: '#d0602f',
  defaultModel: DEFAULT_MODEL,
  callIdPrefix: 'toolu_',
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
  request: {
    places: {
      history: 'messages',
      prompts: ['system'],
      tools: ['tools'],
      toolChoice: ['tool_choice'],
      output: ['output_config'],
    },
    pathPattern: PATH_PATTERN,
    pathFor: () => '/messages',
    ownsTool,
    readDeclared,
    write: writeRequest,
  },
};
