import type { WireFormat } from '../formats/wire-format';
import { asArray, asText, isObject, type JsonObject } from '../json/value';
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

/** Gives a request as each format would hold it. */
type BodyFor = (format: WireFormat) => JsonObject;

/** How many entries a request may add to the one before it, and still be known as its sequel. */
const MAX_ADDED_ENTRIES = 16;
/** By the last entry of each long history whose signs were clear. The requests of a log share their entries. */
const settled = new WeakMap<JsonObject, Choice>();

const lastEntries = ({ format, body }: Choice): JsonObject[] => {
  const history = asArray(body[format.request.places.history]);
  return history.length > MAX_ADDED_ENTRIES ? history.slice(-MAX_ADDED_ENTRIES).filter(isObject) : [];
};

/** A request that carries on an earlier one to the same model has its format, which spares reading it all again. */
function chooseAsBefore(bodyFor: BodyFor, formats: readonly WireFormat[]): Choice | undefined {
  const isAsBefore = (choice: Choice): boolean =>
    lastEntries(choice).some((entry) => {
      const before = settled.get(entry);
      return before?.format === choice.format && before.body.model === choice.body.model;
    });
  return formats.map((format) => ({ format, body: bodyFor(format), assumed: false })).find(isAsBefore);
}

/** The model only breaks a tie. */
function chooseBySigns(bodyFor: BodyFor, formats: readonly WireFormat[]): Choice | undefined {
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
  // The model is another vendor's, and the body has signs of that vendor's format too. It may be meant for either.
  const isRivalsModel =
    second !== undefined &&
    second.score > 0 &&
    second.format.vendor.ownsModel(asText(second.body.model)) &&
    second.format.vendor !== best.format.vendor;
  return { format: best.format, body: best.body, assumed: best.score === second?.score || isRivalsModel };
}

/** Picks a request's format: the user's word, else the URL, else the signs in the body. None if it is no request. */
export function chooseFormat(
  bodyFor: BodyFor,
  http: HttpFacts,
  { formats, format: forced }: { formats: readonly WireFormat[]; format?: Format },
): Choice | undefined {
  const found = chooseAsBefore(bodyFor, formats) ?? chooseBySigns(bodyFor, formats);
  if (!found) return undefined;
  const named = formats.find(({ id }) => id === forced) ?? formatForUrl(formats, http.url);
  const choice = named ? { format: named, body: bodyFor(named), assumed: false } : found;
  const last = lastEntries(choice).at(-1);
  if (last && !choice.assumed) settled.set(last, choice);
  return choice;
}
