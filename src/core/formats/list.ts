import type { Format } from '../model/tool';
import { basics as anthropic } from './anthropic/basics';
import { basics as chat } from './chat/basics';
import { basics as responses } from './responses/basics';
import type { BasicFormat, WireFormat } from './wire-format';

// The page's first load holds this file, but not the index, which brings the replies and streams with it.

/** What the page knows of a format before it has loaded the format's code. */
interface LaterFormat extends Pick<BasicFormat, 'id' | 'name'> {
  /** Matches a text that may hold tools in its shape. */
  toolSign: RegExp;
  load(): Promise<WireFormat>;
}

/** The formats that the page opens with. */
export const FIRST_FORMATS: readonly BasicFormat[] = [chat, responses, anthropic];

const LATER_FORMATS: readonly LaterFormat[] = [
  {
    id: 'gemini',
    name: 'Gemini',
    toolSign: /[fF]unction_?[dD]eclaration|parameters_?[jJ]son|OBJECT|google_?[sS]/,
    load: async () => (await import('./gemini')).gemini,
  },
  { id: 'bedrock', name: 'Converse', toolSign: /toolSpec/, load: async () => (await import('./bedrock')).bedrock },
];

/** Every format, in lane order. Where a paste fits several equally well, the first wins. */
export const FORMAT_LIST: readonly Pick<BasicFormat, 'id' | 'name'>[] = [...FIRST_FORMATS, ...LATER_FORMATS];

export const FORMAT_IDS: readonly Format[] = FORMAT_LIST.map(({ id }) => id);

export const formatName = (id: Format): string => FORMAT_LIST.find((listed) => listed.id === id)?.name ?? id;

/** The formats with these ids, in lane order. The first three are taken from `first`, and the others are fetched. */
export async function loadBeside<First extends BasicFormat>(
  first: readonly First[],
  ids: readonly Format[],
): Promise<(First | WireFormat)[]> {
  const isWanted = ({ id }: { id: Format }): boolean => ids.includes(id);
  const later = await Promise.all(LATER_FORMATS.filter(isWanted).map((listed) => listed.load()));
  return [...first.filter(isWanted), ...later];
}

export const loadBasics = (ids: readonly Format[]): Promise<BasicFormat[]> => loadBeside(FIRST_FORMATS, ids);

/** The formats that are needed to read the tools in a text. */
export const formatsForTools = (text: string): Promise<BasicFormat[]> =>
  loadBasics([...FIRST_FORMATS, ...LATER_FORMATS.filter(({ toolSign }) => toolSign.test(text))].map(({ id }) => id));
