import { DEFAULT_MODEL, openai } from '../openai/vendor';
import type { BasicFormat } from '../wire-format';
import { ownsTool, readDeclared } from './read-tools';
import { suitsModel, writeRequest } from './write-request';

export const basics: BasicFormat = {
  id: 'chat',
  name: 'Chat Completions',
  vendor: openai,
  colour: '#0d9488',
  defaultModel: DEFAULT_MODEL,
  callIdPrefix: 'call_',
  argumentsAs: 'string',
  traits: {
    tool: 'The tool is nested under `function`.',
    output: 'The schema goes in `response_format`, nested under `json_schema`.',
  },
  request: {
    places: {
      history: 'messages',
      prompts: [],
      tools: ['tools'],
      toolChoice: ['tool_choice'],
      output: ['response_format'],
    },
    pathPattern: /\/chat\/completions$/,
    pathFor: () => '/chat/completions',
    ownsTool,
    readDeclared,
    write: writeRequest,
    suitsModel,
  },
};
