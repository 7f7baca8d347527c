import type { Path } from '../json/path';
import type { JsonObject } from '../json/value';
import type { Format } from './tool';

/** The object that something was read from. Whatever has no neutral form is still here. */
export interface Native {
  format: Format;
  at: Path;
  raw: JsonObject;
  /** The keys that any format can say in its own way. A dot leads into an object, as in `source.url`. */
  portable: readonly string[];
  /** For a call: the fields that its result must repeat. */
  echoed?: JsonObject;
}

/** The native fields of a result that answers this call. */
export const echoOf = (call: Native | undefined): Native | undefined =>
  call?.echoed && { format: call.format, at: [], raw: call.echoed, portable: [] };

/** Something in the neutral model that was read from somewhere. */
export interface Placed {
  /** Where it was read from. It is empty for what was made in code. */
  at: Path;
  native?: Native;
  /** For the fields that only some formats can say, where each was read from. */
  origins?: Partial<Record<string, Path>>;
}
