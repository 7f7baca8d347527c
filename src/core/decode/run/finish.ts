import type { RunCall } from '../../check/run/trace-calls';
import { turnTokens } from '../../check/run/turn-tokens';
import { toolTokens } from '../../check/tokens';
import { allParts, allTools } from '../../model/conversation';
import { qualifiedName, type Tool } from '../../model/tool';
import type { Item } from '../items';
import type { Gathered, Told } from './gather';
import type { Run, RunRequest, RunTurn } from './run';
import type { Telling } from './telling';

export type TurnIndexes = ReadonlyMap<RunTurn | undefined, number>;

/** The place of a break in its own request. A turn that requests share has the path that it was first read with. */
function cacheBreakOf({ change, telling: { sent, turnOf } }: Told): RunRequest['cacheBreak'] {
  if (!change?.cacheBreak) return undefined;
  const { area, subject, message, after } = change.cacheBreak;
  const index = (turnOf[0] ?? 0) + change.sharedTurns;
  const isShared = area === 'turns' && after && index < sent.conversation.turns.length;
  return { area, subject, message, after: isShared ? sent.placed(index).at : after };
}

/** The tokens of a request's tools and system prompt. */
function headTokens({ sent: { conversation, format }, turnOf }: Telling): number {
  const prompt = turnTokens(allParts(conversation.turns.slice(0, turnOf[0])), format);
  return conversation.tools.reduce((sum, tool) => sum + toolTokens(tool, format), prompt);
}

function wireRequests({ requests }: Gathered, items: readonly Item[], indexes: TurnIndexes): RunRequest[] {
  let forHead = 0;
  return requests.map((told) => {
    const { telling, answer, change, last, tokens } = told;
    if (!change || change.differences.some(({ area }) => area === 'tools' || area === 'system'))
      forHead = headTokens(telling);
    const got = items[answer ?? -1];
    return {
      item: telling.item,
      answer,
      isRefused: got?.kind === 'error',
      turn: indexes.get(last) ?? 0,
      usage: got?.kind === 'reply' ? got.reply.usage : undefined,
      tokens: tokens + forHead,
      cacheBreak: cacheBreakOf(told),
    };
  });
}

/** A framework's history tells of its requests by the usage that it keeps beside each reply. */
function toldRequests({ told, thread }: Gathered, items: readonly Item[], indexes: TurnIndexes): RunRequest[] {
  const byReply = new Map<number, Pick<RunRequest, 'item' | 'usage'>>();
  for (const { telling, slots } of told) {
    const item = items[telling.item];
    if (item?.kind !== 'history') continue;
    const turns = new Map(telling.turnOf.map((turn, unit) => [turn, indexes.get(slots[unit]?.turn)]));
    for (const { turn, ...usage } of item.usage) {
      const reply = turns.get(turn);
      if (reply !== undefined && !byReply.has(reply)) byReply.set(reply, { item: telling.item, usage });
    }
  }
  let sent = 0;
  return thread.turns.flatMap((turn, index) => {
    const request = byReply.get(index);
    const tokens = sent;
    sent += turn.tokens;
    return request ? [{ ...request, isRefused: false, turn: Math.max(0, index - 1), tokens }] : [];
  });
}

export function finishRun(gathered: Gathered, items: readonly Item[], indexes: TurnIndexes, calls: RunCall[]): Run {
  const { thread, told, requests } = gathered;
  const first = items[told[0]?.telling.item ?? 0];
  const tools = new Map<string, Tool>();
  for (const { telling } of told)
    for (const tool of allTools(telling.sent.conversation)) tools.set(qualifiedName(tool), tool);
  return {
    source: first?.kind === 'history' ? first.source : (first?.format?.name ?? ''),
    items: thread.items,
    turns: thread.turns,
    calls,
    requests: (requests.length > 0 ? wireRequests : toldRequests)(gathered, items, indexes),
    tools: [...tools.values()],
  };
}
