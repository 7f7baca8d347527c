const chunk = (delta: string, finish = 'null'): string =>
  `data: {"id":"chatcmpl-7Hq2","object":"chat.completion.chunk","choices":[{"index":0,"delta":${delta},"finish_reason":${finish}}]}\n\n`;

export interface Sample {
  label: string;
  about: string;
  /** A long one is loaded when it is asked for. */
  paste: string | (() => Promise<string>);
}

export const SAMPLES: Sample[] = [
  {
    label: 'A request with an unanswered call',
    about: 'A Python dict from a log',
    paste: `{'model': 'gpt-6-luna', 'messages': [
  {'role': 'user',
   'content': 'Where are A-17 and B-02?'},
  {'role': 'assistant', 'content': None,
   'tool_calls': [
    {'id': 'call_a1', 'type': 'function',
     'function': {'name': 'get_order_status',
       'arguments': '{"order_id":"A-17"}'}},
    {'id': 'call_a2', 'type': 'function',
     'function': {'name': 'get_order_status',
       'arguments': '{"order_id":"B-02"}'}}]},
  {'role': 'tool', 'tool_call_id': 'call_a1',
   'content': '{"status":"shipped"}'}]}
`,
  },
  {
    label: 'A stream that merges two calls',
    about: 'Server-sent events from a compatible server',
    paste: [
      chunk('{"role":"assistant","content":"Checking both."}'),
      chunk(
        '{"tool_calls":[{"index":0,"id":"call_1","type":"function","function":{"name":"get_weather","arguments":""}}]}',
      ),
      chunk('{"tool_calls":[{"index":0,"function":{"arguments":"{\\"city\\":"}}]}'),
      chunk('{"tool_calls":[{"index":0,"function":{"arguments":"\\"Oslo\\"}"}}]}'),
      chunk(
        '{"tool_calls":[{"index":0,"id":"call_2","type":"function","function":{"name":"get_weather","arguments":"{\\"city\\":\\"Lima\\"}"}}]}',
      ),
      chunk('{}', '"stop"'),
      'data: [DONE]\n',
    ].join(''),
  },
  {
    label: 'A curl command and its 400',
    about: 'A strict schema that Anthropic refuses',
    paste: `curl https://api.anthropic.com/v1/messages \\
  -H "x-api-key: $ANTHROPIC_API_KEY" \\
  -d '{
  "model": "claude-haiku-5-5",
  "max_tokens": 1024,
  "messages": [{"role": "user", "content": "A table for four."}],
  "tools": [{
    "name": "book_table",
    "strict": true,
    "input_schema": {
      "type": "object",
      "properties": {
        "guests": {"type": "integer", "minimum": 1}
      },
      "required": ["guests"]
    }
  }]
}'

{"type":"error","error":{"type":"invalid_request_error","message":"tools.0.custom: For 'object' type, 'additionalProperties' must be explicitly set to false"}}
`,
  },
  {
    label: 'A reply, and what to send next',
    about: 'As the Python SDK prints it',
    paste: `Message(id='msg_01', content=[TextBlock(text='One moment.', type='text'), ToolUseBlock(id='toolu_01', input={'order_id': 'A-17'}, name='get_order_status', type='tool_use')], model='claude-haiku-5-5', role='assistant', stop_reason='tool_use', type='message', usage=Usage(input_tokens=410, output_tokens=58))
`,
  },
  {
    label: 'A run with a bad turn',
    about: 'The log of an agent, one request after another',
    paste: async () => (await import('../../views/decode/sample-run')).sampleRun(),
  },
];
