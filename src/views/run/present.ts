import type { WireFormat } from '../../core/formats/wire-format';
import type { AnswerStep, Step } from '../../core/loop/steps';
import type { Problem } from '../../core/model/problem';
import { content, type StepContent } from './content';
import { presentResult, presentRun, presentValidate } from './present-calls';
import { presentNormalise, presentReply, presentRequest } from './present-exchange';

function presentAnswer({ text, value, errors, ending }: AnswerStep): StepContent {
  const problems = errors.map((message): Problem => ({
    id: ending,
    severity: ending === 'answered' ? 'error' : 'warning',
    message,
  }));
  const remarks = ending === 'answered' ? ['A follow-up sends this whole history again, with the answer in it.'] : [];
  if (value === undefined) return content(null, { json: text, isText: true, problems, remarks });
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
