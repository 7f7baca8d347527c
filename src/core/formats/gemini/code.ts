import { asObject, isObject, mapMembers, omit, type Json } from '../../json/value';
import type { LoopSources } from '../loop-source';
import { camelCase } from './keys';
import { readRequest } from './read-request';
import { DEFAULT_MODEL } from './vendor';

/** Keys whose values are the user's own data, and keep their spelling. */
const VERBATIM = /^(?:args|response|parameters|labels)$|[sS]chema$/;

const BYTES = /^contents\.\d+\.parts\.\d+\.(?:functionResponse\.parts\.\d+\.)?inlineData\.data$/;

/** The API reads both spellings of a key, but the JavaScript SDK silently leaves out what is in snake case. */
function inCamelCase(value: Json): Json {
  if (Array.isArray(value)) return value.map(inCamelCase);
  if (!isObject(value)) return value;
  const inner = mapMembers(value, (member, key) => (VERBATIM.test(key) ? member : inCamelCase(member)));
  return Object.fromEntries(Object.entries(inner).map(([key, member]) => [camelCase(key), member]));
}

const freeMode = (isStrict: boolean): string => (isStrict ? 'VALIDATED' : 'AUTO');

export const code: LoopSources = {
  // The SDKs take the model as an argument, and the tools and every setting side by side under `config`.
  argumentsOf({ path, body }) {
    const { contents, config, generationConfig, ...others } = asObject(inCamelCase(omit(body, ['model'])));
    const model = readRequest(body, path).model ?? DEFAULT_MODEL;
    return { model, contents, config: config ?? { ...others, ...asObject(generationConfig) } };
  },
  typescript: {
    packages: '@google/genai',
    imports: `import { FunctionCallingConfigMode, GoogleGenAI, type Content, type GenerateContentParameters } from '@google/genai';

const client = new GoogleGenAI({});`,
    // The SDK's types want enums where the wire has strings.
    settings: (literal) => `const settings = ${literal} as Omit<GenerateContentParameters, 'contents'>;`,
    history: (literal) => `const history = ${literal} as Content[];`,
    call: (request) => `const reply = await client.models.generateContent(${request} as GenerateContentParameters);`,
    loop: ({ isStrict }) => `const reply = await client.models.generateContent({ ...settings, contents: history });
const { content, finishReason: signal } = reply.candidates?.[0] ?? {};
// A call that the model wrote badly comes with status 200 too.
if (signal !== 'STOP') throw new Error(\`Stopped early: \${signal ?? reply.promptFeedback?.blockReason}\`);

// There is no stop signal for tools: the calls decide.
if (!content || !reply.functionCalls) return reply.text ?? '';

const parts = [];
for (const { id, name = '', args = {} } of reply.functionCalls) {
  const { text, failed, value } = await runTool(name, args);
  // A response must be an object, and the key "error" marks it as a failure.
  const response = isObject(value) && Boolean(value.error) === failed ? value : { output: text };
  parts.push({ functionResponse: { id, name, response } });
}
// The whole content goes back, with its signatures.
history.push(content, { role: 'user', parts });
// A forced choice left on would never let the loop end.
const { toolConfig } = settings.config ?? {};
if (toolConfig?.functionCallingConfig?.mode === 'ANY') {
  toolConfig.functionCallingConfig = { mode: FunctionCallingConfigMode.${freeMode(isStrict)} };
}`,
  },
  python: {
    packages: 'google-genai',
    imports: `from google import genai

client = genai.Client()`,
    takesBytes: (path) => BYTES.test(path.join('.')),
    call: (request) => `reply = client.models.generate_content(**${request})`,
    loop: ({ isStrict }) => `reply = client.models.generate_content(**settings, contents=history)
candidate = reply.candidates[0] if reply.candidates else None
# A call that the model wrote badly comes with status 200 too.
if not candidate or candidate.finish_reason != "STOP":
    raise RuntimeError(f"Stopped early: {candidate.finish_reason if candidate else reply.prompt_feedback}")

# There is no stop signal for tools: the calls decide.
if not reply.function_calls:
    return reply.text or ""

parts = []
for call in reply.function_calls:
    result = run_tool(call.name, call.args or {})
    # A response must be an object, and the key "error" marks it as a failure.
    fits = isinstance(result.value, dict) and bool(result.value.get("error")) == result.failed
    response = result.value if fits else {"output": result.text}
    parts.append({"function_response": {"id": call.id, "name": call.name, "response": response}})
# The whole content goes back, with its signatures.
history.extend([candidate.content, {"role": "user", "parts": parts}])
# A forced choice left on would never let the loop end.
tool_config = settings["config"].get("toolConfig", {})
if tool_config.get("functionCallingConfig", {}).get("mode") == "ANY":
    tool_config["functionCallingConfig"] = {"mode": "${freeMode(isStrict)}"}`,
  },
};
