import type { JsonObject } from '../../json/value';
import { NUMERIC_KEYWORDS } from '../../schema/keywords';
import type { Verdict } from '../../schema/subset';
import type { Vendor } from '../vendor';

/** It takes strict tools, a forced tool, sampling settings and adaptive thinking. */
export const DEFAULT_MODEL = 'global.anthropic.claude-sonnet-4-6';

const ACCEPTED =
  'type properties required additionalProperties items anyOf allOf $ref $defs definitions $schema title description default enum const'.split(
    ' ',
  );

/** Bedrock leaves a strict schema to the model. This is what Claude takes. */
function supportFor(keyword: string, node: JsonObject): Verdict {
  if (keyword === 'minItems') return node.minItems === 0 || node.minItems === 1 ? 'accepted' : 'doubted';
  if (keyword === 'maxItems' || NUMERIC_KEYWORDS.includes(keyword)) return 'refused';
  return ACCEPTED.includes(keyword) ? 'accepted' : 'doubted';
}

const FORCES_NO_TOOL = ['sonnet-5-5', 'opus-5-5', 'fable-5-2'].flatMap((name) =>
  ['global', 'us'].map((profile) => `${profile}.anthropic.claude-${name}`),
);

export const vendor: Vendor = {
  name: 'Bedrock',
  host: 'bedrock-runtime.us-east-1.amazonaws.com',
  basePath: '',
  keyVariable: 'AWS_BEARER_TOKEN_BEDROCK',
  shellBaseUrl: '${AWS_ENDPOINT_URL_BEDROCK_RUNTIME:-https://bedrock-runtime.${AWS_REGION:-us-east-1}.amazonaws.com}',
  subset: { requiresEveryKey: false, annotatesRefs: true, typeBesideEnum: 'single', supportFor },
  isOutputAlwaysStrict: true,
  models: [
    [FORCES_NO_TOOL.join(' '), { forcedChoice: 'doubtful' }],
    [`${DEFAULT_MODEL} global.anthropic.claude-haiku-5-5 global.anthropic.claude-haiku-4-5-20251001-v1:0`, {}],
    [
      'us.amazon.nova-2-lite-v1:0 us.meta.llama4-maverick-17b-instruct-v1:0 openai.gpt-oss-120b-1:0 qwen.qwen3-32b-v1:0',
      {},
    ],
  ],
  ownsHost: (host) => /^bedrock-runtime[\w.-]*\.amazonaws\.com$/.test(host),
  ownsModel: (model) =>
    /^arn:aws|^(?:[a-z-]{2,6}\.)?(?:ai21|amazon|anthropic|cohere|deepseek|google|meta|minimax|mistral|moonshot\w*|nvidia|openai|qwen|writer|zai)\./.test(
      model,
    ),
  headers: (key) => ({ authorization: `Bearer ${key}` }),
  browserHeaders: {},
  browserAdvice:
    'Use a Bedrock API key, and put your region in the base URL. Whether Bedrock allows requests from a browser is not confirmed.',
  // The list of models is on another host.
  readModels: () => ({ ids: [] }),
  printPath: (path) => path.join('.'),
  writeError: ({ message }) => ({ message }),
  ownsError: (body) => typeof body.message === 'string' && Object.keys(body).length === 1,
};
