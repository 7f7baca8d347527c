import type { Format } from '../model/tool';
import { anthropic } from './anthropic';
import { chat } from './chat';
import { FORMAT_IDS, loadBeside } from './list';
import { responses } from './responses';
import type { WireFormat } from './wire-format';

export { FORMAT_IDS, FORMAT_LIST, formatName } from './list';

/** The formats that the page opens with, whole. */
export const DEFAULT_FORMATS: readonly WireFormat[] = [chat, responses, anthropic];

/** The formats with these ids, in lane order. */
export const loadFormats = (ids: readonly Format[] = FORMAT_IDS): Promise<WireFormat[]> =>
  loadBeside(DEFAULT_FORMATS, ids);

export async function loadFormat(id: Format): Promise<WireFormat> {
  const [format] = await loadFormats([id]);
  if (!format) throw new RangeError(`There is no format named "${id}". The formats are ${FORMAT_IDS.join(', ')}.`);
  return format;
}
