import type { WireFormat } from '../formats/wire-format';
import type { Path } from '../json/path';
import { asNumber, asObject, asObjects, asText, type JsonObject } from '../json/value';
import type { HttpFacts } from '../text/scan';
import { framingsOf, textOfBase64 } from './base64';
import { formatForUrl } from './choose-format';

export interface HarBody {
  http: HttpFacts;
  path: Path;
  text: string;
}

/** The bodies of the model calls in a HAR file. The rest of a page's traffic is passed over. */
export function harBodies(log: JsonObject, formats: readonly WireFormat[]): HarBody[] {
  return asObjects(log.entries).flatMap((entry, index) => {
    const request = asObject(entry.request);
    const response = asObject(entry.response);
    const url = asText(request.url);
    const sent = asText(asObject(request.postData).text);
    if (request.method !== 'POST' || !(formatForUrl(formats, url) ?? /"(?:messages|input|contents)"/.test(sent)))
      return [];
    const headers = new Map(
      asObjects(request.headers).map(({ name, value }) => [asText(name).toLowerCase(), asText(value)]),
    );
    const { text, encoding } = asObject(response.content);
    return [
      { http: { url, headers }, path: ['entries', index, 'request', 'postData', 'text'], text: sent },
      {
        http: { status: asNumber(response.status) },
        path: ['entries', index, 'response', 'content', 'text'],
        text: (encoding === 'base64' && textOfBase64(asText(text), framingsOf(formats))) || asText(text),
      },
    ];
  });
}
