import { checkRequest } from '../../core/check/request';
import type { HistoryItem, RequestItem } from '../../core/decode/items';
import type { WireFormat } from '../../core/formats/wire-format';
import { printJson } from '../../core/json/print';
import type { Conversation } from '../../core/model/conversation';
import { isError, type Change } from '../../core/model/problem';
import { validatorForExamples } from '../../core/schema/load-validator';
import { translateRequest } from '../../core/translate/request';
import { requestToUse, type LaneChoices } from './choices';
import { correctionDiff } from './correction';
import { lane, translatedLane, UNCHANGED, type DecodeLane, type LaneMaker } from './lane';

const MAX_FIXES_NAMED = 20;
const GAP: Change = {
  kind: 'lost',
  path: [],
  message: 'The paste is incomplete, so this translation is incomplete too.',
};

async function translation(
  conversation: Conversation,
  { from, to, partial }: { from?: WireFormat; to: WireFormat; partial?: boolean },
  { models }: LaneChoices,
): Promise<DecodeLane> {
  const { path, body, changes, links } = translateRequest(conversation, { from, to, model: models?.[to.id] });
  const problems = await checkRequest(to, body, { url: path, partial });
  return {
    ...translatedLane(body, { changes: partial ? [GAP, ...changes] : changes, links }, problems),
    path,
    model: to.request.read(body, path).model,
  };
}

export async function requestLanes(item: RequestItem, choices: LaneChoices): Promise<LaneMaker> {
  const { format: from, options } = item;
  const validate = await validatorForExamples(item.conversation.tools);
  const { body, applied, remaining } = await requestToUse({ ...item, options: { ...options, validate } }, choices);
  const conversation = applied.length > 0 ? from.request.read(body, options.url) : item.conversation;
  return async (to) => {
    if (to !== from) return translation(conversation, { from, to, partial: options.partial }, choices);
    const own = { ...lane('As pasted', body, UNCHANGED, remaining), path: from.request.pathFor(conversation) };
    if (applied.length === 0) return own;
    const isCorrected = !remaining.some(isError);
    return {
      ...own,
      label: isCorrected ? 'Corrected' : 'Partly corrected',
      isCorrected,
      remarks: [`These fixes were made: ${[...new Set(applied)].slice(0, MAX_FIXES_NAMED).join('; ')}.`],
      diff: correctionDiff(printJson(item.body), own.json),
    };
  };
}

/** A reader keeps only the conversation, so nothing can be said about what was lost. */
export const historyLanes =
  ({ conversation, source }: HistoryItem, choices: LaneChoices): LaneMaker =>
  async (to) => ({
    ...(await translation(conversation, { to }, choices)),
    remarks: [`This was written from the history. The request that ${source} really sends may differ.`],
  });
