import type { Path } from '../../json/path';
import { omit } from '../../json/value';
import type { LoopSources } from '../loop-source';
import { familyOf } from './families';
import { readRequest } from './read-request';
import { DEFAULT_MODEL } from './vendor';

const BYTES =
  /^messages\.\d+\.content\.\d+\.(?:toolResult\.content\.\d+\.)?(?:(?:image|document|video|audio)\.source\.bytes|reasoningContent\.redactedContent)$/;

const takesBytes = (path: Path): boolean => BYTES.test(path.join('.'));

const ifTakesStatus = (model: string | undefined, text: string): string => (familyOf(model).refusesStatus ? '' : text);

export const code: LoopSources = {
  argumentsOf: ({ path, body }) => ({
    modelId: readRequest(body, path).model ?? DEFAULT_MODEL,
    ...omit(body, ['modelId']),
  }),
  typescript: {
    packages: '@aws-sdk/client-bedrock-runtime @smithy/node-http-handler',
    imports: `import { BedrockRuntimeClient, ConverseCommand } from '@aws-sdk/client-bedrock-runtime';
import type { ContentBlock, ConverseCommandInput, Message } from '@aws-sdk/client-bedrock-runtime';
import { NodeHttpHandler } from '@smithy/node-http-handler';

const client = new BedrockRuntimeClient({
  region: process.env.AWS_REGION ?? 'us-east-1',
  // The default is HTTP/2, which Converse does not need and many proxies do not speak.
  requestHandler: new NodeHttpHandler(),
});`,
    takesBytes,
    settings: (literal) => `const settings: Omit<ConverseCommandInput, 'messages'> = ${literal};`,
    history: (literal) => `const history: Message[] = ${literal};`,
    call: (request) => `const reply = await client.send(new ConverseCommand(${request}));`,
    loop: ({ model }) => `const reply = await client.send(new ConverseCommand({ ...settings, messages: history }));
if (!['tool_use', 'end_turn', 'stop_sequence'].includes(reply.stopReason ?? '')) {
  throw new Error(\`Stopped early: \${reply.stopReason}\`);
}
const content = reply.output?.message?.content ?? [];
const calls = content.flatMap(({ toolUse }) => (toolUse && toolUse.type !== 'server_tool_use' ? [toolUse] : []));
if (calls.length === 0) return content.map((block) => block.text ?? '').join('');

const results: ContentBlock[] = [];
for (const { toolUseId, name = '', input } of calls) {
  const { text${ifTakesStatus(model, ', failed')} } = await runTool(name, input);
  // A blank text is refused.
  const blocks = text.trim() ? [{ text }] : [];
  results.push({ toolResult: { toolUseId, content: blocks${ifTakesStatus(model, ", status: failed ? 'error' : undefined")} } });
}
// The whole content goes back, reasoning included.
history.push({ role: 'assistant', content }, { role: 'user', content: results });
// A forced choice left on would never let the loop end.
delete settings.toolConfig?.toolChoice;`,
  },
  python: {
    packages: 'boto3',
    imports: `import os

import boto3

client = boto3.client("bedrock-runtime", region_name=os.environ.get("AWS_REGION", "us-east-1"))`,
    takesBytes,
    call: (request) => `reply = client.converse(**${request})`,
    loop: ({ model }) => `reply = client.converse(**settings, messages=history)
if reply["stopReason"] not in ("tool_use", "end_turn", "stop_sequence"):
    raise RuntimeError(f"Stopped early: {reply['stopReason']}")
message = reply["output"]["message"]
uses = [block["toolUse"] for block in message["content"] if "toolUse" in block]
calls = [use for use in uses if use.get("type") != "server_tool_use"]
if not calls:
    return "".join(block.get("text", "") for block in message["content"])

results = []
for call in calls:
    result = run_tool(call["name"], call["input"])
    # A blank text is refused.
    block = {"toolUseId": call["toolUseId"], "content": [{"text": result.text}] if result.text.strip() else []}
    results.append({"toolResult": ${ifTakesStatus(model, '{**block, "status": "error"} if result.failed else ')}block})
# The whole content goes back, reasoning included.
history.extend([message, {"role": "user", "content": results}])
# A forced choice left on would never let the loop end.
settings.get("toolConfig", {}).pop("toolChoice", None)`,
  },
};
