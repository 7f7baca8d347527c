import { nextMove } from '../../core/check/next';
import type { WireFormat } from '../../core/formats/wire-format';
import { startsWith, type PathLink } from '../../core/json/path';
import { asArray } from '../../core/json/value';
import type { NormaliseStep, ReplyStep, RequestStep } from '../../core/loop/steps';
import { allParts } from '../../core/model/conversation';
import type { Problem } from '../../core/model/problem';
import { code } from '../../core/words';
import { marksFor } from '../lane';
import { content, landmarks, marked, type StepContent } from './content';
import { tokensText } from './summary';

export function presentRequest(
  format: WireFormat,
  { request: { path, body: request }, known, changes, problems, round }: RequestStep,
): StepContent {
  const { turns, tools } = format.request.read(request);
  const added =
    known === 0
      ? []
      : asArray(request[format.request.places.history])
          .map((_, index) => [format.request.places.history, index])
          .slice(known);
  const toolLinks = tools.flatMap((tool, index): PathLink[] => [
    { from: ['tool', index], to: tool.at },
    ...(tool.kind === 'function' ? [{ from: ['tool', index, 'schema'], to: tool.schemaAt }] : []),
  ]);
  // The rewrite of the tools is Define's subject.
  const shown = changes.filter((change) => !startsWith(change.path, format.request.places.tools));
  return content(request, {
    path,
    changes: shown,
    marks: [...marked('focus', added), ...marksFor(shown, problems)],
    links: [...toolLinks, ...landmarks(allParts(turns))],
    remarks: [
      round === 1 && known === 0
        ? format.traits.tool
        : 'The whole history is sent again, with the new entries at its end.',
    ],
    problems,
  });
}

function waitAdvice(retryAfter: string | undefined): string[] {
  if (retryAfter === undefined) return [];
  const wait = /^[\d.]+$/.test(retryAfter) ? `for ${retryAfter} s` : `until ${code(retryAfter)}`;
  return [`The server asks you to wait ${wait} before you retry (\`retry-after\`).`];
}

export function presentReply(
  format: WireFormat,
  { body, exchange, reply, failure, streamProblems, events, record }: ReplyStep,
): StepContent {
  const problems: Problem[] = [
    ...(failure ? [{ id: 'failure', severity: 'error' as const, message: failure.message }] : []),
    ...streamProblems,
  ];
  const retried =
    record?.retried?.map(
      (status, index) => `Attempt ${index + 1} ${status >= 400 ? `was answered with ${status}` : 'did not finish'}.`,
    ) ?? [];
  const notes = [...retried, ...waitAdvice(exchange.retryAfter)];
  if (body === undefined) return content(null, { json: exchange.text, isText: true, problems, remarks: notes });
  const parts = reply?.parts ?? [];
  const hasReasoning = parts.some(({ type }) => type === 'reasoning');
  return content(body, {
    marks: marked(
      'focus',
      parts.filter(({ type }) => type === 'call').map(({ at }) => at),
    ),
    links: [...landmarks(parts), ...(reply ? [{ from: ['signal'], to: reply.signalAt }] : [])],
    remarks: [
      ...notes,
      ...(failure ? [] : [events ? format.traits.stream : format.traits.signal]),
      ...(hasReasoning ? [format.traits.reasoning] : []),
      ...(reply?.usage ? [`${tokensText(reply.usage, exchange.live === true)}.`] : []),
    ],
    problems,
  });
}

export function presentNormalise(format: WireFormat, { body, reply, calls, problems }: NormaliseStep): StepContent {
  const signal = `The stop signal ${code(String(reply.signalAt.at(-1)))} is ${code(reply.signal ?? 'null')}.`;
  return content(body, {
    marks: [
      ...marked('signal', [reply.signalAt]),
      ...marked(
        'focus',
        calls.map(({ part }) => part.argsAt),
      ),
      ...marksFor([], problems),
    ],
    links: [...landmarks(reply.parts), { from: ['signal'], to: reply.signalAt }],
    remarks: calls.length > 0 ? [signal, format.traits.args] : [`${signal} ${nextMove(reply).advice}`],
    problems,
  });
}
