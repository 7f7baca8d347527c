import { DEFAULT_FORMATS } from '../../src/core/formats';

/** The formats that the page opens with. */
export const FORMATS = DEFAULT_FORMATS;

export const formatById = Object.fromEntries(FORMATS.map((format) => [format.id, format]));

/** A reply's body as the text of its stream. */
export const streamText = ({ stream }, body) =>
  stream.framing.write(stream.write(body)).map(stream.framing.decoder()).join('');
