import { Readable } from 'node:stream';
import Anthropic from '@anthropic-ai/sdk';
import { BedrockRuntimeClient, ConverseStreamCommand } from '@aws-sdk/client-bedrock-runtime';
import { GoogleGenAI } from '@google/genai';
import OpenAI from 'openai';

const ENDPOINT = 'http://localhost/unused';
const messages = [{ role: 'user', content: 'go' }];
const schema = { type: 'object', properties: {} };

/** Follows a path such as `$.rows[0].id`, and adds the piece there. */
function addPartialArg(args, { jsonPath, stringValue, numberValue, boolValue }) {
  const steps = jsonPath.match(/\w+/g);
  let holder = args;
  for (let depth = 0; depth < steps.length - 1; depth++) {
    holder[steps[depth]] ??= /^\d/.test(steps[depth + 1]) ? [] : {};
    holder = holder[steps[depth]];
  }
  holder[steps.at(-1)] = numberValue ?? boolValue ?? (holder[steps.at(-1)] ?? '') + stringValue;
}

/** Each reads one reply from `fetch`, with made-up credentials, and gives the arguments of its call. */
export const SDKS = {
  async chat(fetch) {
    const stream = new OpenAI({ apiKey: 'unused', fetch }).chat.completions.stream({
      model: 'm',
      messages,
      tools: [{ type: 'function', function: { name: 'save', parameters: schema } }],
    });
    return JSON.parse((await stream.finalChatCompletion()).choices[0].message.tool_calls[0].function.arguments);
  },
  async responses(fetch) {
    const stream = new OpenAI({ apiKey: 'unused', fetch }).responses.stream({
      model: 'm',
      input: 'go',
      tools: [{ type: 'function', name: 'save', parameters: schema, strict: false }],
    });
    return JSON.parse((await stream.finalResponse()).output[0].arguments);
  },
  async anthropic(fetch, listener) {
    const stream = new Anthropic({ apiKey: 'unused', fetch }).messages.stream({
      model: 'm',
      max_tokens: 9,
      messages,
      tools: [{ name: 'save', input_schema: schema }],
    });
    if (listener) stream.on('inputJson', listener);
    return (await stream.finalMessage()).content[0].input;
  },
  // Google's and AWS's SDKs yield the events and leave the joining to the caller.
  async gemini(fetch) {
    // This SDK has no option for `fetch`.
    const original = globalThis.fetch;
    globalThis.fetch = fetch;
    const chunks = await new GoogleGenAI({
      apiKey: 'unused',
      vertexai: false,
      httpOptions: { baseUrl: ENDPOINT },
    }).models
      .generateContentStream({ model: 'm', contents: 'go' })
      .finally(() => (globalThis.fetch = original));
    const args = {};
    for await (const { candidates } of chunks)
      for (const piece of candidates[0].content.parts[0].functionCall.partialArgs ?? []) addPartialArg(args, piece);
    return args;
  },
  async bedrock(fetch) {
    const client = new BedrockRuntimeClient({
      region: 'us-east-1',
      defaultsMode: 'standard',
      endpoint: ENDPOINT,
      credentials: { accessKeyId: 'unused', secretAccessKey: 'unused' },
      authSchemePreference: ['sigv4'],
      requestHandler: {
        async handle() {
          const { headers, body } = await fetch();
          return { response: { statusCode: 200, headers: Object.fromEntries(headers), body: Readable.fromWeb(body) } };
        },
      },
    });
    const { stream } = await client.send(new ConverseStreamCommand({ modelId: 'm' }));
    let input = '';
    for await (const { contentBlockDelta } of stream) input += contentBlockDelta?.delta.toolUse.input ?? '';
    return JSON.parse(input);
  },
};
