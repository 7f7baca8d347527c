import { expect, it } from 'vitest';
import { decode } from '../../src/core';
import { formatById } from '../support/formats';

const BEDROCK = 'https://bedrock-runtime.us-east-1.amazonaws.com/model';
const VERTEX = 'https://us-east5-aiplatform.googleapis.com/v1/projects/p/locations/us-east5/publishers';
const curl = (url, rest) =>
  `curl '${url}' -d '${JSON.stringify({ max_tokens: 9, messages: [{ role: 'user', content: 'hi' }], ...rest })}'`;

it.each([
  `${BEDROCK}/us.anthropic.claude-sonnet-5-5/invoke`,
  `${BEDROCK}/anthropic.claude-sonnet-5-5-v1%3A0/invoke-with-response-stream`,
  `${VERTEX}/anthropic/models/claude-sonnet-5-5:rawPredict`,
  `${VERTEX}/anthropic/models/claude-sonnet-5-5@20261001:streamRawPredict`,
])('reads a request to %s as Messages, for the model in its address', async (url) => {
  expect(await decode(curl(url))).toMatchObject({ items: [{ kind: 'request', format: 'anthropic' }], problems: [] });
  expect((await decode(curl(url, { temperature: 0 }))).problems).toMatchObject([
    { id: 'anthropic/sampling', severity: 'error' },
  ]);
});

it.each([`${BEDROCK}/openai.gpt-oss-120b-1:0/invoke`, `${VERTEX}/mistralai/models/mistral-large:rawPredict`])(
  "does not claim another maker's model at %s",
  (url) => expect(url).not.toMatch(formatById.anthropic.request.pathPattern),
);

it('reads the events that Bedrock streams in base64', async () => {
  const body = { type: 'message', content: [{ type: 'text', text: 'Hello' }], stop_reason: 'end_turn' };
  const lines = formatById.anthropic.stream
    .write(body)
    .map((event) => JSON.stringify({ chunk: { bytes: btoa(JSON.stringify(event)) } }));
  expect(await decode(lines.join('\n'))).toMatchObject({
    items: [{ format: 'anthropic', text: 'Hello' }],
    problems: [],
  });
});
