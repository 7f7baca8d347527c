import type { Format } from '../model/tool';
import { anthropic } from './anthropic';
import { chat } from './chat';
import { responses } from './responses';
import type { WireFormat } from './wire-format';

/** What the page knows of a format before it has loaded the format's code. */
export interface ListedFormat {
  id: Format;
  name: string;
  /** Matches a text that may hold tools in its shape. Absent for a format that is always loaded. */
  toolSign?: RegExp;
  load(): Promise<WireFormat>;
}

/** The formats that the page opens with. They are part of the first load. */
export const DEFAULT_FORMATS: readonly WireFormat[] = [chat, responses, anthropic];

/** Every format, in lane order. Where a paste fits several equally well, the first wins. */
export const FORMAT_LIST: readonly ListedFormat[] = [
  ...DEFAULT_FORMATS.map((format) => ({ id: format.id, name: format.name, load: () => Promise.resolve(format) })),
  {
    id: 'gemini',
    name: 'Gemini',
    toolSign: /[fF]unction_?[dD]eclaration|parameters_?[jJ]son|OBJECT|google_?[sS]/,
    load: async () => (await import('./gemini')).gemini,
  },
  { id: 'bedrock', name: 'Converse', toolSign: /toolSpec/, load: async () => (await import('./bedrock')).bedrock },
];

export const FORMAT_IDS: readonly Format[] = FORMAT_LIST.map(({ id }) => id);

export const formatName = (id: Format): string => FORMAT_LIST.find((listed) => listed.id === id)?.name ?? id;

/** The formats with these ids, in lane order. */
export const loadFormats = (ids: readonly Format[] = FORMAT_IDS): Promise<WireFormat[]> =>
  Promise.all(FORMAT_LIST.filter(({ id }) => ids.includes(id)).map((listed) => listed.load()));

/** The formats that are needed to read the tools in a text. */
export const formatsForTools = (text: string): Promise<WireFormat[]> =>
  loadFormats(FORMAT_LIST.filter(({ toolSign }) => toolSign?.test(text) ?? true).map(({ id }) => id));

export async function loadFormat(id: Format): Promise<WireFormat> {
  const [format] = await loadFormats([id]);
  if (!format) throw new RangeError(`There is no format named "${id}". The formats are ${FORMAT_IDS.join(', ')}.`);
  return format;
}
