import { asArray, asObject, asObjects, asText, type JsonObject } from '../../json/value';
import { NUMERIC_KEYWORDS } from '../../schema/keywords';
import { COMMON_FORMATS, LOOKAROUND, outsideClasses, type Verdict } from '../../schema/subset';
import { typesOf } from '../../schema/walk';
import type { Vendor } from '../vendor';
import { MODELS } from './models';

export const API_VERSION = '2026-10-21';

/** The cheapest current model, and one that still takes a forced tool. */
export const DEFAULT_MODEL = 'claude-haiku-5-5';

const ACCEPTED = (
  'type properties required additionalProperties items anyOf allOf $ref $defs definitions $schema ' +
  'title description default'
).split(' ');
const REFUSED = [...NUMERIC_KEYWORDS, ...'minLength maxLength maxItems uniqueItems contains oneOf not'.split(' ')];
const BACKREFERENCE_OR_BOUNDARY = /\\[1-9kbB]/;

const ERROR_TYPES = new Map([
  [401, 'authentication_error'],
  [404, 'not_found_error'],
  [429, 'rate_limit_error'],
  [500, 'api_error'],
  [529, 'overloaded_error'],
]);

const acceptedIf = (condition: boolean): Verdict => (condition ? 'accepted' : 'refused');

function supportFor(keyword: string, node: JsonObject): Verdict {
  switch (keyword) {
    case 'format':
      if (!typesOf(node).includes('string')) return 'doubted';
      return acceptedIf([...COMMON_FORMATS, 'uri'].includes(asText(node.format)));
    case 'pattern': {
      const pattern = outsideClasses(asText(node.pattern));
      return acceptedIf(!LOOKAROUND.test(pattern) && !BACKREFERENCE_OR_BOUNDARY.test(pattern));
    }
    case 'minItems':
      return acceptedIf(node.minItems === 0 || node.minItems === 1);
    case 'enum':
    case 'const':
      return acceptedIf(
        [...asArray(node.enum), node.const].every((value) => value === null || typeof value !== 'object'),
      );
    default:
      if (ACCEPTED.includes(keyword)) return 'accepted';
      return REFUSED.includes(keyword) ? 'refused' : 'doubted';
  }
}

export const vendor: Vendor = {
  name: 'Anthropic',
  host: 'api.anthropic.com',
  basePath: '/v1',
  isImitated: true,
  models: MODELS,
  tokenCosts: { textFactor: 1.15, toolFactor: 1.35, toolsAs: 'json' },
  keyVariable: 'ANTHROPIC_API_KEY',
  shellBaseUrl: '${ANTHROPIC_BASE_URL:-https://api.anthropic.com}/v1',
  subset: { requiresEveryKey: false, annotatesRefs: true, typeBesideEnum: 'single', supportFor },
  isOutputAlwaysStrict: true,
  // Bedrock and Vertex serve Claude under the same rules.
  ownsHost: (host) =>
    /^api\.anthropic\.com$|^bedrock-[\w.-]+\.(?:amazonaws\.com|api\.aws)$|\baiplatform\.googleapis\.com$/.test(host),
  ownsModel: (model) => /^claude-[\w-]+$/.test(model),
  headers: (key) => ({ authorization: `Bearer ${key}`, 'anthropic-version': API_VERSION }),
  browserHeaders: { 'anthropic-dangerous-direct-browser-access': 'true' },
  ownHeaders: ['anthropic-version', 'anthropic-dangerous-direct-browser-access'],
  workspaceHeader: 'anthropic-workspace-id',
  sdkAddsBasePath: true,
  readModels: (body) => ({
    ids: asObjects(body.data).map((model) => asText(model.id)),
    next: body.has_more === true ? `?after_id=${encodeURIComponent(asText(body.last_id))}` : undefined,
  }),
  printPath: (path) => path.join('.'),
  writeError: ({ message, status = 400 }) => ({
    type: 'error',
    error: { type: ERROR_TYPES.get(status) ?? 'invalid_request_error', message },
  }),
  ownsError: (body) => body.type === 'error' && asText(asObject(body.error).type).endsWith('_error'),
};
