import { bracketPath, valueAt } from '../../../json/path';
import { asArray, asObjects, asText, isPresent, type JsonObject } from '../../../json/value';
import { code, count, grouped } from '../../../words';
import { hasAny } from '../../common/reading';
import {
  addResultFix,
  illegalIds,
  missingResult,
  orphanProblem,
  unserialisedResults,
} from '../../rules/history-checks';
import {
  approximate,
  removeFix,
  renameFix,
  setFix,
  SOURCES,
  when,
  type Rule,
  type RuleContext,
  type RuleProblem,
} from '../../rules/rule';
import { typeOfItem } from '../message';
import { writeResults } from '../reply';
import { MAX_ID_LENGTH } from '../write-request';

const MAX_OUTPUT_LENGTH = 10 * 1024 * 1024;

export const eachItem =
  (check: (item: JsonObject, index: number, items: JsonObject[], subject: RuleContext) => RuleProblem[]) =>
  (subject: RuleContext): RuleProblem[] =>
    asObjects(subject.body.input).flatMap((item, index, items) => check(item, index, items, subject));

/** The server holds part of the history, so what seems to be missing may be there. */
const continuesStored = (body: JsonObject): boolean =>
  hasAny(body, 'previous_response_id conversation') ||
  asObjects(body.input).some((item) => typeOfItem(item) === 'item_reference');

function unansweredCalls({ body, pairing }: RuleContext): RuleProblem[] {
  const items = asObjects(body.input);
  const asyncTools = new Set(asObjects(body.tools).flatMap((tool) => (tool.async ? [tool.name] : [])));
  const answered = new Set(pairing.orphans.map(({ callId }) => callId));
  return pairing.pairs.flatMap(({ call, results }) => {
    const index = Number(call.at[1]);
    const item = items[index] ?? {};
    // An output that names the item's id is reported once, at the output.
    const isExcused =
      item.async === true || asyncTools.has(call.name) || answered.has(asText(item.id)) || answered.has(call.id);
    return when(results.length === 0 && !isExcused, () => ({
      path: call.at,
      message: `The call ${code(call.id)} has no output. Each call needs a \`function_call_output\` with its \`call_id\`.`,
      values: { id: call.id },
      param: 'input',
      fix: addResultFix(['input', index + 1], writeResults([missingResult(call)])),
    }));
  });
}

function orphanedOutputs({ body, pairing }: RuleContext): RuleProblem[] {
  const calls = asObjects(body.input).filter((item) => typeOfItem(item).endsWith('_call'));
  const callIds = new Set(calls.map((item) => item.call_id));
  const callIdByItemId = new Map(calls.map((item) => [item.id, asText(item.call_id)]));
  const isStored = continuesStored(body);
  return pairing.orphans.flatMap((result): RuleProblem[] => {
    const meant = callIdByItemId.get(result.callId);
    if (callIds.has(result.callId) || (isStored && !meant && !result.callId.startsWith('fc_'))) return [];
    const problem = { ...orphanProblem(result, 'call_id'), param: 'input' };
    if (!meant && !result.callId.startsWith('fc_')) return [problem];
    const path = [...result.at, 'call_id'];
    return [
      {
        ...problem,
        path,
        message: `This output's \`call_id\` is ${code(result.callId)}, which is the \`id\` of the call's item. Answer to its \`call_id\`${meant ? `, ${code(meant)}` : ''}.`,
        fix: meant ? setFix('Use the call_id', path, meant) : undefined,
      },
    ];
  });
}

export const historyRules: Rule[] = [
  {
    id: 'responses/foreign-item',
    cause: 'request-shape-wrong',
    says: 'Calls and results are items of their own, not `tool_calls` and `tool` messages.',
    remedy: 'Send `function_call` and `function_call_output` items.',
    wording: "Invalid value: 'tool'. Supported values are: 'assistant', 'system', 'developer', and 'user'.",
    source: approximate(SOURCES.sdk),
    check: eachItem((item, index) =>
      when(item.role === 'tool' || hasAny(item, 'tool_calls'), () => ({
        path: ['input', index],
        message: `${item.role === 'tool' ? 'The role `tool`' : '`tool_calls`'} belongs to Chat Completions. Here a call is a \`function_call\` item and its result a \`function_call_output\`.`,
      })),
    ),
  },
  {
    id: 'responses/item-shape',
    cause: 'request-shape-wrong',
    says: '`input` is a flat list of items, and an output has its `output`.',
    remedy: "Spread a reply's `output` into `input` rather than appending the list, and put a result under `output`.",
    source: SOURCES.sdk,
    check: eachItem((item, index, _items, { body }) => [
      ...when(Array.isArray(asArray(body.input)[index]), () => ({
        path: ['input', index],
        message:
          "This entry of `input` is itself a list. Spread the reply's `output` into `input`, rather than appending it whole.",
      })),
      ...when(item.type === 'function_call_output' && !isPresent(item.output), () => ({
        path: ['input', index],
        message: `The result for ${code(asText(item.call_id))} has no \`output\`.`,
        fix: isPresent(item.content) ? renameFix(['input', index, 'content'], 'output') : undefined,
      })),
    ]),
  },
  {
    id: 'responses/sdk-fields',
    cause: 'field-refused',
    says: 'The `parsed_arguments` and `parsed` that the SDK adds to a reply are refused in `input`.',
    remedy: 'Remove them before sending the items back.',
    wording: "Unknown parameter: '<holder>.parsed<suffix>'.",
    code: 'unknown_parameter',
    // An SDK's own objects print these fields, but may leave them out of the request.
    needsWholeRequest: true,
    source: SOURCES.reports,
    check: eachItem((item, index) =>
      [['parsed_arguments'], ...asArray(item.content).map((_, position) => ['content', position, 'parsed'])]
        .filter((place) => valueAt(item, place) !== undefined)
        .map((place) => ({
          path: ['input', index, ...place],
          message: `${code(place.at(-1) ?? '')} was added by the SDK, and the API refuses it.`,
          values: {
            holder: bracketPath(['input', index, ...place.slice(0, -1)]),
            suffix: place.length === 1 ? '_arguments' : '',
          },
          fix: removeFix("Remove the SDK's field", ['input', index, ...place]),
        })),
    ),
  },
  {
    id: 'responses/part-type',
    cause: 'content-refused',
    says: 'Text parts are `input_text`, or `output_text` in an assistant message.',
    remedy: 'Respell the `text` parts of Chat Completions.',
    wording:
      "Invalid value: 'text'. Supported values are: 'input_text', 'input_image', 'output_text', 'refusal', 'input_file'.",
    source: approximate(SOURCES.sdk),
    check: eachItem(({ role, content, output }, index) =>
      asObjects(content ?? output).flatMap(({ type }, position) => {
        const path = ['input', index, content ? 'content' : 'output', position, 'type'];
        const meant = role === 'assistant' ? 'output_text' : 'input_text';
        return when(type === 'text', () => ({
          path,
          message: `A \`text\` part is called ${code(meant)} here.`,
          fix: setFix('Respell the part', path, meant),
        }));
      }),
    ),
  },
  {
    id: 'responses/call-unanswered',
    cause: 'call-unanswered',
    says: 'Every call has an output, unless it is async.',
    remedy:
      'Append a `function_call_output` for each call, also for those that failed. Answer to `call_id`, not to `id`.',
    wording: 'No tool output found for function call <id>.',
    universal: true,
    needsWholeRequest: true,
    source: SOURCES.recorded,
    check: unansweredCalls,
  },
  {
    id: 'responses/result-orphaned',
    cause: 'result-orphan',
    says: 'Every output has a call with the same `call_id`.',
    remedy: 'Send the `function_call` item too, or `previous_response_id`. Answer to `call_id`, not to `id`.',
    wording: 'No tool call found for function call output with call_id <id>.',
    universal: true,
    needsWholeRequest: true,
    source: SOURCES.recorded,
    check: orphanedOutputs,
  },
  {
    id: 'responses/result-early',
    cause: 'result-orphan',
    says: 'An output comes after its call.',
    remedy: "Append the reply's items first, and then the outputs.",
    severity: 'warning',
    source: SOURCES.inferred,
    check: ({ pairing }) => {
      const unanswered = new Set(pairing.pairs.flatMap(({ call, results }) => (results.length > 0 ? [] : call.id)));
      return pairing.orphans
        .filter(({ callId }) => unanswered.has(callId))
        .map(({ at, callId }) => ({ path: at, message: `The output for ${code(callId)} stands before its call.` }));
    },
  },
  {
    id: 'responses/result-content',
    cause: 'content-refused',
    says: 'An `output` is a string or a list of input parts.',
    remedy: 'Serialise the result as JSON.',
    wording: "Invalid type for '<path>': expected one of a string or array of objects, but got an object instead.",
    code: 'invalid_type',
    source: SOURCES.sdk,
    check: unserialisedResults('output'),
  },
  {
    id: 'responses/result-length',
    cause: 'field-refused',
    says: 'An `output` has at most 10,485,760 characters.',
    remedy: 'Shorten the result. Send an image or a file as an input part, not as text.',
    wording:
      "Invalid '<path>': string too long. Expected a string with maximum length 10485760, but got a string with length <length> instead.",
    code: 'string_above_max_length',
    source: approximate(SOURCES.docs),
    check: eachItem(({ output, call_id: id }, index) =>
      when(asText(output).length > MAX_OUTPUT_LENGTH, () => ({
        path: ['input', index, 'output'],
        message: `The \`output\` for ${code(asText(id))} has ${count(asText(output).length, 'character')}, and the limit is ${grouped(MAX_OUTPUT_LENGTH)}.`,
        values: { length: asText(output).length },
      })),
    ),
  },
  {
    id: 'responses/id-length',
    cause: 'call-id-shape',
    says: 'A `call_id` has 1 to 64 characters.',
    remedy: 'Replace the id, in the call and in its output alike.',
    wording:
      "Invalid '<path>': string too long. Expected a string with maximum length 64, but got a string with length <length> instead.",
    source: approximate(SOURCES.sdk),
    check: illegalIds(
      { call: 'call_id', result: 'call_id' },
      (id) =>
        (id === '' || id.length > MAX_ID_LENGTH) &&
        `has ${id.length} characters, and a \`call_id\` has 1 to ${MAX_ID_LENGTH}`,
    ),
  },
  {
    id: 'responses/item-id',
    cause: 'call-id-shape',
    says: "A call's `id` names the item and begins with `fc`. It is not the `call_id`.",
    remedy: 'Leave `id` out, or send the one that the reply had.',
    wording: "Invalid '<path>': '<id>'. Expected an ID that begins with 'fc'.",
    code: 'invalid_value',
    source: SOURCES.reports,
    check: eachItem((item, index) =>
      when(item.type === 'function_call' && !/^(?:fc|$)/.test(asText(item.id)), () => ({
        path: ['input', index, 'id'],
        message: `The \`id\` ${code(asText(item.id))} must begin with \`fc\`. It names the item; the call's own id goes in \`call_id\`.`,
        values: { id: asText(item.id) },
        fix: removeFix('Drop the item id', ['input', index, 'id']),
      })),
    ),
  },
];
