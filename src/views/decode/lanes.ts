import { checkRequest } from '../../core/check/request';
import { writeAndCheck } from '../../core/check/tools';
import type { Item, ReplyItem, RequestItem, ToolsItem } from '../../core/decode/items';
import { formatById, perFormat } from '../../core/formats';
import { historyOf } from '../../core/formats/common/history';
import { readTools } from '../../core/formats/common/read-tool';
import type { WireFormat, Written } from '../../core/formats/wire-format';
import { compactJson, printJson } from '../../core/json/print';
import type { Json } from '../../core/json/value';
import { resultFor, type Turn } from '../../core/model/conversation';
import { isError, worstFirst, type Change, type PlacedProblem, type Problem } from '../../core/model/problem';
import { nextMove } from '../../core/model/reply';
import type { Format } from '../../core/model/tool';
import { validatorForExamples } from '../../core/schema/load-validator';
import { correctRequest, translateReply, translateRequest } from '../../core/translate/translate';
import { marksFor, type LaneContent } from '../lane';

export interface DecodeLane extends LaneContent {
  label: 'As pasted' | 'Assembled' | 'Corrected' | 'Partly corrected' | 'Translated' | 'To append';
  remarks: string[];
  problems: Problem[];
}

/** What the user has asked of one item. */
export interface LaneChoices {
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
export const requestToUse = (
  { format, body, options }: RequestItem,
  { mode, accepted }: LaneChoices,
): ReturnType<typeof correctRequest> =>
  mode === 'act'
    ? correctRequest(formatById[format], body, options, accepted)
    : { body, applied: [], remaining: checkRequest(formatById[format], body, options) };

async function requestLanes(item: RequestItem, choices: LaneChoices): Promise<Record<Format, DecodeLane>> {
  const from = formatById[item.format];
  const validate = await validatorForExamples(readTools(item.body, [], from.id));
  const { body, applied, remaining } = requestToUse({ ...item, options: { ...item.options, validate } }, choices);
  return perFormat((to) => {
    if (to === from) {
      const fixes = applied.length > 0 ? [`Fixed: ${[...new Set(applied)].slice(0, 20).join('; ')}.`] : [];
      const corrected = remaining.some(isError) ? 'Partly corrected' : 'Corrected';
      return lane(
        applied.length > 0 ? corrected : 'As pasted',
        body,
        { changes: [], links: SAME_PLACE },
        remaining,
        fixes,
      );
    }
    const written = translateRequest(from, body, to);
    const { partial } = item.options;
    const gap: Change[] = partial
      ? [{ kind: 'lost', path: [], message: 'Whatever the paste itself lacks is missing here too.' }]
      : [];
    return lane(
      'Translated',
      written.body,
      { ...written, changes: [...gap, ...written.changes] },
      checkRequest(to, written.body, { partial }),
    );
  });
}

const replyIn = (item: ReplyItem, to: WireFormat): Written =>
  to.id === item.format
    ? { body: item.body, changes: [], links: SAME_PLACE }
    : translateReply(formatById[item.format], item.reply, to);

/** The result that stands in until the user writes one. */
export const defaultResult = ({ read }: ReplyItem, index: number): { text: string; isError: boolean } => {
  const fault = read[index]?.fault;
  return fault
    ? { text: compactJson({ error: `The arguments ${fault}.`.replaceAll('`', "'") }), isError: true }
    : { text: '{"ok":true}', isError: false };
};

/** What a loop appends to its history after this reply: nothing, if the reply must be discarded. */
export function toAppend(item: ReplyItem, to: WireFormat, { results }: LaneChoices): Json[] {
  const { action } = nextMove(item.reply);
  if (action === 'halt' || action === 'resend') return [];
  const answers = (action === 'run' ? item.read : []).map(({ part }, index) => {
    const { text, isError } = results[index] ?? defaultResult(item, index);
    return resultFor(part, text, isError);
  });
  if (to.id === item.format) return [...to.assistantTurn(item.body), ...to.writeResults(answers)];
  const turns: Turn[] = [
    { role: 'assistant', parts: item.reply.parts, at: [] },
    { role: 'user', parts: answers, at: [] },
  ];
  return historyOf(to, to.writeRequest({ turns, tools: [] }).body);
}

const replyLanes = (item: ReplyItem, choices: LaneChoices): Record<Format, DecodeLane> =>
  perFormat((to) => {
    const written = replyIn(item, to);
    if (choices.mode === 'pasted')
      return lane(
        to.id !== item.format ? 'Translated' : item.stream ? 'Assembled' : 'As pasted',
        written.body,
        written,
      );
    const { action, advice } = nextMove(item.reply);
    const changes = written.changes.filter(({ kind }) => kind === 'lost');
    const entries = toAppend(item, to, choices);
    // The turn goes back untouched, so a fault in the reply is a fault in the next request.
    const options = { partial: true, isOtherServer: to.id === item.format && !to.vendor.ownsModel(item.reply.model) };
    const problems = checkRequest(to, { [to.historyKey]: entries }, options).map((problem) => ({
      ...problem,
      path: problem.path.slice(1),
    }));
    return lane('To append', entries, { changes, links: [] }, problems, [action === 'run' ? to.traits.result : advice]);
  });

async function toolLanes({ tools }: ToolsItem): Promise<Record<Format, DecodeLane>> {
  const validate = await validatorForExamples(tools);
  return perFormat((to) => {
    const { body, changes, links, problems } = writeAndCheck(to, { turns: [], tools }, validate);
    const own = changes.filter(({ kind, path }) => kind === 'lost' || path[0] === 'tools');
    return lane('Translated', { tools: body.tools ?? [] }, { changes: own, links }, problems);
  });
}

export async function lanesOf(item: Item, choices: LaneChoices): Promise<Record<Format, DecodeLane> | undefined> {
  if (item.kind === 'request') return requestLanes(item, choices);
  if (item.kind === 'reply') return replyLanes(item, choices);
  return item.kind === 'tools' ? toolLanes(item) : undefined;
}
