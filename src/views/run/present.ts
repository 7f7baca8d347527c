import { nextMove } from '../../core/check/next';
import type { ReadCall } from '../../core/check/read-calls';
import type { WireFormat } from '../../core/formats/wire-format';
import { bracketPath, startsWith, type Path, type PathLink } from '../../core/json/path';
import { inlineJson, printJson } from '../../core/json/print';
import { asArray, type Json } from '../../core/json/value';
import { reasonsNotToRun } from '../../core/loop/calls';
import type {
  AnswerStep,
  NormaliseStep,
  ReplyStep,
  RequestStep,
  ResultStep,
  RunStep,
  Step,
  ValidateStep,
} from '../../core/loop/steps';
import { allParts, type Part } from '../../core/model/conversation';
import type { Change, Problem } from '../../core/model/problem';
import { clip, code, codeList } from '../../core/words';
import { marksFor, type LaneContent, type Mark } from '../lane';

/** One step as a lane shows it. */
export interface StepContent extends LaneContent {
  remarks: string[];
  problems: Problem[];
  /** The lane holds plain text rather than JSON. */
  isText?: boolean;
}

const content = (value: Json, rest: Partial<StepContent>): StepContent => ({
  json: printJson(value),
  marks: [],
  changes: [],
  links: [],
  remarks: [],
  problems: [],
  ...rest,
});

const marked = (tone: Mark['tone'], paths: readonly Path[]): Mark[] => paths.map((path) => ({ path, tone }));

/** Gives the nth call, result or text the same address in every lane. */
function landmarks(parts: readonly Part[], relocate: (path: Path) => Path = (path) => path): PathLink[] {
  const seen = new Map<string, number>();
  return parts.flatMap((part) => {
    const from = [part.type, seen.get(part.type) ?? 0];
    seen.set(part.type, Number(from[1]) + 1);
    const own = { from, to: relocate(part.at) };
    return part.type === 'call' ? [own, { from: [...from, 'args'], to: relocate(part.argsAt) }] : [own];
  });
}

const listLinks = (list: readonly unknown[]): PathLink[] =>
  list.map((_, index) => ({ from: ['call', index], to: [index] }));

function presentRequest(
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
        : 'The whole history goes again, with the new entries at its end.',
    ],
    problems: problems,
  });
}

function presentReply(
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
  if (body === undefined) return content(null, { json: exchange.text, isText: true, problems, remarks: retried });
  const parts = reply?.parts ?? [];
  const hasReasoning = parts.some(({ type }) => type === 'reasoning');
  return content(body, {
    marks: marked(
      'focus',
      parts.filter(({ type }) => type === 'call').map(({ at }) => at),
    ),
    links: [...landmarks(parts), ...(reply ? [{ from: ['signal'], to: reply.signalAt }] : [])],
    remarks: [
      ...retried,
      ...(failure ? [] : [events ? format.traits.stream : format.traits.signal]),
      ...(hasReasoning ? [format.traits.reasoning] : []),
    ],
    problems,
  });
}

function presentNormalise(format: WireFormat, { body, reply, calls, problems }: NormaliseStep): StepContent {
  const signal = `Signal: ${code(String(reply.signalAt.at(-1)))} is ${code(reply.signal ?? 'null')}.`;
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
    problems: problems,
  });
}

/** The calls in the one shape that all three formats come down to. */
export const presentCalls = (calls: readonly ReadCall[]): { id: string; name: string; args: string }[] =>
  calls.map(({ part: { id, name }, args = null }) => ({ id, name, args: clip(inlineJson(args), 2000) }));

function presentValidate({ checks, reply }: ValidateStep): StepContent {
  const reasons = checks.map(reasonsNotToRun);
  const list = checks.map(({ call, args, dropped }, index) => ({
    id: call.part.id,
    name: call.part.name,
    args: call.args ?? call.part.argsText,
    valid: reasons[index]?.length === 0,
    handler_gets: dropped.length > 0 ? args : undefined,
  }));
  const changes = checks.flatMap(({ dropped }, index) =>
    dropped.map((path): Change => ({
      kind: 'changed',
      path: [index, 'args', ...path],
      message: `This \`null\` only means that ${code(bracketPath(path))} was left out, so it is removed and the handler's default applies.`,
    })),
  );
  const problems = reasons.flatMap((errors, index) =>
    errors.map((message) => ({ id: 'invalid', severity: 'error' as const, message, path: [index, 'args'] })),
  );
  const remark = checks.length === 0 ? nextMove(reply).advice : 'The arguments fit the schema as it was sent.';
  return content(list, {
    changes,
    problems,
    marks: marksFor(changes, problems),
    links: listLinks(list),
    remarks: problems.length > 0 ? [] : [remark],
  });
}

function presentRun({ outcomes }: RunStep): StepContent {
  const paths = (key: string): Path[] =>
    outcomes.flatMap((outcome, index) => (outcome[key] === undefined ? [] : [[index, key]]));
  const unhandled = [
    ...new Set(outcomes.flatMap(({ prefilled, name }) => (prefilled && typeof name === 'string' ? [name] : []))),
  ];
  return content(outcomes, {
    marks: [...marked('focus', paths('result')), ...marked('error', paths('error'))],
    links: listLinks(outcomes),
    remarks: [
      ...(unhandled.length > 0
        ? [
            `There is no handler for ${codeList(unhandled)}, so its result is prefilled. Edit it, or write a function with that name.`,
          ]
        : []),
      ...(paths('error').length > 0 ? ['A failure is a result too: the model is told, and the loop goes on.'] : []),
      ...(paths('logs').length > 0 ? ['`logs` is what the handler printed. It is not sent.'] : []),
    ],
  });
}

function presentResult(format: WireFormat, { appended, ownTurnLength, reply }: ResultStep): StepContent {
  const parts = allParts(format.request.read({ [format.request.places.history]: appended }).turns);
  const hasError = parts.some(
    (part) =>
      part.type === 'result' &&
      (part.isError || part.content.some((inner) => inner.type === 'text' && inner.text.startsWith('{"error"'))),
  );
  return content(appended, {
    marks: marked('focus', appended.map((_, index) => [index]).slice(ownTurnLength)),
    links: landmarks(parts, (path) => path.slice(1)),
    remarks: [
      nextMove(reply).action === 'run' ? format.traits.result : nextMove(reply).advice,
      ...(hasError ? [format.traits.error] : []),
      ...(parts.some(({ type }) => type === 'reasoning') ? [format.traits.reasoning] : []),
    ],
  });
}

function presentAnswer({ text, value, errors, ending }: AnswerStep): StepContent {
  const problems = errors.map((message): Problem => ({
    id: ending,
    severity: ending === 'answered' ? 'error' : 'warning',
    message,
  }));
  if (value === undefined) return content(null, { json: text, isText: true, problems });
  return content(value, {
    problems,
    links: [{ from: [], to: [] }],
    remarks: errors.length > 0 ? [] : ['The answer is JSON, and it fits the shape.'],
  });
}

export function presentStep(format: WireFormat, step: Step): StepContent {
  switch (step.kind) {
    case 'request':
      return presentRequest(format, step);
    case 'reply':
      return presentReply(format, step);
    case 'normalise':
      return presentNormalise(format, step);
    case 'validate':
      return presentValidate(step);
    case 'run':
      return presentRun(step);
    case 'result':
      return presentResult(format, step);
    case 'answer':
      return presentAnswer(step);
  }
}
