import { DEFAULT_MODEL, openai } from '../openai/vendor';
import { suitsModel, writeRequest } from './write-request';
import type { BasicFormat } from '../wire-format';
import { ownsTool, readDeclared } from './read-tools';

export const basics: BasicFormat = {
  id: 'chat',
  name: 'Chat Completions',
  vendor: openai,
  colour: '#0d9488',
  defaultModel: DEFAULT_MODEL,
  callIdPrefix: 'call_',
  argumentsAs: 'string',
  traits: {
    tool: 'Nested under `function`.',
    output: 'Goes in `response_format`, nested under `json_schema`.',
    signal: 'The signal is `finish_reason`, and the calls are in `tool_calls`.',
    args: '`arguments` is a JSON string: parse it. The result will name its `id`.',
    result: 'One `tool` message for each result.',
    error: 'There is no error flag: the text has to say so.',
    stream: 'Unnamed chunks. Fragments of a call share an `index`, and `[DONE]` ends the stream.',
    reasoning: 'Reasoning is not returned, so there is nothing to send back.',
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
