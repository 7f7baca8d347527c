import { valueAt, type Path } from '../../../json/path';
import { asObject, asObjects, asText, isObject, isPresent, type JsonObject } from '../../../json/value';
import { allParts, partsOfType, type Part, type ResultPart, type Turn } from '../../../model/conversation';
import type { Pair } from '../../../model/pairing';
import type { Fix } from '../../../model/problem';
import { parseJson } from '../../../text/parse-json';
import { code } from '../../../words';
import { mergeTurns } from '../../common/write-parts';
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
import { writeResults } from '../reply';
import { isLegalId } from '../write-request';
import { containerRules, messageRules } from './message';

const blockAt = ({ body }: RuleContext, part: Part): JsonObject => asObject(valueAt(body, part.at));

const allResults = ({ conversation }: RuleContext): ResultPart[] => partsOfType(allParts(conversation.turns), 'result');

/** Where results go after an assistant turn: at the head of the next message's blocks, or in a new message. */
function resultsPlace({ body }: RuleContext, next: Turn | undefined): { path: Path; isBlock: boolean } {
  if (!next) return { path: ['messages', asObjects(body.messages).length], isBlock: false };
  const isBlock = Array.isArray(valueAt(body, [...next.at, 'content']));
  return { path: isBlock ? [...next.at, 'content', 0] : next.at, isBlock };
}

function pairingFix(subject: RuleContext, { call, results: [result] }: Pair, next: Turn | undefined): Fix | undefined {
  const { path, isBlock } = resultsPlace(subject, next);
  // Moving a result out of its message could leave that message empty.
  if (result) return isBlock && result.at[1] === path[1] ? moveResultFix(subject, result, path) : undefined;
  const messages = writeResults([missingResult(call)]);
  return addResultFix(path, isBlock ? asObjects(asObject(messages[0]).content) : messages);
}

function unansweredCalls(subject: RuleContext): RuleProblem[] {
  const turns = mergeTurns(subject.conversation.turns);
  const pairs = new Map(subject.pairing.pairs.map((pair) => [pair.call, pair]));
  return turns.flatMap(({ parts }, index) => {
    const next = turns[index + 1];
    const following = next?.parts ?? [];
    const firstOther = following.findIndex((part) => part.type !== 'result');
    const leading = new Set(firstOther < 0 ? following : following.slice(0, firstOther));
    return partsOfType(parts, 'call').flatMap((call): RuleProblem[] => {
      const pair = pairs.get(call) ?? { call, results: [] };
      const [result] = pair.results;
      if (result && leading.has(result)) return [];
      const message = result
        ? `The \`tool_result\` for ${code(call.id)} comes too late. Results must lead the very next message, before any text.`
        : `The call ${code(call.id)} has no \`tool_result\` in the next message. Every call needs one, even if it is an error.`;
      return [
        {
          path: call.at,
          message,
          values: { turn: call.at.slice(0, 2).join('.'), ids: call.id },
          fix: pairingFix(subject, pair, next),
        },
      ];
    });
  });
}

function repeatedIds({ pairing }: RuleContext): RuleProblem[] {
  const seen = new Set<string>();
  return pairing.pairs.flatMap(({ call }) => {
    const isRepeat = seen.has(call.id);
    seen.add(call.id);
    return when(isRepeat, () => ({
      path: call.at,
      message: `The \`tool_use\` id ${code(call.id)} is used twice. Ids must be unique in the whole conversation.`,
    }));
  });
}

/** The provider finishes its own call on the next request, unless the user has said something in between. */
function interruptedServerCalls(subject: RuleContext): RuleProblem[] {
  const turns = mergeTurns(subject.conversation.turns);
  const answered = new Set(partsOfType(allParts(turns), 'opaque').map((part) => blockAt(subject, part).tool_use_id));
  return turns.flatMap(({ parts }, index) => {
    const interruption = turns[index + 1]?.parts.find((part) => part.type !== 'result');
    if (!interruption) return [];
    return partsOfType(parts, 'opaque').flatMap((part) => {
      const { id, name } = blockAt(subject, part);
      return when(part.label.endsWith('_tool_use') && !answered.has(id), () => ({
        path: interruption.at,
        message: `The provider's own call ${code(asText(id))} to ${code(asText(name))} has no result yet, so this message may hold only \`tool_result\` blocks.`,
        values: { turn: part.at.slice(0, 2).join('.'), id: asText(id), name: asText(name) },
      }));
    });
  });
}

export const historyRules: Rule[] = [
  ...containerRules,
  {
    id: 'anthropic/call-unanswered',
    cause: 'call-unanswered',
    says: 'Every `tool_use` has its `tool_result` in the next message, before any text.',
    remedy:
      'Put one `tool_result` for each call at the head of the next user message, also for calls that failed or were interrupted.',
    wording:
      '<turn>: `tool_use` ids were found without `tool_result` blocks immediately after: <ids>. Each `tool_use` block must have a corresponding `tool_result` block in the next message.',
    universal: true,
    needsWholeRequest: true,
    source: SOURCES.docs,
    check: unansweredCalls,
  },
  {
    id: 'anthropic/result-orphaned',
    cause: 'result-orphan',
    says: 'A `tool_result` answers a `tool_use` in the message just before it.',
    remedy: 'Append the assistant turn before its results, and trim a history by whole exchanges.',
    wording:
      '<path>: unexpected `tool_use_id` found in `tool_result` blocks: <id>. Each `tool_result` block must have a corresponding `tool_use` block in the previous message.',
    universal: true,
    needsWholeRequest: true,
    source: SOURCES.recorded,
    check: ({ pairing }) => pairing.orphans.map((result) => orphanProblem(result, 'tool_use_id')),
  },
  {
    id: 'anthropic/result-repeated',
    cause: 'result-orphan',
    says: 'Each call has one result, unless the earlier ones have `status: "running"`.',
    remedy: 'Keep one `tool_result` for each id.',
    wording: '<path>: each tool_use must have a single result. Found multiple `tool_result` blocks with id: <id>',
    source: SOURCES.reports,
    check: (subject) =>
      subject.pairing.pairs.flatMap(({ results }) =>
        results
          .filter((_, index) => results[index - 1] && blockAt(subject, results[index - 1] as Part).status !== 'running')
          .map(({ at, callId }) => ({
            path: at,
            message: `${code(callId)} has more than one \`tool_result\`.`,
            values: { id: callId },
            fix: removeFix('Remove this result', at, false),
          })),
      ),
  },
  {
    id: 'anthropic/running-without-wait',
    cause: 'tools-missing',
    says: 'A result with `status: "running"` needs the `wait` tool, and a model with async tools.',
    remedy: 'Declare `{"type": "wait_20261101", "name": "wait"}`, or send only the final result.',
    severity: 'warning',
    source: SOURCES.sdk,
    check: (subject) =>
      asObjects(subject.body.tools).some(({ type }) => asText(type).startsWith('wait_')) ||
      !isPresent(subject.body.model)
        ? []
        : allResults(subject)
            .filter((result) => blockAt(subject, result).status === 'running')
            .map(({ at, callId }) => ({
              path: [...at, 'status'],
              message: `The result for ${code(callId)} is \`running\`, but the request does not declare the \`wait\` tool.`,
            })),
  },
  {
    id: 'anthropic/id-unique',
    cause: 'call-id-duplicate',
    says: 'Call ids are unique in the conversation.',
    remedy: 'Give each call its own id. A turn that was appended twice is the usual cause.',
    wording: '<path>: `tool_use` ids must be unique',
    source: SOURCES.reports,
    check: repeatedIds,
  },
  {
    id: 'anthropic/id-characters',
    cause: 'call-id-shape',
    says: 'A call id holds only letters, digits, `_` and `-`.',
    remedy: 'Replace ids that came from another provider, in the call and in its result alike.',
    wording: "<block>.tool_use.id: String should match pattern '^[a-zA-Z0-9_-]+$'",
    source: SOURCES.reports,
    check: illegalIds(
      { call: 'id', result: 'tool_use_id' },
      (id) => !isLegalId(id) && 'may hold only letters, digits, `_` and `-`',
    ),
  },
  {
    id: 'anthropic/input-object',
    cause: 'history-arguments-invalid',
    says: "A call's `input` is an object.",
    remedy: 'Parse arguments that came as a JSON string.',
    wording: '<block>.tool_use.input: Input should be a valid dictionary',
    source: approximate(SOURCES.sdk),
    check: (subject) =>
      subject.pairing.pairs.flatMap(({ call }) => {
        const { input } = blockAt(subject, call);
        const parsed = isObject(input) ? undefined : parseJson(asText(input) || '{}');
        return when(!isObject(input), () => ({
          path: call.argsAt,
          message: `The \`input\` of ${code(call.id)} must be an object.`,
          values: { block: call.at.join('.') },
          fix: isObject(parsed) ? setFix('Make the input an object', call.argsAt, parsed) : undefined,
        }));
      }),
  },
  {
    id: 'anthropic/result-content',
    cause: 'content-refused',
    says: 'The `content` of a `tool_result` is a string or a list of blocks.',
    remedy: 'Serialise the result as JSON.',
    wording: '<path>: Found an object, but `tool_result` content must either be a string or a list of content blocks.',
    source: approximate(SOURCES.sdk),
    check: unserialisedResults('content'),
  },
  {
    id: 'anthropic/error-empty',
    cause: 'content-empty',
    says: 'An error result has content.',
    remedy: 'Say what went wrong.',
    wording: '<path>.tool_result: content cannot be empty if `is_error` is true',
    source: SOURCES.reports,
    check: (subject) =>
      allResults(subject)
        .filter((result) => blockAt(subject, result).is_error === true && result.content.length === 0)
        .map(({ at, callId }) => ({
          path: at,
          message: `The result for ${code(callId)} has \`is_error\` but no \`content\`.`,
          fix: setFix('Say that it failed', [...at, 'content'], 'The tool failed.'),
        })),
  },
  {
    id: 'anthropic/error-shape',
    cause: 'content-refused',
    says: 'An error result is text only, and has `is_error` or `status` but not both.',
    remedy: 'Keep the text, and one of the two fields.',
    wording: '<path>.tool_result: all content must be type `text` if `is_error` is true',
    source: SOURCES.reports,
    check: (subject) =>
      allResults(subject).flatMap((result) => {
        const { is_error: isError, status } = blockAt(subject, result);
        const hasBoth = isPresent(isError) && isPresent(status);
        return when(hasBoth || (isError === true && result.content.some((part) => part.type !== 'text')), () => ({
          path: result.at,
          message: `The result for ${code(result.callId)} has \`is_error\` ${hasBoth ? 'and `status`; send one of them' : 'and content that is not text'}.`,
        }));
      }),
  },
  ...messageRules,
  {
    id: 'anthropic/server-call-pending',
    cause: 'call-unanswered',
    says: 'While a server tool call is pending, the next user message holds only results.',
    remedy: 'Send the `tool_result` blocks alone, and add your text in a later turn.',
    wording: '<turn>: `<name>` tool use with id `<id>` was found without a corresponding `<name>_tool_result` block',
    needsWholeRequest: true,
    source: approximate(SOURCES.docs),
    check: interruptedServerCalls,
  },
];
