import { valueAt } from '../../../json/path';
import { asObjects, asText, isPresent } from '../../../json/value';
import { partsOfType, type CallPart, type ResultPart } from '../../../model/conversation';
import { code } from '../../../words';
import { hasAny } from '../../common/reading';
import {
  addResultFix,
  illegalIds,
  missingResult,
  moveResultFix,
  orphanProblem,
  unserialisedResults,
} from '../../rules/history-checks';
import {
  approximate,
  removeFix,
  setFix,
  SOURCES,
  when,
  type Rule,
  type RuleContext,
  type RuleProblem,
} from '../../rules/rule';
import { MESSAGE_SHAPE } from '../../rules/shape-checks';
import { writeResults } from '../reply';
import { MAX_ID_LENGTH } from '../write-request';

const messageIndex = (part: CallPart | ResultPart): number => Number(part.at[1]);

function unansweredCalls(subject: RuleContext): RuleProblem[] {
  const { turns } = subject.conversation;
  // For each message, where the run of tool messages after it ends.
  const runEnds: number[] = [];
  for (let index = turns.length - 1, end = turns.length; index >= 0; index--) {
    runEnds[index] = end;
    if (turns[index]?.parts[0]?.type !== 'result') end = index;
  }
  return subject.pairing.pairs.flatMap(({ call, results: [result] }): RuleProblem[] => {
    const end = runEnds[messageIndex(call)] ?? 0;
    if (call.style === 'legacy' || (result && messageIndex(result) < end)) return [];
    const place = ['messages', end];
    return [
      {
        path: call.at,
        message: result
          ? `The result for ${code(call.id)} comes too late: another message stands between it and its call. Results must follow the assistant's message directly.`
          : `The call ${code(call.id)} has no result. Each call needs its own \`tool\` message straight after the assistant's.`,
        values: { ids: call.id },
        param: `messages.[${end}].role`,
        fix: result ? moveResultFix(subject, result, place) : addResultFix(place, writeResults([missingResult(call)])),
      },
    ];
  });
}

export const historyRules: Rule[] = [
  {
    id: 'chat/message-shape',
    cause: 'request-shape-wrong',
    ...MESSAGE_SHAPE,
    wording: "Missing required parameter: '<path>.role'.",
  },
  {
    id: 'chat/call-unanswered',
    cause: 'call-unanswered',
    says: 'Every call is answered by a `tool` message before any other message.',
    remedy:
      'Append one `tool` message for each call straight after the assistant message, also for calls that failed or were skipped.',
    wording:
      "An assistant message with 'tool_calls' must be followed by tool messages responding to each 'tool_call_id'. The following tool_call_ids did not have response messages: <ids>",
    universal: true,
    needsWholeRequest: true,
    source: SOURCES.reports,
    check: unansweredCalls,
  },
  {
    id: 'chat/result-orphaned',
    cause: 'result-orphan',
    says: 'A `tool` message follows the assistant message that made its call.',
    remedy: 'Append the assistant message before its results, and trim a history by whole exchanges.',
    wording:
      "Invalid parameter: messages with role 'tool' must be a response to a preceeding message with 'tool_calls'.",
    universal: true,
    needsWholeRequest: true,
    source: SOURCES.reports,
    check: ({ pairing }) =>
      pairing.orphans
        .filter(({ style }) => style !== 'legacy')
        .map((result) => ({
          ...orphanProblem(result, 'tool_call_id'),
          param: `messages.[${messageIndex(result)}].role`,
        })),
  },
  {
    id: 'chat/result-repeated',
    cause: 'result-orphan',
    says: 'Each call has one result.',
    remedy: 'Keep one `tool` message for each id.',
    severity: 'warning',
    source: SOURCES.inferred,
    check: ({ pairing }) =>
      pairing.pairs.flatMap(({ results }) =>
        results.slice(1).map(({ at, callId }) => ({
          path: at,
          message: `${code(callId)} is answered more than once.`,
          fix: removeFix('Remove this result', at, false),
        })),
      ),
  },
  {
    id: 'chat/calls-empty',
    cause: 'field-refused',
    says: '`tool_calls` may not be an empty list.',
    remedy: 'Leave the key out when there are no calls.',
    wording: "Invalid '<path>': empty array. Expected an array with minimum length 1, but got an empty array instead.",
    code: 'empty_array',
    source: SOURCES.reports,
    check: ({ body }) =>
      asObjects(body.messages).flatMap(({ tool_calls: calls }, index) =>
        when(Array.isArray(calls) && calls.length === 0, () => ({
          path: ['messages', index, 'tool_calls'],
          message: '`tool_calls` is an empty list. Leave the key out when there are no calls.',
          fix: removeFix('Remove tool_calls', ['messages', index, 'tool_calls']),
        })),
      ),
  },
  {
    id: 'chat/id-length',
    cause: 'call-id-shape',
    says: 'A call id has at most 40 characters.',
    remedy: 'Shorten ids that came from another provider, in the call and in its result alike.',
    wording:
      "Invalid '<path>': string too long. Expected a string with maximum length 40, but got a string with length <length> instead.",
    code: 'string_above_max_length',
    source: SOURCES.reports,
    check: illegalIds(
      { call: 'id', result: 'tool_call_id' },
      (id) => id.length > MAX_ID_LENGTH && `has ${id.length} characters, and the limit is ${MAX_ID_LENGTH}`,
    ),
  },
  {
    id: 'chat/result-image',
    cause: 'content-refused',
    says: 'A `tool` message holds no image.',
    remedy: 'Send the image in a user message after the last result.',
    wording:
      "Invalid '<path>'. Image URLs are only allowed for messages with role 'user', but this message with role 'tool' contains an image URL.",
    source: SOURCES.reports,
    check: ({ conversation }) =>
      conversation.turns.flatMap(({ parts: [part] }) =>
        part?.type === 'result' && partsOfType(part.content, 'file').length > 0
          ? [
              {
                path: part.at,
                message: `The result for ${code(part.callId)} holds an \`image_url\`. Send the image in a user message after the last result.`,
              },
            ]
          : [],
      ),
  },
  {
    id: 'chat/result-content',
    cause: 'content-refused',
    says: 'The `content` of a `tool` message is a string or a list of text parts.',
    remedy: 'Serialise the result as JSON.',
    wording: "Invalid type for '<path>': expected one of a string or array of objects, but got an object instead.",
    code: 'invalid_type',
    universal: true,
    source: SOURCES.reports,
    check: unserialisedResults('content'),
  },
  {
    id: 'chat/content-null',
    cause: 'content-refused',
    says: 'Only an assistant message with calls may have no `content`.',
    remedy: 'Send an empty string. A handler that returns nothing is the usual cause.',
    wording: "Invalid value for 'content': expected a string, got null.",
    severity: 'warning',
    needsWholeRequest: true,
    source: approximate(SOURCES.sdk),
    check: ({ body }) =>
      asObjects(body.messages).flatMap((message, index) =>
        when(
          isPresent(message.role) &&
            message.role !== 'function' &&
            !hasAny(message, 'content tool_calls function_call refusal audio'),
          () => ({
            path: ['messages', index],
            ...(message.role === 'tool' && { severity: 'error' }),
            message: `${message.role === 'tool' ? `The result for ${code(asText(message.tool_call_id))}` : 'This message'} has no \`content\`, which only an assistant message with calls may lack.`,
            fix: setFix('Make the content empty text', ['messages', index, 'content'], ''),
          }),
        ),
      ),
  },
  {
    id: 'chat/call-type',
    cause: 'request-shape-wrong',
    says: 'Each entry of `tool_calls` has a `type`.',
    remedy: 'Add `type: "function"`. Calls put together from a stream often lose it.',
    wording: "Missing required parameter: 'messages[<message>].tool_calls[<call>].type'.",
    severity: 'warning',
    source: approximate(SOURCES.sdk),
    check: ({ body, pairing }) =>
      pairing.pairs.flatMap(({ call }) =>
        when(call.style === 'function' && !isPresent(valueAt(body, [...call.at, 'type'])), () => ({
          path: call.at,
          message: `The call ${code(call.id)} has no \`type\`.`,
          values: { message: messageIndex(call), call: call.at.at(-1) ?? 0 },
          fix: setFix('Add the type', [...call.at, 'type'], 'function'),
        })),
      ),
  },
  {
    id: 'chat/foreign-block',
    cause: 'content-refused',
    says: 'Calls go in `tool_calls` and results in `tool` messages, not in content blocks.',
    remedy: 'Translate the history before sending it to this API.',
    wording:
      "Invalid value: '<type>'. Supported values are: 'text', 'image_url', 'input_audio', 'refusal', 'audio', and 'file'.",
    source: approximate(SOURCES.sdk),
    check: ({ conversation }) =>
      conversation.turns
        .flatMap(({ parts }) => partsOfType(parts, 'opaque'))
        .filter(({ label }) => /^(?:tool_use|tool_result|input_text|output_text|input_image)$/.test(label))
        .map(({ label, at }) => ({
          path: at,
          message: `${code(label)} is another API's content type.`,
          values: { type: label },
        })),
  },
];
