import { writeAndCheck } from '../../core/check/tools';
import type { Item, ToolsItem } from '../../core/decode/items';
import { loadFormats } from '../../core/formats';
import type { WireFormat } from '../../core/formats/wire-format';
import type { Format } from '../../core/model/tool';
import { validatorForExamples } from '../../core/schema/load-validator';
import type { LaneChoices } from './choices';
import { translatedLane, type DecodeLane, type LaneMaker } from './lane';
import { replyLanes } from './reply-lanes';
import { historyLanes, requestLanes } from './request-lanes';

async function toolLane({ tools }: ToolsItem, to: WireFormat): Promise<DecodeLane> {
  const validate = await validatorForExamples(tools);
  const { body, changes, links, problems } = await writeAndCheck(to, { turns: [], tools }, validate);
  const [key = ''] = to.request.places.tools;
  const own = changes.filter(({ kind, path }) => kind === 'lost' || path[0] === key);
  return translatedLane({ [key]: body[key] ?? [] }, { changes: own, links }, problems);
}

async function laneMaker(item: Item, choices: LaneChoices): Promise<LaneMaker | undefined> {
  if (item.kind === 'request') return requestLanes(item, choices);
  if (item.kind === 'history') return historyLanes(item, choices);
  if (item.kind === 'reply') return replyLanes(item, choices);
  return item.kind === 'tools' ? (to) => toolLane(item, to) : undefined;
}

export async function lanesOf(item: Item, choices: LaneChoices): Promise<Record<Format, DecodeLane> | undefined> {
  const make = await laneMaker(item, choices);
  const formats = await loadFormats(choices.lanes);
  return make && Object.fromEntries(await Promise.all(formats.map(async (to) => [to.id, await make(to)] as const)));
}
