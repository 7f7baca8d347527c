import { Readable } from 'node:stream';
import Anthropic from '@anthropic-ai/sdk';
import { BedrockRuntimeClient, ConverseCommand, ConverseStreamCommand } from '@aws-sdk/client-bedrock-runtime';
import { GoogleGenAI } from '@google/genai';
import { getResponse } from 'msw';
import OpenAI from 'openai';
import { mockHandlers } from '../../src/mock/handlers';
import { respond } from '../../src/mock/respond';
import { validate } from './core';

// Every client has made-up credentials, and its requests go to the mock without leaving the process.

const BASE = 'http://localhost/mock';
const handlers = mockHandlers(BASE, (request) => respond(request, validate), 0);

export const mockFetch = (url, init) => getResponse(handlers, new Request(url, init));

const options = { apiKey: 'unused', fetch: mockFetch };
const openai = (id, scenario) => new OpenAI({ ...options, baseURL: `${BASE}/${scenario}/${id}/v1` });
const anthropic = (scenario) => new Anthropic({ ...options, baseURL: `${BASE}/${scenario}/anthropic` });

/** It has no option for `fetch`, so a test must put `mockFetch` in place of the global one. */
const google = (scenario) =>
  new GoogleGenAI({ apiKey: 'unused', vertexai: false, httpOptions: { baseUrl: `${BASE}/${scenario}/gemini` } }).models;

const googleArguments = ({ contents, generationConfig, ...config }, model) => ({
  model,
  contents,
  config: { ...config, ...generationConfig },
});

const aws = (scenario) =>
  new BedrockRuntimeClient({
    region: 'us-east-1',
    defaultsMode: 'standard',
    endpoint: `${BASE}/${scenario}/bedrock`,
    credentials: { accessKeyId: 'unused', secretAccessKey: 'unused' },
    authSchemePreference: ['sigv4'],
    requestHandler: {
      async handle({ path, method, headers, body }) {
        const answer = await mockFetch(new URL(path, BASE), { method, headers, body });
        return {
          response: {
            statusCode: answer.status,
            headers: Object.fromEntries(answer.headers),
            body: Readable.fromWeb(answer.body),
          },
        };
      },
    },
  });

// Google's and AWS's SDKs yield a stream's events and leave the joining to the caller.

async function joinChunks(chunks) {
  const candidate = { content: { role: 'model', parts: [] } };
  for await (const { candidates } of chunks) {
    candidate.content.parts.push(...(candidates[0].content?.parts ?? []));
    candidate.finishReason = candidates[0].finishReason;
  }
  if (!candidate.finishReason) throw new Error('The stream ended early.');
  return { candidates: [candidate] };
}

async function joinEvents({ stream }) {
  const blocks = [];
  let stopReason;
  for await (const { contentBlockStart, contentBlockDelta, messageStop } of stream) {
    stopReason ??= messageStop?.stopReason;
    const { contentBlockIndex: index, start, delta = {} } = contentBlockStart ?? contentBlockDelta ?? {};
    if (index === undefined) continue;
    blocks[index] ??= { ...start, joined: '' };
    blocks[index].joined += delta.text ?? delta.toolUse?.input ?? '';
  }
  if (!stopReason) throw new Error('The stream ended early.');
  const content = blocks.map(({ toolUse, joined }) =>
    toolUse ? { toolUse: { ...toolUse, input: JSON.parse(joined || '{}') } } : { text: joined },
  );
  return { stopReason, output: { message: { role: 'assistant', content } } };
}

/** Each format's loop in the official SDK's own terms, using none of our codecs. */
export const SDKS = {
  chat: {
    create: (scenario, body) => openai('chat', scenario).chat.completions.create(body),
    stream: (scenario, body) => openai('chat', scenario).chat.completions.stream(body).finalChatCompletion(),
    calls: ({ choices }) =>
      (choices[0].message.tool_calls ?? []).map(({ id, function: f }) => ({
        id,
        name: f.name,
        args: JSON.parse(f.arguments),
      })),
    signal: ({ choices }) => choices[0].finish_reason,
    text: ({ choices }) => choices[0].message.content ?? '',
    append: (body, reply, results) =>
      body.messages.push(
        reply.choices[0].message,
        ...results.map(([id, content]) => ({ role: 'tool', tool_call_id: id, content })),
      ),
  },
  responses: {
    create: (scenario, body) => openai('responses', scenario).responses.create(body),
    stream: (scenario, body) => openai('responses', scenario).responses.stream(body).finalResponse(),
    calls: ({ output }) =>
      output
        .filter(({ type }) => type === 'function_call')
        .map((item) => ({ id: item.call_id, name: item.name, args: JSON.parse(item.arguments) })),
    signal: ({ status }) => status,
    text: ({ output }) => output.flatMap(({ content = [] }) => content.map(({ text }) => text)).join(''),
    append: (body, reply, results) =>
      body.input.push(
        // The stream helper adds this key, and the API refuses it.
        ...reply.output.map((item) => ({ ...item, parsed_arguments: undefined })),
        ...results.map(([id, output]) => ({ type: 'function_call_output', call_id: id, output })),
      ),
  },
  anthropic: {
    create: (scenario, body) => anthropic(scenario).messages.create(body),
    stream: (scenario, body) => anthropic(scenario).messages.stream(body).finalMessage(),
    calls: ({ content }) =>
      content.filter(({ type }) => type === 'tool_use').map(({ id, name, input }) => ({ id, name, args: input })),
    signal: (reply) => reply.stop_reason,
    text: ({ content }) => content.map(({ text = '' }) => text).join(''),
    append: (body, { content }, results) =>
      body.messages.push(
        { role: 'assistant', content },
        {
          role: 'user',
          content: results.map(([id, text]) => ({ type: 'tool_result', tool_use_id: id, content: text })),
        },
      ),
  },
  gemini: {
    create: (scenario, body, model) => google(scenario).generateContent(googleArguments(body, model)),
    stream: (scenario, body, model) =>
      google(scenario).generateContentStream(googleArguments(body, model)).then(joinChunks),
    calls: ({ candidates }) => candidates[0].content.parts.flatMap(({ functionCall }) => functionCall ?? []),
    signal: ({ candidates }) => candidates[0].finishReason,
    text: ({ candidates }) =>
      candidates[0].content.parts.map(({ text = '', thought }) => (thought ? '' : text)).join(''),
    append: (body, { candidates }, results) =>
      body.contents.push(candidates[0].content, {
        role: 'user',
        parts: results.map(([id, output, name]) => ({ functionResponse: { id, name, response: { output } } })),
      }),
  },
  bedrock: {
    create: (scenario, body, modelId) => aws(scenario).send(new ConverseCommand({ ...body, modelId })),
    stream: (scenario, body, modelId) =>
      aws(scenario)
        .send(new ConverseStreamCommand({ ...body, modelId }))
        .then(joinEvents),
    calls: ({ output }) =>
      output.message.content.flatMap(({ toolUse: use }) =>
        use ? { id: use.toolUseId, name: use.name, args: use.input } : [],
      ),
    signal: ({ stopReason }) => stopReason,
    text: ({ output }) => output.message.content.map(({ text = '' }) => text).join(''),
    append: (body, { output }, results) =>
      body.messages.push(output.message, {
        role: 'user',
        content: results.map(([toolUseId, text]) => ({ toolResult: { toolUseId, content: [{ text }] } })),
      }),
  },
};
