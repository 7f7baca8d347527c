import { expect, it } from 'vitest';
import { decode } from '../../src/core';
import { leakedCall } from '../../src/core/check/leaked-call';

const ARGS = '{"city": "Oslo"}';
const XML = '<function=get_fare>\n<parameter=city>\nOslo\n</parameter>\n</function>';
const dsml = (outer) =>
  `<｜DSML｜${outer}><｜DSML｜invoke name="get_fare"><｜DSML｜parameter name="city" string="true">Oslo</｜DSML｜parameter></｜DSML｜invoke>`;

it.each([
  ['hermes', `<tool_call>\n{"name": "get_fare", "arguments": ${ARGS}}\n</tool_call>`],
  ['qwen3_coder', `<tool_call>${XML}</tool_call>`],
  ['qwen3_coder', XML],
  ['mistral', `[TOOL_CALLS][{"name": "get_fare", "arguments": ${ARGS}}]`],
  ['mistral', `[TOOL_CALLS]get_fare[ARGS]${ARGS}`],
  ['mistral', `get_fare[ARGS]${ARGS}`],
  ['llama3_json', `<|python_tag|>{"name": "get_fare", "parameters": ${ARGS}}`],
  ['pythonic', '[get_fare(city="Oslo")]'],
  [
    'deepseek_v3',
    `<｜tool▁call▁begin｜>function<｜tool▁sep｜>get_fare\n\`\`\`json\n${ARGS}\n\`\`\`<｜tool▁call▁end｜>`,
  ],
  ['deepseek_v31', `<｜tool▁call▁begin｜>get_fare<｜tool▁sep｜>${ARGS}<｜tool▁call▁end｜>`],
  ['deepseek_v32', dsml('function_calls')],
  ['deepseek_v4', dsml('tool_calls')],
  ['kimi_k2', `<|tool_call_begin|>functions.get_fare:0<|tool_call_argument_begin|>${ARGS}<|tool_call_end|>`],
  [
    'kimi_k3',
    '<|open|>call tool="get_fare" index="1"<|sep|><|open|>argument key="city" type="string"<|sep|>Oslo<|close|>argument',
  ],
  ['glm45', '<tool_call>get_fare\n<arg_key>city</arg_key>\n<arg_value>Oslo</arg_value>\n</tool_call>'],
  ['glm47', '<tool_call>get_fare<arg_key>city</arg_key><arg_value>Oslo</arg_value></tool_call>'],
  ['minimax_m2', '<minimax:tool_call><invoke name="get_fare"><parameter name="city">Oslo</parameter></invoke>'],
  ['minimax_m3', ']<]minimax[>[<invoke name="get_fare">]<]minimax[>[<city>Oslo]<]minimax[>[</city>'],
  ['openai', `<|channel|>commentary to=functions.get_fare <|constrain|>json<|message|>${ARGS}<|call|>`],
  ['gemma4', '<|tool_call>call:get_fare{city:<|"|>Oslo<|"|>}<tool_call|>'],
  ['functiongemma', '<start_function_call>call:get_fare{city:<escape>Oslo<escape>}<end_function_call>'],
  ['seed_oss', `<seed:tool_call>${XML}</seed:tool_call>`],
  [
    'cohere_command4',
    `<|START_ACTION|>[{"tool_call_id": "0", "tool_name": "get_fare", "parameters": ${ARGS}}]<|END_ACTION|>`,
  ],
  ['lfm2', '<|tool_call_start|>[get_fare(city="Oslo")]<|tool_call_end|>'],
  ['olmo3', '<function_calls>get_fare(city="Oslo")</function_calls>'],
])('shows the call and names the parser %s, in bare text and in a reply', async (parser, content) => {
  const reply = JSON.stringify({ choices: [{ finish_reason: 'stop', message: { content } }] });
  for (const paste of [content, reply]) {
    const [{ message }] = (await decode(paste)).problems;
    expect(message).toMatch(/`get_fare` with `[^`]*city[^`]*Oslo[^`<]*`/);
    expect(message).toContain(`--tool-call-parser ${parser}\``);
  }
});

it('takes tags for a call only when a tool has their name', () => {
  const text = '<get_fare><city>Oslo</city></get_fare>';
  expect(leakedCall(text)).toBeUndefined();
  expect(leakedCall(text, { toolNames: ['get_fare'] }).message).toContain('{"city":"Oslo"}');
});

it('takes plain JSON beside real calls for a description of them', () =>
  expect(leakedCall(`{"name": "get_fare", "arguments": ${ARGS}}`, { needsMarker: true })).toBeUndefined());

it('tells arguments that start again from nested ones', async () => {
  const causes = async (args) => (await decode(`call arguments: ${args}`)).problems.map(({ cause }) => cause);
  expect(await causes('{"bed": 1{"bed": 1}')).toEqual(['stream-misassembled']);
  expect(await causes('{"bed": {"bed": 1}')).not.toContain('stream-misassembled');
});
