import { FORMATS } from '../formats';
import type { WireFormat } from '../formats/wire-format';
import { asText, isPresent, type JsonObject } from '../json/value';
import type { Format } from '../model/tool';
import type { HttpFacts } from '../text/scan';

export const formatForUrl = (url = ''): WireFormat | undefined =>
  FORMATS.find(({ endpoint }) => url.replace(/\/?(?:\?.*)?$|\/count_?tokens$/i, '').endsWith(endpoint));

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
  forced?: Format,
): Choice | undefined {
  const [best, second] = FORMATS.flatMap((format) => {
    const body = bodyFor(format);
    const signs = format.requestEvidence(body);
    return signs === undefined
      ? []
      : [{ format, body, score: signs + (format.vendor.ownsModel(asText(body.model)) ? 0.5 : 0) }];
  }).sort((a, b) => b.score - a.score);
  if (!best) return undefined;
  const named = FORMATS.find(({ id }) => id === forced) ?? formatForUrl(http.url);
  if (named) return { format: named, body: bodyFor(named), assumed: false };
  // A gateway takes any model in any format, but so does a request that was ported by halves.
  const isRivalsModel =
    second !== undefined &&
    second.score > 0 &&
    second.format.vendor.ownsModel(asText(second.body.model)) &&
    second.format.vendor !== best.format.vendor;
  return { format: best.format, body: best.body, assumed: best.score === second?.score || isRivalsModel };
}

/** Whether a request is plainly for a server that only imitates its format. */
export function isBoundElsewhere({ vendor }: WireFormat, body: JsonObject, { url = '' }: HttpFacts): boolean {
  const host = /^(?:https?:\/\/|(?=localhost))([\w.-]+)/.exec(url)?.[1];
  if (host) return !vendor.ownsHost(host);
  return isPresent(body.model) && !vendor.ownsModel(asText(body.model));
}
