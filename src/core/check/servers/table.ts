export interface Server {
  id: ServerId;
  name: string;
  /** Matches the URL of a request to it. */
  url: RegExp;
  /** Matches its error envelope, its wording or its ids. A model's name is no sign: open models have many hosts. */
  signs: RegExp;
}

const TABLE = {
  azure: [
    'Azure OpenAI',
    /\.(?:openai|cognitiveservices)\.azure\.com|\/deployments\/.*api-version=/,
    /prompt_filter_results|AzureException/,
  ],
  'vertex-claude': ['Claude on Vertex', /\/publishers\/anthropic\//, /\b(?:req|toolu|msg)_vrtx_/],
  aws: [
    'Bedrock',
    /\bbedrock[\w.-]*\.(?:amazonaws\.com|api\.aws)/,
    /\bValidationException|\btooluse_[\w-]{12}|_bdrk_|BedrockException|The model returned the following errors/,
  ],
  google: [
    'Gemini',
    /(?:generativelanguage|aiplatform)\.googleapis\.com/,
    /INVALID_ARGUMENT|function_declarations|default_api:|GenerateContentRequest|Unable to submit request because/,
  ],
  deepseek: [
    'DeepSeek',
    /\bapi\.deepseek\.com/,
    /\bcall_0\d_\w{12}|prompt_cache_hit_tokens|DeepseekException|"code":"invalid_request_error"/,
  ],
  mistral: ['Mistral', /\bmistral\.ai/, /"code":"?3230|invalid_request_message_order|MistralException/],
  groq: [
    'Groq',
    /\bapi\.groq\.com/,
    /tool_use_failed|failed_generation|the following must be satisfied|x[-_]groq|GroqException/,
  ],
  cerebras: ['Cerebras', /\bapi\.cerebras\.ai/, /wrong_api_format|CerebrasException/],
  xai: ['xAI', /\bapi\.x\.ai/, /"code":"invalid-argument"|XaiException/],
  moonshot: ['Moonshot (Kimi)', /\bapi\.(?:moonshot\.(?:ai|cn)|kimi\.com)/, /moonshot flavored|MoonshotException/],
  minimax: ['MiniMax', /\bapi\.minimaxi?\.(?:com|io|chat)/, /\(2013\)|\bcall_function_\w+_\d/],
  zai: ['Z.ai (GLM)', /\bapi\.z\.ai|\bbigmodel\.cn/, /"code":"12(?:10|14|61)"/],
  dashscope: ['DashScope (Qwen)', /\bdashscope[\w-]*\.aliyuncs\.com/, /InternalError\.Algo|invalid_parameter_error/],
  together: ['Together', /\bapi\.together\.(?:xyz|ai)/, /Together_?(?:ai|AI)Exception/],
  fireworks: ['Fireworks', /\bfireworks\.ai/, /accounts\/fireworks\/models|could not understand the instance/],
  copilot: ['GitHub Copilot', /\bgithubcopilot\.com/, /invalid_tool_call_format|model_max_prompt_tokens_exceeded/],
  vllm: ['vLLM', /:8000\//, /"type":"BadRequestError"|\(APIServer pid=|chatcmpl-tool-|enable-auto-tool-choice/],
  sglang: ['SGLang', /:30000\//, /matched_stop|function has invalid 'parameters' schema/],
  'llama-cpp': ['llama.cpp', /:8080\//, /Jinja Exception|json\.exception\.|requires --jinja|"b\d{4}-[\da-f]{7,9}"/],
  ollama: ['Ollama', /:11434\b|\bollama\.com/, /fp_ollama|Go struct field|\bollama\._types|OllamaException/],
  'lm-studio': ['LM Studio', /:1234\//, /Error rendering prompt with jinja template/],
  // Gateways come last, because the rules are those of the server behind them.
  openrouter: [
    'OpenRouter',
    /\bopenrouter\.ai/,
    /openrouter\.ai|"provider_name"|Provider returned error|No endpoints found/,
  ],
  litellm: ['LiteLLM', /:4000\//, /\blitellm\.\w+|Received Model Group/],
} satisfies Record<string, [name: string, url: RegExp, signs: RegExp]>;

export type ServerId = keyof typeof TABLE;

/** Servers that imitate an API, as known in 2027-01. */
export const SERVERS: readonly Server[] = Object.entries(TABLE).map(([id, [name, url, signs]]) => ({
  id: id as ServerId,
  name,
  url,
  signs,
}));

export const serverById = (id: string | undefined): Server | undefined => SERVERS.find((server) => server.id === id);

/** The server that a request is for. The rules of one that is only guessed give no errors. */
export interface KnownServer {
  id: ServerId;
  isGuess: boolean;
}

export interface ServerClues {
  chosen?: string;
  url?: string;
  /** Its error, with the envelope. */
  error?: string;
  /** The ids of calls. They may come from a server that was used earlier. */
  ids?: string;
}

const atUrl = (url = ''): Server | undefined => SERVERS.find((server) => server.url.test(url));
const signedBy = (text = ''): Server | undefined => SERVERS.find(({ signs }) => signs.test(text));

export function recogniseServer({ chosen, url, error, ids }: ServerClues): KnownServer | undefined {
  // A port is only a habit, so it counts last.
  const sure = serverById(chosen) ?? atUrl(url?.replace(/:\d+/, '')) ?? signedBy(error);
  const server = sure ?? signedBy(ids) ?? atUrl(url);
  return server && { id: server.id, isGuess: !sure };
}
