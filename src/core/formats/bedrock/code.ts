import type { LoopSources } from '../wire-format';
import { readRequest } from './read-request';
import { DEFAULT_MODEL } from './vendor';

export const code: LoopSources = {
  argumentsOf: ({ path, body }) => ({ modelId: readRequest(body, path).model ?? DEFAULT_MODEL, ...body }),
  typescript: {
    install: 'npm install @aws-sdk/client-bedrock-runtime',
    imports: `import { BedrockRuntimeClient, ConverseCommand, type ConverseCommandInput, type Message } from '@aws-sdk/client-bedrock-runtime';

const client = new BedrockRuntimeClient({ region: process.env.AWS_REGION ?? 'us-east-1' });`,
    settings: "const settings: Omit<ConverseCommandInput, 'messages'>",
    history: 'const history: Message[]',
    call: (request) => `const reply = await client.send(new ConverseCommand(${request}));`,
    loop: `const reply = await client.send(new ConverseCommand({ ...settings, messages: history }));
const content = reply.output?.message?.content ?? [];
if (reply.stopReason === 'end_turn' || reply.stopReason === 'stop_sequence') {
  return content.map((block) => block.text ?? '').join('');
}
if (reply.stopReason !== 'tool_use') throw new Error(\`Stopped early: \${reply.stopReason}\`);

const calls = content.flatMap(({ toolUse }) => (toolUse && toolUse.type !== 'server_tool_use' ? [toolUse] : []));
const results = await Promise.all(calls.map((call) => runTool(call.name ?? '', call.input)));
// The whole content goes back, reasoning included.
history.push({ role: 'assistant', content });
history.push({
  role: 'user',
  content: calls.map(({ toolUseId }, index) => {
    const { text, failed } = results[index]!;
    return { toolResult: { toolUseId, content: [{ text }], status: failed ? 'error' : undefined } };
  }),
});
// A forced choice left on would never let the loop end.
delete settings.toolConfig?.toolChoice;`,
  },
  python: {
    install: 'pip install boto3',
    imports: `import os

import boto3

client = boto3.client("bedrock-runtime", region_name=os.environ.get("AWS_REGION", "us-east-1"))`,
    settings: 'settings',
    history: 'history',
    call: (request) => `reply = client.converse(**${request})`,
    loop: `reply = client.converse(**settings, messages=history)
message = reply["output"]["message"]
if reply["stopReason"] in ("end_turn", "stop_sequence"):
    return "".join(block.get("text", "") for block in message["content"])
if reply["stopReason"] != "tool_use":
    raise RuntimeError(f"Stopped early: {reply['stopReason']}")

results = []
for call in (block["toolUse"] for block in message["content"] if "toolUse" in block):
    if call.get("type") == "server_tool_use":
        continue
    text, failed = run_tool(call["name"], call["input"])
    result = {"toolUseId": call["toolUseId"], "content": [{"text": text}]}
    results.append({"toolResult": {**result, "status": "error"} if failed else result})
# The whole content goes back, reasoning included.
history.extend([message, {"role": "user", "content": results}])
# A forced choice left on would never let the loop end.
settings["toolConfig"].pop("toolChoice", None)`,
  },
};
