import { readError } from '../formats/common/read-error';
import { omit } from '../json/value';
import type { Found } from './found';
import { placement } from './piece';
import type { WireCollector } from './wire';

/** Makes a piece of each error body, once however often an exception prints it. */
export class ErrorCollector {
  /** The message that was last found within the outermost value being read. */
  #messageHere?: string;

  constructor(
    readonly wire: WireCollector,
    /** Looks through an exception's other fields, which may hold the request that caused it. */
    readonly visitRest: (found: Found) => void,
  ) {}

  beginValue(): void {
    this.#messageHere = undefined;
  }

  /** A vendor's envelope may be no more than a message, as a log's record is too. It then has to stand alone or have a status. */
  #isBareError({ document: { source, start, end }, path, value }: Found): boolean {
    if (
      path.length > 0 ||
      value.error !== undefined ||
      !this.wire.options.formats.some(({ vendor }) => vendor.ownsError(value))
    )
      return false;
    return (
      (this.wire.http.status ?? 0) >= 400 ||
      (end - start > source.text.length / 2 && source.text.trim().length === end - start)
    );
  }

  take(found: Found): boolean {
    const { document, path, value } = found;
    const error = readError(this.#isBareError(found) ? { error: value } : value);
    if (!error) return false;
    const { http } = this.wire;
    this.visitRest({ ...found, value: omit(value, ['error', 'message', 'detail']) });
    // The rows of a batch are separate errors, even with one message.
    const isInNoList = path.every((step) => typeof step === 'string');
    const isSameException = path.length === 0 || (this.#messageHere === error.message && isInNoList);
    this.#messageHere = error.message;
    const last = this.wire.pieces.at(-1);
    if (isSameException && last?.kind === 'error' && last.error.message === error.message) return true;
    const withStatus = { ...error, status: error.status ?? http.status };
    return this.wire.add({ kind: 'error', error: withStatus, body: value, http, ...placement(document, path) });
  }
}
