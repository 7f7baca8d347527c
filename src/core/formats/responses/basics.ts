import { DEFAULT_MODEL, openai } from '../openai/vendor';
import { writeRequest } from './write-request';
import type { BasicFormat } from '../wire-format';
import { ownsTool, readDeclared } from './read-tools';

export const basics: BasicFormat = {
  id: 'responses',
  name: 'Responses',
  vendor: openai,
  colour: '#7462e0',
  defaultModel: DEFAULT_MODEL,
  callIdPrefix: 'call_',
  argumentsAs: 'string',
  traits: {
    tool: 'Flat: no `function` wrapper.',
    output: 'Goes in `text.format`, flat.',
    signal: 'There is no signal for tools: look for a `function_call` item in `output`.',
    args: '`arguments` is a JSON string. The result will name its `call_id`, not its `id`.',
    result: 'Calls and results are items of their own. Every output item goes back.',
    error: 'There is no error flag: the text has to say so.',
    stream: 'Named events. Fragments carry no `call_id`, and `response.completed` ends the stream.',
    reasoning: 'The `reasoning` item goes back before the calls that it led to.',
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
