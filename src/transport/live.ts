import { readError } from '../core/formats/common/read-error';
import type { BasicFormat, WireFormat } from '../core/formats/wire-format';
import { asObject } from '../core/json/value';
import type { Ports } from '../core/loop/steps';
import { parseJson } from '../core/text/parse-json';
import { maskKeys, type Endpoint } from './endpoint';
import { exchange } from './exchange';
import { Server } from './server';

const MAX_MODEL_PAGES = 20;

/** Servers echo a key that they refuse. */
const masked = (text: string, key: string): string => maskKeys(text, [key]);

export const liveTransport =
  (format: WireFormat, endpoint: Endpoint, options: { signal: AbortSignal; timeoutMs: number }): Ports['send'] =>
  async ({ path, text: body }, { onText }) => {
    const server = new Server(format, endpoint);
    const failure = server.problem;
    if (failure) return { status: 0, text: '', failure, live: true };
    const key = endpoint.key.trim();
    const result = await exchange((signal) => server.post(path, body, signal), {
      ...options,
      framing: format.stream.framing,
      onText: (chunk) => onText(masked(chunk, key)),
      explain: () => server.explainFailure(),
    });
    return { ...result, text: masked(result.text, key), live: true };
  };

/** The ids in a server's list of models, or why there are none. */
export async function listModels(
  format: BasicFormat,
  endpoint: Endpoint,
): Promise<{ ids: string[]; failure?: string }> {
  const server = new Server(format, endpoint);
  const failure = server.problem;
  const ids: string[] = [];
  if (failure) return { ids, failure };
  try {
    for (let page = 0, query: string | undefined = ''; query !== undefined && page < MAX_MODEL_PAGES; page++) {
      const response = await server.getModels(query);
      const body = parseJson(masked(await response.text(), endpoint.key.trim()));
      if (!response.ok)
        return {
          ids,
          failure: `${response.status}: ${readError(body)?.message ?? 'the server sent no list of models.'}`,
        };
      const listed = format.vendor.readModels(asObject(body));
      ids.push(...listed.ids);
      query = listed.next;
    }
    return { ids: ids.sort() };
  } catch {
    return { ids, failure: await server.explainFailure() };
  }
}
