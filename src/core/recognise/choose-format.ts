import type { WireFormat } from '../formats/wire-format';
import { asText, type JsonObject } from '../json/value';
import type { Format } from '../model/tool';
import type { HttpFacts } from '../text/scan';

export function formatForUrl(formats: readonly WireFormat[], url = ''): WireFormat | undefined {
  const path = url.replace(/\/?(?:\?.*)?$|\/count_?tokens$/i, '');
  return formats.find(({ request }) => request.pathPattern.test(path));
}

export interface Choice {
  format: WireFormat;
  body: JsonObject;
  assumed: boolean;
}

/**
 * Picks a request's format: the user's word, else the URL, else the signs in the body, with the model
 * only to break a tie. `bodyFor` gives the request as each format would hold it.
 */
export function chooseFormat(
  bodyFor: (format: WireFormat) => JsonObject,
  http: HttpFacts,
  { formats, format: forced }: { formats: readonly WireFormat[]; format?: Format },
): Choice | undefined {
  const [best, second] = formats
    .flatMap((format) => {
      const body = bodyFor(format);
      const signs = format.request.evidence(body);
      return signs === undefined
        ? []
        : [{ format, body, score: signs + (format.vendor.ownsModel(asText(body.model)) ? 0.5 : 0) }];
    })
    .sort((a, b) => b.score - a.score);
  if (!best) return undefined;
  const named = formats.find(({ id }) => id === forced) ?? formatForUrl(formats, http.url);
  if (named) return { format: named, body: bodyFor(named), assumed: false };
  // The model is another vendor's, and the body has signs of that vendor's format too. It may be meant for either.
  const isRivalsModel =
    second !== undefined &&
    second.score > 0 &&
    second.format.vendor.ownsModel(asText(second.body.model)) &&
    second.format.vendor !== best.format.vendor;
  return { format: best.format, body: best.body, assumed: best.score === second?.score || isRivalsModel };
}
