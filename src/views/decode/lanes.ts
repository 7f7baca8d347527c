import type { CallCheck } from '../../core/check/calls';
import { correctRequest, type Corrected } from '../../core/check/fixes';
import { entriesAfter, errorResultText, errorSentence, nextMove } from '../../core/check/next';
import { checkRequest } from '../../core/check/request';
import { writeAndCheck } from '../../core/check/tools';
import type { Item, ReplyItem, RequestItem, ToolsItem } from '../../core/decode/items';
import { loadFormats } from '../../core/formats';
import { historyOf } from '../../core/formats/common/history';
import type { WireFormat, Written } from '../../core/formats/wire-format';
import { printJson } from '../../core/json/print';
import type { Json } from '../../core/json/value';
import { resultFor, type Conversation, type Turn } from '../../core/model/conversation';
import { isError, worstFirst, type Change, type PlacedProblem, type Problem } from '../../core/model/problem';
import type { Format } from '../../core/model/tool';
import { validatorForExamples } from '../../core/schema/load-validator';
import { translateReply, translateRequest } from '../../core/translate/translate';
import { marksFor, type LaneContent } from '../lane';

export interface DecodeLane extends LaneContent {
  label: 'As pasted' | 'Assembled' | 'Corrected' | 'Partly corrected' | 'Translated' | 'To append';
  remarks: string[];
  problems: Problem[];
}

/** What the user has asked of one item. */
export interface LaneChoices {
  lanes: readonly Format[];
  /** `act`: the corrected request, or what to append after a reply. `pasted`: the item as it is. */
  mode: 'act' | 'pasted';
  /** Fixes that are not certain, by `fixKey`. */
  accepted: string[];
  /** What each call returned, by its position. */
  results: Partial<Record<string, { text: string; isError: boolean }>>;
}

const MAX_LISTED = 1000;
const MAX_LINKS = 3000;
const SAME_PLACE = [{ from: [], to: [] }];

function lane(
  label: DecodeLane['label'],
  value: Json,
  written: Omit<Written, 'body'>,
  found: PlacedProblem[] = [],
  remarks: string[] = [],
): DecodeLane {
  const changes = written.changes.slice(0, MAX_LISTED);
  const problems = worstFirst(found)
    .slice(0, MAX_LISTED)
    .map((problem) => ({ ...problem, fix: undefined }));
  const isLossless = label === 'Translated' && !changes.some(({ kind }) => kind === 'lost');
  return {
    label,
    json: printJson(value),
    changes,
    marks: marksFor(changes, problems),
    links: written.links.slice(0, MAX_LINKS),
    problems,
    remarks: isLossless ? [...remarks, 'Nothing was lost.'] : remarks,
  };
}

/** The request as it will be shown and carried on: as pasted, or with its fixes made. */
export const requestToUse = async (
  { format, body, options }: RequestItem,
  { mode, accepted }: LaneChoices,
): Promise<Corrected> =>
  mode === 'act'
    ? correctRequest(format, body, options, accepted)
    : { body, applied: [], remaining: await checkRequest(format, body, options) };

type LaneMaker = (to: WireFormat) => Promise<DecodeLane>;

async function translatedLane(
  conversation: Conversation,
  to: WireFormat,
  from?: WireFormat,
  partial?: boolean,
): Promise<DecodeLane> {
  const { path, body, changes, links } = translateRequest(conversation, { from, to });
  const gap: Change[] = partial
    ? [{ kind: 'lost', path: [], message: 'Whatever the paste itself lacks is missing here too.' }]
    : [];
  const problems = await checkRequest(to, body, { url: path, partial });
  return { ...lane('Translated', body, { changes: [...gap, ...changes], links }, problems), path };
}

async function requestLanes(item: RequestItem, choices: LaneChoices): Promise<LaneMaker> {
  const { format: from, options } = item;
  const validate = await validatorForExamples(item.conversation.tools);
  const { body, applied, remaining } = await requestToUse({ ...item, options: { ...options, validate } }, choices);
  const conversation = applied.length > 0 ? from.request.read(body, options.url) : item.conversation;
  return async (to) => {
    if (to !== from) return translatedLane(conversation, to, from, options.partial);
    const fixes = applied.length > 0 ? [`Fixed: ${[...new Set(applied)].slice(0, 20).join('; ')}.`] : [];
    const corrected = remaining.some(isError) ? 'Partly corrected' : 'Corrected';
    const label = applied.length > 0 ? corrected : 'As pasted';
    return {
      ...lane(label, body, { changes: [], links: SAME_PLACE }, remaining, fixes),
      path: from.request.pathFor(conversation),
    };
  };
}

const replyIn = ({ format, body, reply }: ReplyItem, to: WireFormat): Written =>
  to === format ? { body, changes: [], links: SAME_PLACE } : translateReply(format, reply, to);

/** The result that is shown until the user writes one. */
export const defaultResult = ({ errors }: CallCheck): { text: string; isError: boolean } =>
  errors.length > 0
    ? { text: errorResultText(errorSentence(errors)), isError: true }
    : { text: '{"ok":true}', isError: false };

/** What a loop appends to its history after this reply: nothing, if the reply must be discarded. */
export function toAppend(item: ReplyItem, to: WireFormat, choices: LaneChoices): Json[] {
  const answers = (nextMove(item.reply).action === 'run' ? item.checks : []).map((check, index) => {
    const { text, isError } = choices.results[index] ?? defaultResult(check);
    return resultFor(check.call.part, text, isError);
  });
  const { ownTurn, results } = entriesAfter(item.format, item, answers);
  if (to === item.format || ownTurn.length === 0) return [...ownTurn, ...results];
  const turns: Turn[] = [
    { role: 'assistant', parts: item.reply.parts, at: [] },
    { role: 'user', parts: answers, at: [] },
  ];
  return historyOf(to, to.request.write({ turns, tools: [] }).body);
}

async function replyLane(item: ReplyItem, choices: LaneChoices, to: WireFormat): Promise<DecodeLane> {
  const written = replyIn(item, to);
  const ownLabel = item.stream ? 'Assembled' : 'As pasted';
  if (choices.mode === 'pasted') return lane(to === item.format ? ownLabel : 'Translated', written.body, written);
  const { action, advice } = nextMove(item.reply);
  const changes = written.changes.filter(({ kind }) => kind === 'lost');
  const entries = toAppend(item, to, choices);
  // The turn goes back untouched, so a problem in the reply is a problem in the next request.
  const options = { partial: true, isOtherServer: to === item.format && !to.vendor.ownsModel(item.reply.model) };
  const found = await checkRequest(to, { [to.request.places.history]: entries }, options);
  const problems = found.map((problem) => ({ ...problem, path: problem.path.slice(1) }));
  return lane('To append', entries, { changes, links: [] }, problems, [action === 'run' ? to.traits.result : advice]);
}

async function toolLane({ tools }: ToolsItem, to: WireFormat): Promise<DecodeLane> {
  const { body, changes, links, problems } = await writeAndCheck(
    to,
    { turns: [], tools },
    await validatorForExamples(tools),
  );
  const [key = ''] = to.request.places.tools;
  const own = changes.filter(({ kind, path }) => kind === 'lost' || path[0] === key);
  return lane('Translated', { [key]: body[key] ?? [] }, { changes: own, links }, problems);
}

async function laneMaker(item: Item, choices: LaneChoices): Promise<LaneMaker | undefined> {
  if (item.kind === 'request') return requestLanes(item, choices);
  if (item.kind === 'history') return (to) => translatedLane(item.conversation, to);
  if (item.kind === 'reply') return (to) => replyLane(item, choices, to);
  return item.kind === 'tools' ? (to) => toolLane(item, to) : undefined;
}

export async function lanesOf(item: Item, choices: LaneChoices): Promise<Record<Format, DecodeLane> | undefined> {
  const make = await laneMaker(item, choices);
  const formats = await loadFormats(choices.lanes);
  return make && Object.fromEntries(await Promise.all(formats.map(async (to) => [to.id, await make(to)] as const)));
}
