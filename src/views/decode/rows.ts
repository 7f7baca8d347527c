import { nextMove } from '../../core/check/next';
import type { Item, ReplyItem } from '../../core/decode/items';
import type { Path } from '../../core/json/path';
import { compactJson } from '../../core/json/print';
import { textOf, type Part, type Turn } from '../../core/model/conversation';
import { pairCalls, type Pair } from '../../core/model/pairing';
import type { Usage } from '../../core/model/reply';
import { clip, count, grouped } from '../../core/words';
import type { Verdict } from './summary';

/** One line of what an item says: a message, a call with its result, a piece of advice. */
export interface Row {
  label: string;
  /** Words, with backticks around code if `isAdvice`. */
  text?: string;
  isAdvice?: boolean;
  call?: { id: string; name: string; args: string; result?: string };
  status?: Verdict;
  at?: Path;
}

const TEXT_LENGTH = 600;
const MAX_ROWS = 5000;

const capital = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

function partRow(part: Part, role: string): Row {
  const { at } = part;
  if (part.type === 'opaque') return { label: capital(role), text: `[${part.label}]`, at };
  if (part.type === 'image') return { label: capital(role), text: '[image]', at };
  if (part.type === 'call')
    return { label: 'Call', call: { id: part.id, name: part.name, args: clip(part.argsText, TEXT_LENGTH) }, at };
  if (part.type === 'result')
    return { label: 'Result', call: { id: part.callId, name: '', args: clip(textOf(part.content), TEXT_LENGTH) }, at };
  return {
    label: capital(part.type === 'text' ? role : part.type),
    text: clip(part.text, TEXT_LENGTH) || '[not shown by the provider]',
    at,
  };
}

function pairRow({ call, results: [result] }: Pair): Row {
  const row = partRow(call, 'assistant');
  if (!result || !row.call) return { ...row, status: { tone: 'error', text: 'No result' } };
  const status: Verdict = result.isError ? { tone: 'warning', text: 'Failed' } : { tone: 'fine', text: 'Answered' };
  return { ...row, call: { ...row.call, result: clip(textOf(result.content), TEXT_LENGTH) }, status };
}

function conversationRows(turns: readonly Turn[]): Row[] {
  const { pairs, orphans } = pairCalls(turns);
  const rows = new Map<Part, Row>([
    ...pairs.map((pair): [Part, Row] => [pair.call, pairRow(pair)]),
    ...orphans.map((result): [Part, Row] => [
      result,
      { ...partRow(result, 'user'), status: { tone: 'warning', text: 'No call here' } },
    ]),
  ]);
  return turns.flatMap(({ role, parts }) =>
    parts.flatMap((part) => rows.get(part) ?? (part.type === 'result' ? [] : partRow(part, role))),
  );
}

export const usageText = ({ input, output, cached, reasoning }: Usage): string =>
  `${count(input, 'token')} in${cached ? ` (${cached} cached)` : ''}, ${grouped(output)} out${reasoning ? ` (${reasoning} reasoning)` : ''}`;

function replyRows({ reply, checks }: ReplyItem): Row[] {
  const calls = new Map(checks.map((check) => [check.call.part as Part, check]));
  const { action, advice } = nextMove(reply);
  const isBroken = checks.some(({ errors }) => errors.length > 0);
  return [
    ...reply.parts.map((part): Row => {
      const row = partRow(part, 'text');
      const check = calls.get(part);
      if (!check || !row.call) return row;
      const { call, errors, unchecked } = check;
      const allowed: Verdict = unchecked ? { tone: 'warning', text: 'Not checked' } : { tone: 'fine', text: 'Run it' };
      const status: Verdict = errors.length > 0 || action !== 'run' ? { tone: 'error', text: 'Do not run' } : allowed;
      return {
        ...row,
        call: {
          ...row.call,
          args: call.args === undefined ? row.call.args : clip(compactJson(call.args), TEXT_LENGTH),
        },
        status,
      };
    }),
    ...(reply.usage ? [{ label: 'Usage', text: usageText(reply.usage), at: ['usage'] }] : []),
    {
      label: 'Next',
      isAdvice: true,
      text: action === 'run' && isBroken ? `${advice} Answer a broken call with an error result.` : advice,
      at: reply.signalAt,
    },
  ];
}

function allRows(item: Item): Row[] {
  switch (item.kind) {
    case 'request':
    case 'history':
      return conversationRows(item.conversation.turns);
    case 'reply':
      return replyRows(item);
    case 'tools':
      return item.tools.map((tool) => ({
        label: tool.kind === 'function' ? 'Tool' : 'Built-in',
        call: { id: '', name: tool.name, args: '' },
        text: tool.kind === 'function' ? clip(tool.description ?? '', TEXT_LENGTH) : undefined,
        at: tool.at,
      }));
    case 'error':
      return [
        { label: 'Said', text: clip(item.message, 4 * TEXT_LENGTH) },
        { label: 'Cause', text: item.what, isAdvice: true },
        { label: 'Fix', text: item.remedy, isAdvice: true },
        {
          label: 'Retry',
          text: item.retry
            ? 'May help: the same request can succeed later.'
            : 'Will not help: the same request fails the same way.',
        },
      ];
  }
}

export function rowsOf(item: Item): Row[] {
  const rows = allRows(item);
  return rows.length > MAX_ROWS
    ? [...rows.slice(0, MAX_ROWS), { label: 'More', text: `${count(rows.length - MAX_ROWS, 'row')} not shown.` }]
    : rows;
}
