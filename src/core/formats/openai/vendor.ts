import { bracketPath } from '../../json/path';
import { asObjects, asText, isObject, type JsonObject } from '../../json/value';
import { COMMON_FORMATS, LOOKAROUND, outsideClasses, type Verdict } from '../../schema/subset';
import { typesOf } from '../../schema/walk';
import type { Vendor } from '../vendor';
import { MODELS } from './models';

const REFUSED = 'oneOf allOf not if then else dependentRequired dependentSchemas propertyNames'.split(' ');
const DOUBTED = (
  'uniqueItems contains minContains maxContains patternProperties minProperties maxProperties ' +
  'unevaluatedProperties unevaluatedItems additionalItems dependencies'
).split(' ');

function supportFor(keyword: string, node: JsonObject): Verdict {
  if (keyword === 'format') {
    // The list binds strings only: `int64` on an integer is accepted.
    return COMMON_FORMATS.includes(asText(node.format)) || !typesOf(node).includes('string') ? 'accepted' : 'refused';
  }
  if (keyword === 'pattern') return LOOKAROUND.test(outsideClasses(asText(node.pattern))) ? 'refused' : 'accepted';
  if (keyword === 'prefixItems') return isObject(node.items) ? 'accepted' : 'doubted';
  if (REFUSED.includes(keyword)) return 'refused';
  return DOUBTED.includes(keyword) ? 'doubted' : 'accepted';
}

function errorType(status: number): string {
  if (status === 429) return 'rate_limit_error';
  return status >= 500 ? 'server_error' : 'invalid_request_error';
}

/** The cheapest current model, and one of the few that take function tools on both APIs. */
export const DEFAULT_MODEL = 'gpt-6-luna';

export const openai: Vendor = {
  name: 'OpenAI',
  host: 'api.openai.com',
  basePath: '/v1',
  isImitated: true,
  models: MODELS,
  tokenCosts: { textFactor: 1, toolFactor: 1, toolsAs: 'typescript' },
  keyVariable: 'OPENAI_API_KEY',
  shellBaseUrl: '${OPENAI_BASE_URL:-https://api.openai.com/v1}',
  subset: { requiresEveryKey: true, annotatesRefs: false, typeBesideEnum: 'always', supportFor },
  ownsHost: (host) => /(?:^|\.)(?:api\.openai|openai\.azure)\.com$/.test(host),
  // `gpt-oss` and Ollama's `name:tag` ids are served by others.
  ownsModel: (model) => /^(?:ft:|(?:gpt-(?!oss)|chatgpt-|codex-|computer-use|o\d)[^:/]*$)/.test(model),
  headers: (key) => ({ authorization: `Bearer ${key}` }),
  browserHeaders: {},
  readModels: (body) => ({ ids: asObjects(body.data).map((model) => asText(model.id)) }),
  printPath: bracketPath,
  writeError: ({ message, status = 400, param, code }) => ({
    error: {
      message,
      type: errorType(status),
      param: param ?? null,
      code: code ?? null,
    },
  }),
  // Most compatible servers copy the envelope, so it proves nothing.
  ownsError: () => false,
};
