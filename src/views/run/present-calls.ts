import { nextMove } from '../../core/check/next';
import type { ReadCall } from '../../core/check/read-calls';
import type { WireFormat } from '../../core/formats/wire-format';
import { bracketPath, type Path, type PathLink } from '../../core/json/path';
import { inlineJson } from '../../core/json/print';
import { isPresent } from '../../core/json/value';
import { isFailure, reasonsNotToRun } from '../../core/loop/calls';
import type { ResultStep, RunStep, ValidateStep } from '../../core/loop/steps';
import { allParts } from '../../core/model/conversation';
import type { Change } from '../../core/model/problem';
import { clip, code, codeList } from '../../core/words';
import { marksFor } from '../lane';
import { content, landmarks, marked, type StepContent } from './content';

const listLinks = (list: readonly unknown[]): PathLink[] =>
  list.map((_, index) => ({ from: ['call', index], to: [index] }));

/** The calls in the one shape that all formats come down to. */
export const presentCalls = (calls: readonly ReadCall[]): { id: string; name: string; args: string }[] =>
  calls.map(({ part: { id, name }, args = null }) => ({ id, name, args: clip(inlineJson(args), 2000) }));

export function presentValidate({ checks, reply }: ValidateStep): StepContent {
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

export function presentRun({ outcomes }: RunStep): StepContent {
  const paths = (key: string): Path[] =>
    outcomes.flatMap((outcome, index) => (isPresent(outcome[key]) ? [[index, key]] : []));
  const unhandled = [
    ...new Set(outcomes.flatMap(({ prefilled, name }) => (prefilled && typeof name === 'string' ? [name] : []))),
  ];
  return content(outcomes, {
    marks: [...marked('focus', paths('result')), ...marked('error', paths('error'))],
    links: listLinks(outcomes),
    remarks: [
      ...(unhandled.length > 0
        ? [
            `There is no handler for ${codeList(unhandled)}, so its result is made up. Edit it, or write a function with that name.`,
          ]
        : []),
      ...(paths('error').length > 0 ? ['A failure is a result too: the model is told, and the loop goes on.'] : []),
      ...(paths('line').length > 0 ? ['`line` is where the handler threw. It is not sent.'] : []),
      ...(paths('logs').length > 0 ? ['`logs` is what the handler printed. It is not sent.'] : []),
    ],
  });
}

export function presentResult(
  format: WireFormat,
  { appended, ownTurnLength, reply, outcomes }: ResultStep,
): StepContent {
  const parts = allParts(format.request.read({ [format.request.places.history]: appended }).turns);
  return content(appended, {
    marks: marked('focus', appended.map((_, index) => [index]).slice(ownTurnLength)),
    links: landmarks(parts, (path) => path.slice(1)),
    remarks: [
      nextMove(reply).action === 'run' ? format.traits.result : nextMove(reply).advice,
      ...(outcomes.some(isFailure) ? [format.traits.error] : []),
      ...(parts.some(({ type }) => type === 'reasoning') ? [format.traits.reasoning] : []),
    ],
  });
}
