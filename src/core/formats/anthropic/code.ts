import type { LoopSources } from '../loop-source';

export const code: LoopSources = {
  typescript: {
    packages: '@anthropic-ai/sdk',
    imports: `import Anthropic from '@anthropic-ai/sdk';

const client = new Anthropic();`,
    settings: (literal) => `const settings: Omit<Anthropic.MessageCreateParamsNonStreaming, 'messages'> = ${literal};`,
    history: (literal) => `const history: Anthropic.MessageParam[] = ${literal};`,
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

const results: Anthropic.ToolResultBlockParam[] = [];
for (const call of reply.content.filter((block) => block.type === 'tool_use')) {
  const { text, failed } = await runTool(call.name, call.input);
  results.push({ type: 'tool_result', tool_use_id: call.id, content: text, is_error: failed });
}
history.push({ role: 'user', content: results });
// A forced choice left on would never let the loop end.
const choice = settings.tool_choice;
if (choice?.type === 'any' || choice?.type === 'tool') {
  settings.tool_choice = { type: 'auto', disable_parallel_tool_use: choice.disable_parallel_tool_use };
}`,
  },
  python: {
    packages: 'anthropic',
    imports: `from anthropic import Anthropic

client = Anthropic()`,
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
    result = run_tool(call.name, call.input)
    results.append({"type": "tool_result", "tool_use_id": call.id, "content": result.text, "is_error": result.failed})
history.append({"role": "user", "content": results})
# A forced choice left on would never let the loop end.
if settings.get("tool_choice", {}).get("type") in ("any", "tool"):
    settings["tool_choice"]["type"] = "auto"
    settings["tool_choice"].pop("name", None)`,
  },
};
