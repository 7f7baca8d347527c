import type { WireFormat } from '../formats/wire-format';
import { bracketPath, valueAt, type Path } from '../json/path';
import { isObject, type JsonObject } from '../json/value';
import { partsOfType, textOf } from '../model/conversation';
import type { PlacedProblem, Severity } from '../model/problem';
import type { Reply } from '../model/reply';
import { clip, code } from '../words';
import { errorProblem } from './explain-error';
import { leakedCall, markerInName } from './leaked-call';
import { nextMove } from './next';
import { bigIntegersIn, mayHoldBigInteger, type ReadCall } from './read-calls';

export interface ReplyFacts {
  format: WireFormat;
  body: JsonObject;
  reply: Reply;
  calls: ReadCall[];
  streamed: boolean;
  /** The names of the tools that the model was given, as far as they are known. */
  toolNames?: readonly string[];
  /** Part of the reply is missing from the paste. */
  partial: boolean;
}

const problem = (id: string, severity: Severity, path: Path, message: string): PlacedProblem => ({
  id: `reply/${id}`,
  severity,
  path,
  message,
});

function diagnoseCall({ part, args, fault }: ReadCall, { format, body }: ReplyFacts): PlacedProblem[] {
  const subject = `${code(part.name)}${part.id && ` (${code(part.id)})`}`;
  const about = (id: string, severity: Severity, rest: string): PlacedProblem =>
    problem(id, severity, part.argsAt, `The arguments of ${subject} ${rest}.`);
  const found = fault ? [about('arguments', 'error', fault)] : [];
  const halfParsed = markerInName(part.name);
  if (halfParsed) found.push(problem('half-parsed', 'error', part.at, halfParsed));
  if (!fault && part.argsText.trim() === '' && part.style !== 'freeform') {
    found.push(
      about('arguments-empty', 'warning', 'are empty. That means no arguments, but it breaks a plain `JSON.parse`'),
    );
  }
  if (format.argumentsAs === 'string' && isObject(valueAt(body, part.argsAt))) {
    found.push(
      about(
        'arguments-object',
        'warning',
        'are an object, where a JSON string belongs. Code that parses them will fail',
      ),
    );
  }
  for (const [path, digits] of mayHoldBigInteger(part) ? bigIntegersIn(args).slice(0, 5) : []) {
    found.push(
      about(
        'big-integer',
        'warning',
        `have ${code(String(digits))} at ${code(bracketPath(path))}, which JavaScript rounds without a word. Declare such ids as strings`,
      ),
    );
  }
  if (part.name === '' && !fault)
    found.push(problem('name-missing', 'error', part.at, `The call ${code(part.id)} has no name.`));
  if (part.style === 'legacy')
    found.push(
      problem(
        'legacy',
        'info',
        part.at,
        `${subject} is a legacy \`function_call\`. It has no id, and is answered by a \`function\` message.`,
      ),
    );
  else if (part.id === '')
    found.push(
      problem(
        'id-missing',
        'warning',
        part.at,
        `The call to ${subject} has no id, so its result cannot name it. Give it one before appending the turn.`,
      ),
    );
  return found;
}

function repeatedIds(calls: readonly ReadCall[]): PlacedProblem[] {
  const seen = new Set<string>();
  return calls.flatMap(({ part: { id, at } }) => {
    const isRepeat = id !== '' && seen.has(id);
    seen.add(id);
    return isRepeat
      ? [
          problem(
            'id-repeated',
            'warning',
            at,
            `Two calls share the id ${code(id)}, so their results cannot be told apart.`,
          ),
        ]
      : [];
  });
}

function diagnoseStop({ reply, calls, streamed, partial }: ReplyFacts): PlacedProblem[] {
  const key = code(String(reply.signalAt.at(-1)));
  const signal = `${key} is ${code(reply.signal ?? 'null')}${reply.detail ? ` (${clip(reply.detail, 200)})` : ''}`;
  const hasCalls = calls.length > 0;
  const say = (severity: Severity, message: string): PlacedProblem[] => [
    problem(`stop-${reply.stop}`, severity, reply.signalAt, message),
  ];
  const { advice } = nextMove(reply);
  switch (reply.stop) {
    case 'calls':
      return hasCalls || partial
        ? []
        : say(
            'error',
            `${signal}, but the reply holds no call. The server probably failed to parse what the model wrote.`,
          );
    case 'done':
      if (hasCalls)
        return say(
          'warning',
          `${signal} although there are calls. A loop that waits for the tool signal ends early: test for calls instead.`,
        );
      return reply.parts.length > 0 || partial
        ? []
        : say(
            'warning',
            `${signal} and the reply is empty. Sending the same request again rarely helps: add a user message.`,
          );
    case 'failed':
      return reply.error
        ? [
            {
              ...errorProblem(reply.error),
              path: ['error'],
            },
          ]
        : say('error', `${signal}. ${advice}`);
    case 'refused': {
      const words = textOf(reply.parts, 'refusal');
      return say(
        hasCalls ? 'error' : 'warning',
        `${words ? `The reply is a refusal: “${clip(words, 300)}”` : `${signal}.`} ${advice}`,
      );
    }
    case 'pending':
      return streamed
        ? say(
            'error',
            `The stream ends before its last event: the connection dropped, or the paste is partial. ${advice}`,
          )
        : say('info', `${signal}. ${advice}`);
    case 'missing':
      return streamed ? say('warning', `The stream ends without a ${key}.`) : [];
    case 'cut-off':
    case 'filtered':
      return say(hasCalls ? 'error' : 'warning', `${signal}. ${advice}`);
    case 'discard':
      return say('error', `${signal}. ${advice}`);
    case 'paused':
      return say('info', `${signal}. ${advice}`);
    case 'unknown':
      return say('warning', `${signal}. ${advice}`);
  }
}

function diagnoseParts({ reply, calls, toolNames }: ReplyFacts): PlacedProblem[] {
  const isOnlyReasoning = calls.length === 0 && partsOfType(reply.parts, 'text').length === 0;
  return reply.parts.flatMap((part) => {
    if (part.type === 'opaque' && part.awaitsClient) {
      return [
        problem(
          'built-in',
          'info',
          part.at,
          `${code(part.label)} is a built-in tool's call. Unless the provider runs it, it needs an answer of its own kind.`,
        ),
      ];
    }
    const isText = part.type === 'text' || (part.type === 'reasoning' && isOnlyReasoning);
    const leak = isText && leakedCall(part.text, { place: part.type, needsMarker: calls.length > 0, toolNames });
    return leak ? [problem(leak.id, leak.severity, part.at, leak.message)] : [];
  });
}

const otherChoices = ({ reply }: ReplyFacts): PlacedProblem[] =>
  (reply.alternatives ?? [])
    .slice(0, 1)
    .map((at) =>
      problem(
        'choices',
        'info',
        at,
        'There is more than one of `choices`. They are alternatives, so only the first is read.',
      ),
    );

export const diagnoseReply = (facts: ReplyFacts): PlacedProblem[] => [
  ...diagnoseStop(facts),
  ...facts.calls.flatMap((call) => diagnoseCall(call, facts)),
  ...repeatedIds(facts.calls),
  ...diagnoseParts(facts),
  ...otherChoices(facts),
];
