import { correctRequest, type Corrected } from '../../core/check/fixes';
import { checkRequest } from '../../core/check/request';
import type { RequestItem } from '../../core/decode/items';
import type { Format } from '../../core/model/tool';
import type { TypedResults } from './typed-results';

/** What the user has asked of one item. */
export interface LaneChoices {
  lanes: readonly Format[];
  /** `act`: the corrected request, or what to append after a reply. `pasted`: the item as it is. */
  mode: 'act' | 'pasted';
  /** Fixes that are not certain, by `fixKey`. */
  accepted: string[];
  /** The model to translate for, where the user has picked one. */
  models?: Record<Format, string>;
  results: TypedResults;
}

/** The request as it will be shown and carried on: as pasted, or with its fixes made. */
export const requestToUse = async (
  { format, body, options }: RequestItem,
  { mode, accepted }: LaneChoices,
): Promise<Corrected> =>
  mode === 'act'
    ? correctRequest(format, body, options, accepted)
    : { body, applied: [], remaining: await checkRequest(format, body, options) };
