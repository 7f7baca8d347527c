import { bracketPath } from '../../json/path';
import { asObject, asObjects, asText } from '../../json/value';
import type { Vendor } from '../vendor';
import { snakeCase } from './keys';

export const DEFAULT_MODEL = 'gemini-3.8-flash';

const STATUSES = new Map([
  [403, 'PERMISSION_DENIED'],
  [404, 'NOT_FOUND'],
  [429, 'RESOURCE_EXHAUSTED'],
  [500, 'INTERNAL'],
  [503, 'UNAVAILABLE'],
]);

/** A model's version as a number, such as 3.5. It is 0 for a name that does not say. */
export const versionOf = (model = ''): number => Number(/gemini-(\d+(?:\.\d)?)-/.exec(model)?.[1] ?? 0);

export const vendor: Vendor = {
  name: 'Google',
  host: 'generativelanguage.googleapis.com',
  basePath: '/v1beta',
  keyVariable: 'GEMINI_API_KEY',
  shellBaseUrl: '${GOOGLE_GEMINI_BASE_URL:-https://generativelanguage.googleapis.com}/v1beta',
  // The mode `VALIDATED` takes any schema that the API takes at all.
  subset: { requiresEveryKey: false, annotatesRefs: true, typeBesideEnum: 'single', supportFor: () => 'accepted' },
  models: [
    [
      'gemini-4-argon gemini-4-carbon gemini-4-hydrogen gemini-4-neon gemini-3.8-flash gemini-3.7-flash gemini-3.6-flash gemini-3.5-flash-lite',
      { refusesPrefill: true },
    ],
    ['gemini-3.1-pro-preview gemini-2.5-flash gemini-2.5-pro', {}],
  ],
  ownsHost: (host) => /(?:^generativelanguage|aiplatform)\.googleapis\.com$/.test(host),
  ownsModel: (model) => /^(?:models\/)?(?:gemini|gemma)-[\w.-]+$/.test(model),
  headers: (key) => ({ 'x-goog-api-key': key }),
  browserHeaders: {},
  readModels: ({ models, nextPageToken }) => ({
    ids: asObjects(models).map(({ name }) => asText(name).replace(/^models\//, '')),
    next: asText(nextPageToken) ? `?pageToken=${encodeURIComponent(asText(nextPageToken))}` : undefined,
  }),
  printPath: (path) => bracketPath(path.map((step) => (step === 'functionDeclarations' ? snakeCase(step) : step))),
  writeError: ({ message, status = 400 }) => ({
    error: { code: status, message, status: STATUSES.get(status) ?? 'INVALID_ARGUMENT' },
  }),
  ownsError: ({ error }) =>
    typeof asObject(error).code === 'number' && /^[A-Z_]+$/.test(asText(asObject(error).status)),
};
