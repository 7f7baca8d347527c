import { DEFAULT_MODEL, openai } from '../openai/vendor';
import type { BasicFormat } from '../wire-format';
import { ownsTool, readDeclared } from './read-tools';
import { writeRequest } from './write-request';

export const basics: BasicFormat = {
  id: 'responses',
  name: 'Responses',
  vendor: openai,
  colour: '#7462e0',
  defaultModel: DEFAULT_MODEL,
  callIdPrefix: 'call_',
  argumentsAs: 'string',
  traits: {
    tool: 'The tool is flat, with no `function` wrapper.',
    output: 'The schema goes in `text.format`, with no wrapper.',
  },
  request: {
    places: {
      history: 'input',
      prompts: ['instructions'],
      tools: ['tools'],
      toolChoice: ['tool_choice'],
      output: ['text'],
    },
    pathPattern: /\/responses$/,
    pathFor: () => '/responses',
    ownsTool,
    readDeclared,
    write: writeRequest,
  },
};
