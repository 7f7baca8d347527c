import { compactJson } from '../../json/print';
import {
  asArray,
  asNumber,
  asObject,
  asString,
  asText,
  isObject,
  isPresent,
  type Json,
  type JsonObject,
} from '../../json/value';
import type { ProviderError } from '../../model/problem';
import { readLiteral } from '../../text/literal';

const MAX_GATEWAYS = 4;
const ENVELOPE_IN_TEXT = /(?:\[\s*)?\{\s*["'](?:error|message|type|object|code|detail)["']\s*:/;

/** Pydantic names each place that it refuses as a list of steps. */
const validationMessage = (entry: Json): string =>
  [
    asArray(asObject(entry).loc)
      .map((step) => asString(step) ?? compactJson(step))
      .join('.'),
    asText(asObject(entry).msg),
  ]
    .filter(Boolean)
    .join(': ');

function messageOf(body: JsonObject): string | undefined {
  const { error, detail } = body;
  if (isObject(error)) {
    // SDK exceptions keep the whole body under `error`.
    return (
      asString(error.message) ??
      messageOf(error) ??
      (isPresent(error.code ?? error.type) ? compactJson(error) : undefined)
    );
  }
  if (typeof error === 'string' && error !== '') return [error, asText(body.message)].filter(Boolean).join(': ');
  if (typeof detail === 'string') return detail;
  if (asText(body.errorMessage)) {
    const [raw] = asArray(asObject(body.errorDetails).rawErrorMessage);
    return [body.errorMessage, body.errorDescription ?? raw].map(asText).filter(Boolean).join(': ');
  }
  const refused = asArray(detail ?? asObject(body.message).detail).filter((entry) => isPresent(asObject(entry).msg));
  if (refused.length > 0) return refused.map(validationMessage).join('; ');
  if (isPresent(body.msg) && Array.isArray(body.loc)) return validationMessage(body);
  // A validator's issue has a code and a message too, but is only a detail of the exception around it.
  if (Array.isArray(body.path)) return undefined;
  const isError =
    error === true || /error/i.test(asText(body.type) + asText(body.object)) || isPresent(body.code ?? body.statusCode);
  return isError ? asString(body.message) : undefined;
}

/** The error in a text that quotes an envelope, with the words that led up to it. */
function quotedError(text: string, gateways: number): ProviderError | undefined {
  const start = ENVELOPE_IN_TEXT.exec(text)?.index;
  const quoted = start === undefined ? undefined : readError(readLiteral(text, start).value, gateways);
  return quoted && { ...quoted, message: text.slice(0, start) + quoted.message };
}

/** Reads any server's error envelope. A gateway's words are followed by those of the provider or the model behind it. */
export function readError(value: Json | undefined, gateways = 0): ProviderError | undefined {
  const body = asObject(Array.isArray(value) && value.length === 1 ? value[0] : value);
  const message = messageOf(body);
  if (message === undefined) return undefined;
  const outer = isObject(body.error) ? body.error : body;
  const fields = isObject(outer.error) ? outer.error : outer;
  const status = [body.status, body.status_code, body.statusCode, fields.code]
    .map(Number)
    .find((n) => n >= 400 && n < 600);
  const error: ProviderError = {
    message,
    status,
    type: asString(fields.type) ?? asString(fields.status),
    code:
      asString(asObject(fields.details).error_code) ??
      asString(fields.code) ??
      (fields.code === status ? undefined : asNumber(fields.code)?.toString()),
    param: asString(fields.param),
  };
  const raw = asObject(fields.metadata).raw ?? asObject(fields.provider).body ?? fields.failed_generation;
  if (gateways >= MAX_GATEWAYS) return error;
  if (!isPresent(raw)) return { ...error, ...quotedError(message, gateways + 1), status };
  const upstream = typeof raw === 'string' ? quotedError(raw, gateways + 1) : readError(raw, gateways + 1);
  return {
    ...error,
    ...upstream,
    status,
    message: `${message}: ${upstream?.message ?? asString(raw) ?? compactJson(raw)}`,
  };
}
