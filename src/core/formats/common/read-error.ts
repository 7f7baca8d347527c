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
import { parseJson } from '../../text/parse-json';

const MAX_GATEWAYS = 4;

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
  if (asArray(detail).some((entry) => isPresent(asObject(entry).msg))) return compactJson(detail ?? null);
  const isError = /error/i.test(asText(body.type) + asText(body.object)) || isPresent(body.code ?? body.statusCode);
  return isError ? asString(body.message) : undefined;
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
    code: asString(asObject(fields.details).error_code) ?? asString(fields.code) ?? asNumber(fields.code)?.toString(),
    param: asString(fields.param),
  };
  const raw = asObject(fields.metadata).raw ?? asObject(fields.provider).body ?? fields.failed_generation;
  if (!isPresent(raw) || gateways >= MAX_GATEWAYS) return error;
  const upstream = readError(typeof raw === 'string' ? parseJson(raw) : raw, gateways + 1);
  return {
    ...error,
    ...upstream,
    status,
    message: `${message}: ${upstream?.message ?? asString(raw) ?? compactJson(raw)}`,
  };
}
