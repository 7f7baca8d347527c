import { asObject, omit } from '../../json/value';
import type { LoopSources } from '../wire-format';
import { readRequest } from './read-request';
import { DEFAULT_MODEL } from './vendor';

export const code: LoopSources = {
  // The SDKs take the model as an argument, and the tools and every setting side by side under `config`.
  argumentsOf: ({ path, body }) => ({
    model: readRequest(body, path).model ?? DEFAULT_MODEL,
    contents: body.contents,
    config: body.config ?? {
      ...omit(body, ['model', 'contents', 'generationConfig']),
      ...asObject(body.generationConfig),
    },
  }),
  typescript: {
    install: 'npm install @google/genai',
    imports: `import { GoogleGenAI, type Content, type GenerateContentParameters } from '@google/genai';

const client = new GoogleGenAI({});`,
    settings: "const settings: Omit<GenerateContentParameters, 'contents'>",
    history: 'const history: Content[]',
    call: (request) => `const reply = await client.models.generateContent(${request} as GenerateContentParameters);`,
    loop: `const reply = await client.models.generateContent({ ...settings, contents: history });
const { content, finishReason: signal } = reply.candidates?.[0] ?? {};
// A call that the model wrote badly comes with status 200 too.
if (signal !== 'STOP' || !content) throw new Error(\`Stopped early: \${signal ?? reply.promptFeedback?.blockReason}\`);

// There is no stop signal for tools: the calls decide.
const calls = reply.functionCalls ?? [];
if (calls.length === 0) return reply.text ?? '';

const results = await Promise.all(calls.map((call) => runTool(call.name ?? '', call.args ?? {})));
// The whole content goes back, with its signatures.
history.push(content, {
  role: 'user',
  parts: calls.map(({ id, name }, index) => {
    const { text, failed } = results[index]!;
    return { functionResponse: { id, name, response: failed ? { error: text } : { output: text } } };
  }),
});
// A forced choice left on would never let the loop end.
if (settings.config?.toolConfig?.functionCallingConfig?.mode === 'ANY') delete settings.config.toolConfig;`,
  },
  python: {
    install: 'pip install google-genai',
    imports: `from google import genai

client = genai.Client()`,
    settings: 'settings',
    history: 'history',
    call: (request) => `reply = client.models.generate_content(**${request})`,
    loop: `reply = client.models.generate_content(**settings, contents=history)
candidate = reply.candidates[0] if reply.candidates else None
# A call that the model wrote badly comes with status 200 too.
if not candidate or candidate.finish_reason != "STOP":
    raise RuntimeError(f"Stopped early: {candidate.finish_reason if candidate else reply.prompt_feedback}")

# There is no stop signal for tools: the calls decide.
if not reply.function_calls:
    return reply.text or ""

parts = []
for call in reply.function_calls:
    text, failed = run_tool(call.name, call.args or {})
    response = {"error": text} if failed else {"output": text}
    parts.append({"function_response": {"id": call.id, "name": call.name, "response": response}})
# The whole content goes back, with its signatures.
history.extend([candidate.content, {"role": "user", "parts": parts}])
# A forced choice left on would never let the loop end.
if settings["config"].get("toolConfig", {}).get("functionCallingConfig", {}).get("mode") == "ANY":
    del settings["config"]["toolConfig"]`,
  },
};
