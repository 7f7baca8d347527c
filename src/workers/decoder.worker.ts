import { expose } from 'comlink';
import { examine } from '../core/decode/decode';
import type { Examined } from '../core/decode/items';
import type { Path } from '../core/json/path';
import type { Span } from '../core/model/problem';
import type { Format } from '../core/model/tool';
import { handOver, type HandOver } from '../views/decode/hand-over';
import { defaultResult, lanesOf, type DecodeLane, type LaneChoices } from '../views/decode/lanes';
import { pathAtPasteOffset } from '../views/decode/pointing';
import { rowsOf, type Row } from '../views/decode/rows';
import { summarise, type Summary } from '../views/decode/summary';
import { withSource } from '../views/define/describe';
import { Playback, type Frame } from '../views/playback';

export interface PasteJob {
  paste: string;
  format?: Format;
  /** Define's text, for checking calls whose tools are not in the paste. */
  tools: string;
}

export interface Detail {
  rows: Row[];
  lanes?: Record<Format, DecodeLane>;
  /** The calls that await a result, each with the one that stands in for it. */
  calls: { id: string; name: string; text: string; isError: boolean }[];
  events?: number;
}

const MAX_EDITABLE_RESULTS = 50;

// The decoded paste stays here. The page asks for the small part that it is about to show.
let examined: Examined | undefined;
let playback: Playback | undefined;

const api = {
  ready: (): void => undefined,

  async read({ paste, format, tools: source }: PasteJob, report: (share: number) => void): Promise<Summary> {
    const tools = await withSource(source, (read) => read.tools);
    const onProgress = (offset: number): void => report(offset / paste.length);
    examined = await examine(paste, { format, tools: 'broken' in tools ? [] : tools, keepEvents: true, onProgress });
    return summarise(paste, examined);
  },

  async detail(index: number, choices: LaneChoices): Promise<Detail | undefined> {
    const item = examined?.items[index];
    if (!item) return undefined;
    const reply = item.kind === 'reply' ? item : undefined;
    const calls = reply?.checks
      .slice(0, MAX_EDITABLE_RESULTS)
      .map((check) => ({ id: check.call.part.id, name: check.call.part.name, ...defaultResult(check) }));
    return {
      rows: rowsOf(item),
      lanes: await lanesOf(item, choices),
      calls: calls ?? [],
      events: reply?.stream?.length,
    };
  },

  frame(index: number, count: number): Frame | undefined {
    const item = examined?.items[index];
    if (item?.kind !== 'reply' || !item.stream?.events) return undefined;
    if (playback?.events !== item.stream.events) playback = new Playback(item.format, item.stream.events);
    return playback.frameAt(count);
  },

  locate: (index: number, path: Path): Span | undefined => examined?.locators[index]?.(path),

  pathAt: (index: number, offset: number): Path | undefined => examined && pathAtPasteOffset(examined, index, offset),

  handOver: (index: number, choices: LaneChoices): Promise<HandOver> => handOver(examined?.items ?? [], index, choices),
};

export type DecoderApi = typeof api;

expose(api);
