import type { LoopSources } from '../wire-format';

export const code: LoopSources = {
  typescript: {
    install: 'npm install @anthropic-ai/sdk',
    imports: `import Anthropic from '@anthropic-ai/sdk';

const client = new Anthropic();`,
    settings: "const settings: Omit<Anthropic.MessageCreateParamsNonStreaming, 'messages'>",
    history: 'const history: Anthropic.MessageParam[]',
    call: (request) => `const reply = await client.messages.create(${request});`,
    loop: `const reply = await client.messages.create({ ...settings, messages: history });
// This reply is unusable: keep it out of the history and ask again.
if (reply.stop_reason === 'schema_enforcement_failed') continue;

// The whole content goes back, thinking blocks included.
history.push({ role: 'assistant', content: reply.content });
if (reply.stop_reason === 'pause_turn') continue;
if (reply.stop_reason === 'end_turn' || reply.stop_reason === 'stop_sequence') {
  return reply.content.map((block) => (block.type === 'text' ? block.text : '')).join('');
}
if (reply.stop_reason !== 'tool_use') throw new Error(\`Stopped early: \${reply.stop_reason}\`);

const calls = reply.content.filter((block) => block.type === 'tool_use');
const results = await Promise.all(calls.map((call) => runTool(call.name, call.input)));
history.push({
  role: 'user',
  content: calls.map((call, index) => ({
    type: 'tool_result',
    tool_use_id: call.id,
    content: results[index]!.text,
    is_error: results[index]!.failed,
  })),
});
// A forced choice left on would never let the loop end.
const choice = settings.tool_choice;
if (choice?.type === 'any' || choice?.type === 'tool') {
  settings.tool_choice = { type: 'auto', disable_parallel_tool_use: choice.disable_parallel_tool_use };
}`,
  },
  python: {
    install: 'pip install anthropic',
    imports: `from anthropic import Anthropic

client = Anthropic()`,
    settings: 'settings',
    history: 'history',
    call: (request) => `reply = client.messages.create(**${request})`,
    loop: `reply = client.messages.create(**settings, messages=history)
# This reply is unusable: keep it out of the history and ask again.
if reply.stop_reason == "schema_enforcement_failed":
    continue

# The whole content goes back, thinking blocks included.
history.append({"role": "assistant", "content": [block.to_dict() for block in reply.content]})
if reply.stop_reason == "pause_turn":
    continue
if reply.stop_reason in ("end_turn", "stop_sequence"):
    return "".join(block.text for block in reply.content if block.type == "text")
if reply.stop_reason != "tool_use":
    raise RuntimeError(f"Stopped early: {reply.stop_reason}")

results = []
for call in (block for block in reply.content if block.type == "tool_use"):
    text, failed = run_tool(call.name, call.input)
    results.append({"type": "tool_result", "tool_use_id": call.id, "content": text, "is_error": failed})
history.append({"role": "user", "content": results})
# A forced choice left on would never let the loop end.
if "tool_choice" in settings:
    settings["tool_choice"]["type"] = "auto"
    settings["tool_choice"].pop("name", None)`,
  },
};
