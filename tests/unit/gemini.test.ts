import { describe, expect, it } from 'vitest';
import { decode, translate } from '../../src/core';
import { loadFormat } from '../../src/core/formats';
import { olderSchema } from '../../src/core/formats/gemini/older-schema';
import { readTools } from '../../src/core/readers/tools/read-tools';
import { loopFor, runLane } from '../support/core';

const json = JSON.stringify;
const URL = 'https://generativelanguage.googleapis.com/v1beta/models/gemini-3.8-flash:generateContent';
const user = { role: 'user', parts: [{ text: 'Hi' }] };
const model = (...parts) => ({ role: 'model', parts });
const call = (name, rest) => ({ functionCall: { name, args: { n: 1 } }, ...rest });
const result = (name, response = { output: 'ok' }) => ({ functionResponse: { name, response } });
const chunk = (parts, finishReason) => ({ candidates: [{ content: model(...parts), finishReason }], responseId: 'r' });
const sse = (chunks) => chunks.map((each) => `data: ${json(each)}\r\n\r\n`).join('');
const idsIn = async (paste) => (await decode(paste)).problems.map(({ id, severity }) => `${id} ${severity}`);

describe('a reply', () => {
  const CALLS = [{ id: '', name: 'f', args: { n: 1 } }];
  const chunks = [chunk([{ text: 'One ' }]), chunk([{ text: 'moment.' }, call('f')]), chunk([{ text: '' }], 'STOP')];

  it.each([
    ['whole', json(chunk([{ text: 'Hm', thought: true }, { text: 'One moment.' }, call('f')], 'STOP'))],
    ['as events', sse(chunks)],
    ['as a JSON array', json(chunks, null, 2)],
    [
      'in snake case',
      json({
        candidates: [
          {
            content: model(
              { text: 'One moment.', function_call: null },
              { function_call: { name: 'f', args: { n: 1 } } },
            ),
            finish_reason: 'STOP',
          },
        ],
      }),
    ],
    [
      "as Python's repr",
      `GenerateContentResponse(
  automatic_function_calling_history=[],
  candidates=[
    Candidate(
      content=Content(
        parts=[
          Part(
            text="""One moment."""
          ),
          Part(
            function_call=FunctionCall(
              args={
                'n': 1
              },
              name='f'
            ),
            thought_signature=b'\\x12\\xe4\\x01...'
          ),
        ],
        role='model'
      ),
      finish_reason=<FinishReason.STOP: 'STOP'>,
      index=0
    ),
  ],
  sdk_http_response=HttpResponse(
    headers=<dict len=11>
  ),
)`,
    ],
  ])('is read %s', async (_, paste) => {
    const { items, problems } = await decode(paste);
    expect(items).toMatchObject([
      { kind: 'reply', format: 'gemini', calls: CALLS, text: 'One moment.', signal: 'STOP' },
    ]);
    expect(problems.filter(({ severity }) => severity === 'error')).toEqual([]);
  });

  it('is not trusted where Python hid its arguments', async () => {
    const paste =
      "GenerateContentResponse(candidates=[Candidate(content=Content(parts=[Part(function_call=FunctionCall(args=<... Max depth ...>, name=<... Max depth ...>))], role='model'), finish_reason=<FinishReason.STOP: 'STOP'>)])";
    expect((await decode(paste)).problems.map(({ id }) => id)).toContain('text/lost');
  });

  it('is put together from `partialArgs`, and is cut off until its call closes', async () => {
    const piece = (jsonPath, value) =>
      chunk([{ functionCall: { partialArgs: [{ jsonPath, ...value }], willContinue: true } }]);
    const opened = [
      chunk([{ functionCall: { name: 'f', willContinue: true } }]),
      piece('$.rows[0].city', { stringValue: 'Os' }),
      piece('$.rows[0].city', { stringValue: 'lo' }),
      piece('$.rows[1].n', { numberValue: 2 }),
      piece('$.none[]', {}),
    ];
    const whole = await decode(sse([...opened, chunk([{ functionCall: {} }], 'STOP')]));
    expect(whole.items[0].calls[0].args).toEqual({ rows: [{ city: 'Oslo' }, { n: 2 }], none: [] });
    expect((await decode(sse(opened))).items[0].calls[0].args).toBeNull();
  });

  it('is an error where a tool failure came with status 200', async () => {
    const { problems } = await decode(
      json({ candidates: [{ finishReason: 'MALFORMED_FUNCTION_CALL', finishMessage: 'Malformed function call: f(' }] }),
    );
    expect(problems).toMatchObject([
      { severity: 'error', message: expect.stringMatching(/MALFORMED_FUNCTION_CALL.*f\(/) },
    ]);
  });
});

describe('a request', () => {
  const signed = { thoughtSignature: 'c2ln' };
  const history = [
    user,
    model(call('f', signed), call('g')),
    { role: 'user', parts: [result('f'), result('g', { error: 'no' })] },
  ];

  it('pairs calls that have no id by name and order', async () => {
    const { transcript, problems } = await decode(`POST ${URL}\n\n${json({ contents: history })}`);
    expect(transcript.map(({ name, outcome }) => [name, outcome])).toEqual([
      ['f', 'answered'],
      ['g', 'failed'],
    ]);
    expect(problems.filter(({ severity }) => severity === 'error')).toEqual([]);
  });

  it('needs signatures from Gemini 3 on, and only warns where the model is not known', async () => {
    const body = json({ contents: [user, model(call('f')), { role: 'user', parts: [result('f')] }] });
    expect(await idsIn(`POST ${URL}\n\n${body}`)).toEqual(['gemini/signature-missing error']);
    expect(await idsIn(`POST ${URL.replace('3.8', '2.5')}\n\n${body}`)).toEqual([]);
    expect(await idsIn(body)).toEqual(['gemini/signature-missing warning']);
  });

  it("knows the model in Vertex's long name, and takes no variable for one", async () => {
    const contents = [user, model(call('f')), { role: 'user', parts: [result('f')] }];
    const name = 'projects/p/locations/global/publishers/google/models/gemini-3.8-flash';
    expect(await idsIn(json({ model: name, contents }))).toEqual(['gemini/signature-missing error']);
    const url = 'https://${REGION}-aiplatform.googleapis.com/v1/publishers/google/models/${MODEL}:generateContent';
    expect(await idsIn(`curl ${url} -d '${json({ contents: [user], stream: true })}'`)).toEqual([
      'gemini/foreign-setting error',
    ]);
  });

  it('may give its types as numbers', async () => {
    const parameters = { type: 6, properties: { city: { type: 1 } } };
    const paste = json({ contents: [user], tools: [{ functionDeclarations: [{ name: 'f', parameters }] }] });
    expect(await idsIn(paste)).toEqual([]);
    expect((await translate(paste, { to: 'anthropic' })).body.tools[0].input_schema).toEqual({
      type: 'object',
      properties: { city: { type: 'string' } },
    });
  });

  it("is read from an SDK's arguments", async () => {
    const tools = [
      {
        function_declarations: [
          { name: 'f', parameters: { type: 'OBJECT', properties: { n: { type: 'INTEGER', nullable: true } } } },
        ],
      },
    ];
    const { body } = await translate(
      json({ model: 'gemini-2.5-flash', contents: 'Hi', config: { tools, max_output_tokens: 50 } }),
      { to: 'anthropic' },
    );
    expect(body).toMatchObject({
      max_tokens: 50,
      messages: [{ content: 'Hi' }],
      tools: [{ input_schema: { type: 'object', properties: { n: { type: ['integer', 'null'] } } } }],
    });
  });

  it('gets names for its results and the stand-in for a signature when it comes from elsewhere', async () => {
    const tool_calls = [{ id: 'c1', type: 'function', function: { name: 'f', arguments: '{}' } }];
    const messages = [
      { role: 'user', content: 'Hi' },
      { role: 'assistant', tool_calls },
      { role: 'tool', tool_call_id: 'c1', content: 'ok' },
    ];
    const { body, path } = await translate(json({ model: 'gpt-4.1', messages }), { to: 'gemini' });
    expect(path).toBe('/models/gemini-3.8-flash:generateContent');
    expect(body.contents.slice(1).map(({ parts }) => parts)).toEqual([
      [{ functionCall: { id: 'c1', name: 'f', args: {} }, thoughtSignature: 'skip_thought_signature_validator' }],
      [{ functionResponse: { id: 'c1', name: 'f', response: { output: 'ok' } } }],
    ]);
  });
});

describe('the older `parameters`', () => {
  const schema = {
    type: 'object',
    additionalProperties: false,
    properties: {
      to: { $ref: '#/$defs/Place' },
      kind: { const: 'a' },
      n: { type: ['integer', 'null'], exclusiveMinimum: 0 },
    },
    $defs: { Place: { type: 'object', properties: { near: { $ref: '#/$defs/Place' } } } },
  };

  it('say what they can, and describe the rest', () =>
    expect(JSON.parse(json(olderSchema(schema).schema))).toEqual({
      type: 'OBJECT',
      properties: {
        to: { type: 'OBJECT', properties: { near: { type: 'OBJECT' } } },
        kind: { type: 'STRING', enum: ['a'] },
        n: { type: 'INTEGER', nullable: true, description: 'Constraints: {"exclusiveMinimum":0}' },
      },
    }));

  it('are a switch, whose output breaks no rule', async () => {
    const { opening } = await loopFor('gemini', {
      tools: json({ name: 'f', parameters: schema }),
      switches: { olderDialects: ['gemini'] },
    });
    expect(opening.body.tools[0].functionDeclarations[0].parameters.type).toBe('OBJECT');
    expect(await idsIn(json(opening.body))).toEqual([]);
  });

  it('are checked in a pasted list of tools, and read as JSON Schema in Define', async () => {
    const list = json([
      { functionDeclarations: [{ name: 'f', parameters: { type: 'OBJECT', additionalProperties: false } }] },
    ]);
    expect(await idsIn(list)).toEqual(['gemini/older-keyword error']);
    expect((await readTools(list)).tools).toMatchObject([{ name: 'f', parameters: { type: 'object' } }]);
  });
});

it('has the model and the choice to stream in the path', async () => {
  const { steps } = await runLane('gemini', { stream: true, switches: { models: { gemini: 'gemini-4-neon' } } });
  expect(steps[0].request.path).toBe('/models/gemini-4-neon:streamGenerateContent?alt=sse');
  expect((await loadFormat('gemini')).request.read(steps[0].request.body, steps[0].request.path)).toMatchObject({
    model: 'gemini-4-neon',
    stream: true,
  });
  expect(steps.at(-1).text).toContain('shipped');
});

describe('in Run', () => {
  const requestsOf = ({ steps }) => steps.filter(({ kind }) => kind === 'request').map(({ request }) => request.body);

  it.each(['parallel', 'reasoning'])('the mock signs its first call in the scenario %s', async (scenario) => {
    const lane = await runLane('gemini', { scenario });
    const { parts } = requestsOf(lane)[1].contents[1];
    const [first, ...others] = parts.filter((part) => part.functionCall).map((part) => part.thoughtSignature);
    expect(btoa(atob(first))).toBe(first);
    expect(others.filter(Boolean)).toEqual([]);
    expect(lane.steps.at(-1).ending).toBe('answered');
  });

  it.each([
    [true, 'VALIDATED'],
    [false, 'AUTO'],
  ])('a forced choice with strict %s gives way to %s', async (strict, mode) => {
    const lane = await runLane('gemini', { switches: { strict, choice: 'required' } });
    expect(requestsOf(lane).map(({ toolConfig }) => toolConfig.functionCallingConfig.mode)).toEqual(['ANY', mode]);
  });
});
