import type { Format } from '../model/tool';
import { anthropic } from './anthropic';
import { chat } from './chat';
import { responses } from './responses';
import type { WireFormat } from './wire-format';

/** In lane order. Where a paste fits several equally well, the first wins. */
export const formatById: Readonly<Record<Format, WireFormat>> = { chat, responses, anthropic };

export const FORMATS: readonly WireFormat[] = Object.values(formatById);

/** One value for each format. */
export const perFormat = <Value>(make: (format: WireFormat) => Value): Record<Format, Value> =>
  Object.fromEntries(FORMATS.map((format) => [format.id, make(format)])) as Record<Format, Value>;
