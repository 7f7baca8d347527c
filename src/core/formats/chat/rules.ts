import { partsOfType, type CallPart, type ResultPart } from '../../model/conversation';
import { asArray, asObject, asObjects, asText, isObject, isPresent } from '../../model/json';
import { valueAt } from '../../model/path';
import { code } from '../../model/words';
import {
  addResultFix,
  illegalIds,
  missingResult,
  moveResultFix,
  orphanBreach,
  unserialisedResults,
} from '../common/history-checks';
import { hasAny } from '../common/reading';
import { removeFix, renameFix, setFix, SOURCES, when, type Breach, type Rule, type Subject } from '../common/rule';
import { eachRawTool, reshape } from '../common/tool-checks';
import { CHOICE_SHAPE, jsonUnmentioned, misshapenChoice, openaiRules } from '../openai/rules';
import { writeResults } from './reply';
import { ownsTool } from './read-request';
import { MAX_ID_LENGTH, namedChoice, writeFunction } from './write-request';

const MAX_TOOLS = 128;

const messageIndex = (part: CallPart | ResultPart): number => Number(part.at[1]);

function unansweredCalls(subject: Subject): Breach[] {
  const { turns } = subject.conversation;
  // For each message, where the run of tool messages after it ends.
  const runEnds: number[] = [];
  for (let index = turns.length - 1, end = turns.length; index >= 0; index--) {
    runEnds[index] = end;
    if (turns[index]?.parts[0]?.type !== 'result') end = index;
  }
  return subject.pairing.pairs.flatMap(({ call, results: [result] }): Breach[] => {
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

function toolsWithReasoning({ body, model, functions, conversation }: Subject): Breach[] {
  const effort = body.reasoning_effort;
  const name = code(conversation.model ?? '');
  if (functions.length === 0 || model.chatTools === undefined) return [];
  if (model.chatTools === 'never' || model.chatTools === 'doubtful') {
    const isSure = model.chatTools === 'never';
    const message = `${name} ${isSure ? 'takes' : 'probably takes'} no function tools on Chat Completions, even with reasoning off. Use Responses.`;
    return [{ path: ['model'], message, severity: isSure ? 'error' : 'warning', param: 'reasoning_effort' }];
  }
  return when(effort !== 'none' && (isPresent(effort) || model.chatTools === 'effort-none'), () => ({
    path: ['reasoning_effort'],
    message: `${name} takes function tools on Chat Completions only with \`reasoning_effort: "none"\`. To keep reasoning, use Responses.`,
    fix: setFix('Turn reasoning off', ['reasoning_effort'], 'none'),
  }));
}

export const rules: Rule[] = [
  {
    id: 'chat/tool-shape',
    says: 'A tool is `{type: "function", function: {name, parameters}}`.',
    remedy: 'Nest the name and the schema under `function`.',
    wording: "Missing required parameter: 'tools[<index>].function'.",
    alias: /Missing required parameter: 'tools\[\d+\]\.(?:function|type)'/,
    code: 'missing_required_parameter',
    source: SOURCES.sdk,
    check: eachRawTool((raw, index, subject) =>
      ownsTool(raw) && isPresent(raw.type)
        ? []
        : reshape(subject, index, 'Chat Completions wants `type`, with the rest under `function`.', (tool) =>
            writeFunction(tool, tool.schema),
          ),
    ),
  },
  {
    id: 'chat/tool-fields',
    says: '`strict` and `parameters` belong inside `function`.',
    remedy: 'Move the field, or it has no effect.',
    severity: 'warning',
    source: SOURCES.sdk,
    check: eachRawTool((raw, index) => {
      const misplaced = isObject(raw.function) ? ['strict', 'parameters'].filter((key) => isPresent(raw[key])) : [];
      const misnamed = ['input_schema', 'inputSchema'].filter((key) => isPresent(asObject(raw.function)[key]));
      return [
        ...misplaced.map((key) => ({
          path: ['tools', index, key],
          message: `${code(key)} stands beside \`function\`, where it has no effect. It belongs inside.`,
        })),
        ...misnamed.map((key) => ({
          path: ['tools', index, 'function', key],
          message: `The schema is called \`parameters\` here, not ${code(key)}.`,
          fix: renameFix(['tools', index, 'function', key], 'parameters'),
        })),
      ];
    }),
  },
  {
    id: 'chat/tool-count',
    says: 'A request has at most 128 tools.',
    remedy: 'Send only the tools that this turn may need.',
    wording:
      "Invalid 'tools': array too long. Expected an array with maximum length 128, but got an array with length <length> instead.",
    code: 'array_above_max_length',
    source: SOURCES.reports,
    check: ({ conversation: { tools } }) =>
      when(tools.length > MAX_TOOLS, () => ({
        path: tools[MAX_TOOLS]?.at ?? ['tools'],
        message: `There are ${tools.length} \`tools\`, and Chat Completions takes ${MAX_TOOLS}.`,
        values: { length: tools.length },
        param: 'tools',
      })),
  },
  {
    id: 'chat/choice-without-tools',
    says: '`tool_choice` and `parallel_tool_calls` need `tools`.',
    remedy: 'Leave them out when there are no tools.',
    wording: "Invalid value for '<path>': '<path>' is only allowed when 'tools' are specified.",
    needsWhole: true,
    source: SOURCES.reports,
    check: ({ body }) =>
      ['tool_choice', 'parallel_tool_calls'].flatMap((key) =>
        when(isPresent(body[key]) && asArray(body.tools).length === 0, () => ({
          path: [key],
          message: `${code(key)} is set, but the request has no \`tools\`.`,
          fix: removeFix(`Remove ${key}`, [key]),
        })),
      ),
  },
  {
    id: 'chat/choice-shape',
    ...CHOICE_SHAPE,
    check: misshapenChoice((choice) => isObject(choice[asText(choice.type)]), namedChoice),
  },
  {
    id: 'chat/call-unanswered',
    says: 'Every call is answered by a `tool` message before any other message.',
    remedy:
      'Append one `tool` message for each call straight after the assistant message, also for calls that failed or were skipped.',
    wording:
      "An assistant message with 'tool_calls' must be followed by tool messages responding to each 'tool_call_id'. The following tool_call_ids did not have response messages: <ids>",
    alias: /must be followed by tool messages|Not the same number of function calls and responses/,
    universal: true,
    needsWhole: true,
    source: SOURCES.reports,
    check: unansweredCalls,
  },
  {
    id: 'chat/result-orphaned',
    says: 'A `tool` message follows the assistant message that made its call.',
    remedy: 'Append the assistant message before its results, and trim a history by whole exchanges.',
    wording:
      "Invalid parameter: messages with role 'tool' must be a response to a preceeding message with 'tool_calls'.",
    alias: /role 'tool' must be a response to a prece+ding message|not found in 'tool_calls' of previous message/i,
    universal: true,
    needsWhole: true,
    source: SOURCES.reports,
    check: ({ pairing }) =>
      pairing.orphans
        .filter(({ style }) => style !== 'legacy')
        .map((result) => ({
          ...orphanBreach(result, 'tool_call_id'),
          param: `messages.[${messageIndex(result)}].role`,
        })),
  },
  {
    id: 'chat/result-repeated',
    says: 'Each call has one result.',
    remedy: 'Keep one `tool` message for each id.',
    alias: /Duplicate value for 'tool_call_id'/,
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
    says: 'A call id has at most 40 characters.',
    remedy: 'Shorten ids that came from another provider, in the call and in its result alike.',
    wording:
      "Invalid '<path>': string too long. Expected a string with maximum length 40, but got a string with length <length> instead.",
    alias: /id': string too long\. Expected a string with maximum length 40/,
    code: 'string_above_max_length',
    source: SOURCES.reports,
    check: illegalIds(
      { call: 'id', result: 'tool_call_id' },
      (id) => id.length > MAX_ID_LENGTH && `has ${id.length} characters, and the limit is ${MAX_ID_LENGTH}`,
    ),
  },
  {
    id: 'chat/result-image',
    says: 'A `tool` message holds no image.',
    remedy: 'Send the image in a user message after the last result.',
    wording:
      "Invalid '<path>'. Image URLs are only allowed for messages with role 'user', but this message with role 'tool' contains an image URL.",
    source: SOURCES.reports,
    check: ({ conversation }) =>
      conversation.turns.flatMap(({ parts: [part] }) =>
        part?.type === 'result' && partsOfType(part.content, 'image').length > 0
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
    says: 'The `content` of a `tool` message is a string or a list of text parts.',
    remedy: 'Serialise the result as JSON.',
    wording: "Invalid type for '<path>': expected one of a string or array of objects, but got an object instead.",
    alias: /content': expected one of a string or array of objects/,
    code: 'invalid_type',
    source: SOURCES.reports,
    check: unserialisedResults('content'),
  },
  {
    id: 'chat/content-null',
    says: 'Only an assistant message with calls may have no `content`.',
    remedy: 'Send an empty string. A handler that returns nothing is the usual cause.',
    wording: "Invalid value for 'content': expected a string, got null.",
    severity: 'warning',
    needsWhole: true,
    source: SOURCES.sdk,
    check: ({ body }) =>
      asObjects(body.messages).flatMap((message, index) =>
        when(message.role !== 'function' && !hasAny(message, 'content tool_calls function_call refusal audio'), () => ({
          path: ['messages', index],
          message: 'This message has no `content`, which only an assistant message with calls may lack.',
          fix: setFix('Make it empty text', ['messages', index, 'content'], ''),
        })),
      ),
  },
  {
    id: 'chat/call-type',
    says: 'Each entry of `tool_calls` has a `type`.',
    remedy: 'Add `type: "function"`. Calls put together from a stream often lose it.',
    wording: "Missing required parameter: '<path>.type'.",
    alias: /Missing required parameter: 'messages\[\d+\]\.tool_calls/,
    severity: 'warning',
    source: SOURCES.sdk,
    check: ({ body, pairing }) =>
      pairing.pairs.flatMap(({ call }) =>
        when(call.style === 'function' && !isPresent(valueAt(body, [...call.at, 'type'])), () => ({
          path: call.at,
          message: `The call ${code(call.id)} has no \`type\`.`,
          fix: setFix('Add the type', [...call.at, 'type'], 'function'),
        })),
      ),
  },
  {
    id: 'chat/foreign-block',
    says: 'Calls go in `tool_calls` and results in `tool` messages, not in content blocks.',
    remedy: 'Translate the history before sending it to this API.',
    wording:
      "Invalid value: '<type>'. Supported values are: 'text', 'image_url', 'input_audio', 'refusal', 'audio', and 'file'.",
    source: SOURCES.sdk,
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
  {
    id: 'chat/json-unmentioned',
    says: '`json_object` needs the word JSON in the messages.',
    remedy: 'Ask for JSON in the prompt, or use `json_schema`.',
    wording: "'messages' must contain the word 'json' in some form, to use 'response_format' of type 'json_object'.",
    needsWhole: true,
    source: SOURCES.docs,
    check: jsonUnmentioned(['response_format']),
  },
  {
    id: 'chat/tools-with-reasoning',
    says: 'Current models take function tools on Chat Completions only with reasoning off, and some not at all.',
    remedy: 'Set `reasoning_effort` to "none" if the model allows it, or use Responses.',
    wording:
      "Function tools with reasoning_effort are not supported for <model> in /v1/chat/completions. To use function tools, use /v1/responses or set reasoning_effort to 'none'.",
    alias: /Function tools with reasoning_effort are not supported/,
    needsWhole: true,
    source: SOURCES.reports,
    check: toolsWithReasoning,
  },
  {
    id: 'chat/max-tokens',
    says: 'Reasoning models take `max_completion_tokens`, not `max_tokens`.',
    remedy: 'Rename the setting.',
    wording:
      "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
    code: 'unsupported_parameter',
    source: SOURCES.sdk,
    check: ({ body, model }) =>
      when(model.reasons === true && isPresent(body.max_tokens), () => ({
        path: ['max_tokens'],
        message: 'This model refuses `max_tokens`. It takes `max_completion_tokens`.',
        fix: renameFix(['max_tokens'], 'max_completion_tokens'),
      })),
  },
  {
    id: 'chat/model-elsewhere',
    says: 'Some models answer only on Responses.',
    remedy: 'Use Responses, or another model.',
    alias: /only supported in v1\/responses/,
    source: SOURCES.sdk,
    check: ({ model, conversation }) =>
      when(model.responsesOnly === true, () => ({
        path: ['model'],
        message: `${code(conversation.model ?? '')} answers only on Responses.`,
      })),
  },
  ...openaiRules,
];
