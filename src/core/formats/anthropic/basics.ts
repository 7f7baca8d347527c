import type { BasicFormat } from '../wire-format';
import { PATH_PATTERN } from './clouds';
import { ownsTool, readDeclared } from './read-tools';
import { DEFAULT_MODEL, vendor } from './vendor';
import { writeRequest } from './write-request';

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
    output: 'The schema goes in `output_config.format`. It has no name, and is always enforced.',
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
