/** How one family of models writes a call, before a server's parser turns it into a real one. */
export interface CallSyntax {
  name: string;
  /** Matches from the start of a call to the end of the tool's name, which is its first group that matched. */
  opening: RegExp;
  /** Matches one argument, as its key and its value. Without it, the arguments are a literal after the name. */
  argument?: RegExp;
  /** Values of `--tool-call-parser`, as of 2027-01. Absent where no parser is meant to read the syntax. */
  parsers?: { vLLM: string; SGLang?: string };
  /** It has no marker. */
  isBare?: boolean;
}

const NAME = String.raw`([\w.-]{1,128})`;
const JSON_NAME = String.raw`\[?\s*\{[^{}]{0,200}?"(?:tool_)?name":\s*"${NAME}"`;
const opening = (source: TemplateStringsArray, ...parts: string[]): RegExp => new RegExp(String.raw(source, ...parts));

const FUNCTION_PARAMETER = /<parameter=([\w.-]+)>([^<]*)/g;
const NAMED_PARAMETER = /parameter name="([\w.-]+)"[^<>]*>([^<]*)/g;
const GLM_ARGUMENT = /<arg_key>([^<]*)<\/arg_key>\s*<arg_value>([^<]*)/g;
export const TAG_ARGUMENT = /<([\w.-]+)>([^<\]]+)/g;

const both = (parser: string): CallSyntax['parsers'] => ({ vLLM: parser, SGLang: parser });

/** Some markers are shared, so a more specific syntax comes before a plainer one. */
export const CALL_SYNTAXES: readonly CallSyntax[] = [
  {
    name: 'DSML of DeepSeek V3.2',
    opening: opening`<[｜|]DSML[｜|]function_calls>\s*<[｜|]DSML[｜|]invoke name="${NAME}"`,
    argument: NAMED_PARAMETER,
    parsers: { vLLM: 'deepseek_v32', SGLang: 'deepseekv32' },
  },
  {
    name: 'DSML of DeepSeek V4',
    opening: opening`(?:<[｜|]DSML[｜|]tool_calls>\s*)?<[｜|]DSML[｜|]invoke name="${NAME}"`,
    argument: NAMED_PARAMETER,
    parsers: { vLLM: 'deepseek_v4', SGLang: 'deepseekv4' },
  },
  {
    name: 'DeepSeek V3',
    opening: opening`<｜tool▁call▁begin｜>function<｜tool▁sep｜>${NAME}`,
    parsers: { vLLM: 'deepseek_v3', SGLang: 'deepseekv3' },
  },
  {
    name: 'DeepSeek V3.1',
    opening: opening`<｜tool▁call▁begin｜>${NAME}`,
    parsers: { vLLM: 'deepseek_v31', SGLang: 'deepseekv31' },
  },
  { name: 'Kimi K2', opening: opening`<\|tool_call_begin\|>\s*(?:functions\.)?${NAME}`, parsers: both('kimi_k2') },
  {
    name: 'Kimi K3',
    opening: opening`<\|open\|>call tool="${NAME}"`,
    argument: /argument key="([\w.-]+)"[^<]*<\|sep\|>([^<]*)/g,
    parsers: both('kimi_k3'),
  },
  {
    name: 'MiniMax M2',
    opening: opening`<minimax:tool_call>\s*<invoke name="${NAME}"`,
    argument: NAMED_PARAMETER,
    parsers: { vLLM: 'minimax_m2', SGLang: 'minimax-m2' },
  },
  {
    name: 'MiniMax M3',
    opening: opening`\]<\]minimax\[>\[<invoke name="${NAME}"`,
    argument: TAG_ARGUMENT,
    parsers: { vLLM: 'minimax_m3', SGLang: 'minimax-m3' },
  },
  {
    name: 'Seed',
    opening: opening`<seed:tool_call>\s*<function=${NAME}`,
    argument: FUNCTION_PARAMETER,
    parsers: { vLLM: 'seed_oss' },
  },
  { name: "Llama's custom form", opening: opening`<function=${NAME}>?(?=\s*\{)` },
  {
    name: 'Qwen XML',
    opening: opening`(?:<tool_call>\s*)?<function=${NAME}>`,
    argument: FUNCTION_PARAMETER,
    parsers: both('qwen3_coder'),
  },
  { name: 'Hermes', opening: opening`<tool_call>\s*${JSON_NAME}`, parsers: both('hermes') },
  {
    name: 'GLM 4.5',
    opening: opening`<tool_call>${NAME}(?=\r?\n\s*<(?:arg_key|/tool_call)>)`,
    argument: GLM_ARGUMENT,
    parsers: both('glm45'),
  },
  {
    name: 'GLM 4.7',
    opening: opening`<tool_call>${NAME}(?=<(?:arg_key|/tool_call)>)|\b${NAME}(?=<arg_key>)`,
    argument: GLM_ARGUMENT,
    parsers: both('glm47'),
  },
  {
    name: 'Mistral',
    opening: opening`\[TOOL_CALLS\]\s*(?:${JSON_NAME}|${NAME}(?=[[{]))|\b${NAME}\[ARGS\]`,
    parsers: both('mistral'),
  },
  { name: 'Harmony', opening: opening`\bto=functions\.${NAME}`, parsers: { vLLM: 'openai', SGLang: 'gpt-oss' } },
  {
    name: 'Gemma 4',
    opening: opening`<\|tool_call>call:${NAME}`,
    argument: /[{,](\w+):(?:<\|"\|>)?([^<,}]*)/g,
    parsers: both('gemma4'),
  },
  {
    name: 'FunctionGemma',
    opening: opening`<start_function_call>call:${NAME}`,
    argument: /[{,](\w+):(?:<escape>)?([^<,}]*)/g,
    parsers: { vLLM: 'functiongemma' },
  },
  { name: 'Cohere', opening: opening`<\|START_ACTION\|>\s*${JSON_NAME}`, parsers: both('cohere_command4') },
  { name: 'LFM2', opening: opening`<\|tool_call_start\|>\[?${NAME}`, parsers: both('lfm2') },
  { name: 'Olmo 3', opening: opening`<function_calls>\s*${NAME}(?=\()`, parsers: { vLLM: 'olmo3' } },
  {
    name: 'Llama JSON',
    opening: opening`<\|python_(?:tag|start)\|>\s*${JSON_NAME}`,
    parsers: { vLLM: 'llama3_json', SGLang: 'llama3' },
  },
  { name: 'XML with `invoke`', opening: opening`<(?:\w{1,20}:)?invoke name="${NAME}"`, argument: NAMED_PARAMETER },
  {
    name: 'a call that a gateway wrote as text',
    opening: opening`\[(?:[Tt]ool[ _][Cc]all|[Cc]alling tool|[Cc]alled tool):? ${NAME}(?=\]?\s*[{(])`,
  },
  {
    name: 'Llama JSON',
    opening: opening`\{\s*(?:"type":\s*"function",\s*)?"name":\s*"${NAME}"(?=,\s*"parameters":)`,
    parsers: { vLLM: 'llama3_json', SGLang: 'llama3' },
    isBare: true,
  },
  {
    name: 'plain JSON',
    opening: opening`"(?:name|recipient_name|tool)":\s*"(?:functions\.)?${NAME}"(?=,\s*"(?:arguments|parameters|input|args)":)`,
    isBare: true,
  },
  { name: 'Pythonic', opening: opening`^\s*\[${NAME}(?=\(\w+=)`, parsers: both('pythonic'), isBare: true },
  { name: 'ReAct', opening: opening`(?:^|\n)Action: *${NAME}(?=\s*\nAction Input:)`, isBare: true },
];
