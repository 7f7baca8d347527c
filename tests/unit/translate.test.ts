import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { decode, translate } from '../../src/core';
import { requestAsCode } from '../../src/core/export/request-code';
import { formatById, FORMATS } from '../support/formats';
import { typeErrors } from '../support/type-check';

const sample = (name) => JSON.parse(readFileSync(`tests/fixtures/translate/${name}.json`, 'utf8'));

async function to(id, source, model) {
  const { body, losses } = await translate(JSON.stringify(source), { to: id, model });
  const { problems } = await decode(JSON.stringify(body));
  const errors = problems.filter(({ severity }) => severity === 'error').map(({ message }) => message);
  const others = losses.filter(({ path }) => path[0] !== 'model');
  return {
    body,
    errors,
    lost: others.map(({ path }) => path.join('.')),
    said: others.map(({ message }) => message).join(' '),
  };
}

const text = (words) => ({ type: 'text', text: words });
const user = (content) => ({ role: 'user', content });
const claude = (rest) => ({
  model: 'claude-sonnet-4-6',
  max_tokens: 9000,
  messages: [user('Hi')],
  system: 'Be brief.',
  ...rest,
});
const gpt = (rest) => ({ model: 'gpt-4.1', messages: [user('Hi')], ...rest });
const TOOL = { name: 'f', input_schema: { type: 'object', properties: {} } };

describe('files', () => {
  const file_data = 'data:application/pdf;base64,AAAA';

  it('carries a PDF to both OpenAI formats, and back', async () => {
    const chat = await to('chat', sample('pdf'));
    expect(chat.body.messages).toEqual([
      user([{ type: 'file', file: { filename: 'document.pdf', file_data } }, text('x')]),
    ]);
    const responses = await to('responses', chat.body);
    expect(responses.body.input[0].content[0]).toEqual({ type: 'input_file', filename: 'document.pdf', file_data });
    const back = await to('anthropic', responses.body);
    expect(back.body.messages[0].content[0]).toMatchObject(sample('pdf').messages[0].content[0]);
    expect([chat.lost, responses.lost]).toEqual([[], []]);
  });

  it("keeps an image's bytes, and says that its detail is lost", async () => {
    const image = { type: 'image_url', image_url: { url: 'data:image/png;base64,QUJD', detail: 'low' } };
    const { body, lost } = await to('anthropic', gpt({ messages: [user([image])] }));
    expect(body.messages[0].content).toEqual([
      { type: 'image', source: { type: 'base64', media_type: 'image/png', data: 'QUJD' } },
    ]);
    expect(lost).toEqual(['messages.0.content.0.image_url.detail']);
  });

  it('takes a media type from the address where the target needs one', async () => {
    const fileUri = 'https://example.com/chart.png?v=1.2';
    const { body } = await to(
      'gemini',
      gpt({ messages: [user([{ type: 'image_url', image_url: { url: fileUri } }])] }),
    );
    expect(body.contents[0].parts).toEqual([{ fileData: { mimeType: 'image/png', fileUri } }]);
  });

  it('keeps the turn of a file that cannot be carried', async () => {
    const upload = { type: 'document', source: { type: 'file', file_id: 'file_1' } };
    const { body, lost, said } = await to('responses', claude({ messages: [user([upload])] }));
    expect(body.input[1]).toMatchObject({ role: 'user', content: [{ text: expect.stringContaining('left out') }] });
    expect([lost, said]).toEqual([['messages.0.content.0'], expect.stringContaining('uploaded to Anthropic')]);
  });
});

describe('turns', () => {
  const pieces = [text('shipped'), text('by DHL')];
  const messages = [
    user('Where?'),
    { role: 'assistant', content: [...pieces, { type: 'tool_use', id: 't', name: 'f', input: {} }] },
    user([{ type: 'tool_result', tool_use_id: 't', content: pieces }]),
  ];

  it.each(['chat', 'responses'])('keeps texts apart in %s', async (id) => {
    const { body, errors, lost } = await to(id, claude({ messages, tools: [TOOL] }));
    expect(JSON.stringify(body).match(/"shipped"|"by DHL"/g)).toHaveLength(4);
    expect([errors, lost]).toEqual([[], []]);
  });

  it('keeps `developer` where there is one, and says so where there is not', async () => {
    const request = gpt({ messages: [{ role: 'developer', content: 'Be brief.' }, user('Hi')] });
    expect((await to('responses', request)).body.input[0]).toEqual({ role: 'developer', content: 'Be brief.' });
    expect(await to('anthropic', request)).toMatchObject({
      body: { system: 'Be brief.' },
      lost: ['messages.0.content'],
    });
  });

  it('lists a cache mark, and reasoning that the target cannot take', async () => {
    const thought = {
      role: 'assistant',
      content: [{ type: 'thinking', thinking: 'Hm.', signature: 's' }, text('Yes.')],
    };
    const marked = user([{ ...text('Hi'), cache_control: { type: 'ephemeral' } }]);
    const { lost } = await to('chat', claude({ messages: [marked, thought, user('And?')] }));
    expect(lost).toEqual(['messages.0.content.0.cache_control', 'messages.1.content.0']);
  });

  it("gives Claude's signed reasoning back to it from a gateway", async () => {
    const reasoning_details = [{ type: 'reasoning.text', format: 'anthropic-claude-v1', text: 'Hm.', signature: 's' }];
    const { body } = await to(
      'anthropic',
      gpt({ messages: [user('Hi'), { role: 'assistant', content: 'Yes.', reasoning_details }, user('And?')] }),
    );
    expect(body.messages[1].content[0]).toEqual({ type: 'thinking', thinking: 'Hm.', signature: 's' });
  });

  it('keeps native fields and parts in their own format when only the model changes', async () => {
    const search = { type: 'server_tool_use', id: 'srvtoolu_1', name: 'web_search', input: { query: 'q' } };
    const marked = { ...text('Hi'), cache_control: { type: 'ephemeral' } };
    const request = claude({
      messages: [user([marked]), { role: 'assistant', content: [search] }],
      inference_geo: 'us',
    });
    expect(await to('anthropic', request, 'claude-opus-5')).toMatchObject({
      body: { ...request, model: 'claude-opus-5' },
      lost: [],
    });
  });
});

describe('settings', () => {
  it('carries what the target has, and lists the rest', async () => {
    const request = gpt({ temperature: 0.2, stop: 'END', seed: 7, metadata: { a: 'b' }, logit_bias: { 1: 2 } });
    expect(await to('responses', request)).toMatchObject({
      body: { model: 'gpt-4.1', temperature: 0.2, metadata: { a: 'b' } },
      lost: ['stop', 'seed', 'logit_bias'],
    });
    expect(await to('anthropic', request)).toMatchObject({
      body: { stop_sequences: ['END'] },
      lost: ['temperature', 'seed', 'metadata', 'logit_bias'],
    });
  });

  it('drops or changes what the chosen model refuses', async () => {
    const request = claude({ temperature: 0.2, stop_sequences: ['END'] });
    expect(await to('chat', request, 'gpt-4.1')).toMatchObject({ body: { temperature: 0.2, stop: ['END'] }, lost: [] });
    expect(await to('chat', request, 'gpt-6-luna')).toMatchObject({
      body: { temperature: 0.2, reasoning_effort: 'none' },
      lost: ['stop_sequences'],
      errors: [],
    });
    expect(await to('chat', request, 'gpt-6-astra')).toMatchObject({ lost: ['temperature'], errors: [] });
  });

  it('carries the effort, but turns it off where function tools need that', async () => {
    const request = claude({ output_config: { effort: 'high' }, tools: [TOOL] });
    expect(await to('responses', request)).toMatchObject({ body: { reasoning: { effort: 'high' } }, lost: [] });
    expect(await to('chat', request)).toMatchObject({
      body: { reasoning_effort: 'none' },
      lost: ['output_config.effort'],
      errors: [],
    });
  });

  it('lets a model choose that takes no forced tool', async () => {
    const request = { ...sample('custom-tool'), tool_choice: 'required' };
    expect(await to('anthropic', request, 'claude-opus-5-5')).toMatchObject({
      body: { tool_choice: { type: 'auto' } },
      lost: expect.arrayContaining(['tool_choice']),
      errors: [],
    });
  });

  it('takes another model where the own one cannot call tools in the target', async () =>
    expect(await to('chat', { ...sample('allowed-tools'), model: 'gpt-6-astra' })).toMatchObject({
      body: { model: 'gpt-6-luna' },
      errors: [],
    }));
});

describe('tools', () => {
  it('carries `allowed_tools`', async () => {
    const allowed_tools = { mode: 'required', tools: [{ type: 'function', function: { name: 'f' } }] };
    expect((await to('chat', sample('allowed-tools'))).body.tool_choice).toEqual({
      type: 'allowed_tools',
      allowed_tools,
    });
    expect((await to('anthropic', sample('allowed-tools'))).body.tool_choice).toEqual({ type: 'tool', name: 'f' });
  });

  it('carries a custom tool and the choice of it', async () => {
    const custom = { type: 'custom', custom: { name: 'sql' } };
    expect(await to('chat', sample('custom-tool'))).toMatchObject({
      body: { tools: [custom, {}], tool_choice: custom },
      lost: [],
      errors: [],
    });
    const { body, errors } = await to('anthropic', sample('custom-tool'));
    expect([body.tools[0].input_schema.required, body.tool_choice.name, errors]).toEqual([['input'], 'sql', []]);
  });

  it.each(['chat', 'anthropic'])('drops the choice of a built-in tool together with the tool, in %s', async (id) => {
    const { body, lost, errors } = await to(id, sample('mcp-choice'));
    expect([body.tool_choice, lost, errors]).toEqual([undefined, ['tools.1', 'tool_choice'], []]);
  });
});

describe('replies', () => {
  it('keeps the text and the cached tokens, and lists citations', async () =>
    expect(await to('chat', sample('citations'))).toMatchObject({
      body: {
        choices: [{ message: { content: 'x' } }],
        usage: { prompt_tokens: 100, prompt_tokens_details: { cached_tokens: 90 } },
      },
      lost: ['content.0.citations'],
    }));

  it('keeps the call, and lists its namespace', async () =>
    expect(await to('anthropic', sample('namespace'))).toMatchObject({
      body: { stop_reason: 'tool_use', content: [{ type: 'tool_use', id: 'call_1', name: 'get', input: {} }] },
      lost: ['output.0.namespace'],
    }));

  it("lists a call's signature and lost reasoning", async () => {
    const call = {
      id: 'c',
      type: 'function',
      function: { name: 'f', arguments: '{}' },
      extra_content: { google: { thought_signature: 's' } },
    };
    const message = { role: 'assistant', reasoning_content: 'Hm.', tool_calls: [call] };
    const { lost } = await to('responses', { choices: [{ finish_reason: 'tool_calls', message }] });
    expect(lost).toEqual(['choices.0.message.reasoning_content', 'choices.0.message.tool_calls.0.extra_content']);
  });

  it('never writes a paused reply as a finished one', async () =>
    expect(await to('chat', { ...sample('citations'), stop_reason: 'pause_turn' })).toMatchObject({
      body: { choices: [{ finish_reason: 'length' }] },
      lost: expect.arrayContaining(['stop_reason']),
    }));

  it('makes paragraphs of separate texts, but not of one sentence', async () => {
    const content = ['shipped', 'by DHL', ', in ', 'May'].map(text);
    expect((await to('chat', { ...sample('citations'), content })).body.choices[0].message.content).toBe(
      'shipped\n\nby DHL, in May',
    );
  });
});

it('rejects a text with nothing to translate, and a format that does not exist', async () => {
  await expect(translate('hello', { to: 'chat' })).rejects.toThrow('nothing here to translate');
  await expect(translate(JSON.stringify(gpt()), { to: 'cohere' })).rejects.toThrow('no format named "cohere"');
});

it('writes a translation as an SDK call that type-checks, and as curl that decodes to it', async () => {
  const sources = {};
  for (const { id } of FORMATS) {
    const request = await translate(JSON.stringify(sample('pdf')), { to: id });
    sources[id] = await requestAsCode('typescript', formatById[id], request);
    const again = await translate(await requestAsCode('curl', formatById[id], request), { to: id });
    expect(again.body).toEqual(request.body);
  }
  expect(typeErrors(sources)).toEqual([]);
});

it('gives the reason why thinking is lost, and claims nothing about an API that it does not know', async () => {
  const tools = [
    { name: 'find', input_schema: { type: 'object' } },
    { type: 'web_search_20250305', name: 'web_search' },
  ];
  const { said } = await to(
    'chat',
    claude({ tools, thinking: { type: 'enabled', budget_tokens: 2000 } }),
    'gpt-6-luna',
  );
  expect(said).toContain('Toolwire cannot carry the tool `web_search` over to Chat Completions.');
  expect(said).not.toContain('cannot carry `thinking`');
});
