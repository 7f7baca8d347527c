import type { Edit } from '../../../json/edit';
import { asObjects, asText, isObject, isPresent } from '../../../json/value';
import { allParts, partsOfType } from '../../../model/conversation';
import { code } from '../../../words';
import { approximate, removeFix, setFix, SOURCES, when, type Rule } from '../../rules/rule';
import { MESSAGE_SHAPE } from '../../rules/shape-checks';

// Rules that one message can break by itself, whatever stands around it.

/** Listed ahead of the pairing rules, since a wrong container also hides the calls and results inside it. */
export const containerRules: Rule[] = [
  {
    id: 'anthropic/message-shape',
    cause: 'request-shape-wrong',
    ...MESSAGE_SHAPE,
    wording: '<path>.role: Field required',
  },
  {
    id: 'anthropic/content-list',
    cause: 'content-refused',
    says: "A message's `content` is a string or a list of blocks, even of one.",
    remedy: 'Put the block in a list.',
    source: SOURCES.sdk,
    check: ({ body }) =>
      asObjects(body.messages).flatMap(({ content }, index) => {
        const path = ['messages', index, 'content'];
        if (!isObject(content)) return [];
        return {
          path,
          message: 'This `content` is an object. It must be a string or a list of blocks.',
          fix: isPresent(content.type) ? setFix('Put the block in a list', path, [content]) : undefined,
        };
      }),
  },
];

export const messageRules: Rule[] = [
  {
    id: 'anthropic/block-role',
    cause: 'content-refused',
    says: '`tool_use` blocks belong to assistant messages, and `tool_result` blocks to user messages.',
    remedy: 'Correct the role of the message.',
    needsWholeRequest: true,
    source: SOURCES.sdk,
    check: ({ conversation }) =>
      conversation.turns.flatMap(({ role, parts }) =>
        partsOfType(parts, role === 'assistant' ? 'result' : 'call').map(({ at, type }) => ({
          path: at,
          message:
            type === 'call'
              ? 'A `tool_use` block belongs in an `assistant` message.'
              : 'A `tool_result` block belongs in a `user` message.',
        })),
      ),
  },
  {
    id: 'anthropic/foreign-message',
    cause: 'request-shape-wrong',
    says: 'Messages has no `tool` role and no `tool_calls`.',
    remedy:
      'Translate the history: calls are `tool_use` blocks, and results are `tool_result` blocks in a user message.',
    wording: 'messages: Unexpected role "tool". Allowed roles are "user" or "assistant".',
    source: approximate(SOURCES.sdk),
    check: ({ body }) =>
      asObjects(body.messages).flatMap(({ role, tool_calls: calls }, index) =>
        when(role === 'tool' || isPresent(calls), () => ({
          path: ['messages', index],
          message: `${role === 'tool' ? 'The role `tool`' : '`tool_calls`'} belongs to Chat Completions. Here calls are \`tool_use\` blocks and results are \`tool_result\` blocks.`,
        })),
      ),
  },
  {
    id: 'anthropic/system-first',
    cause: 'role-order',
    says: 'The system prompt goes in the top-level `system`, not in a first message.',
    remedy: 'Move it there.',
    wording:
      'messages: Unexpected role "system". The Messages API accepts a top-level `system` parameter, not "system" as an input message role.',
    severity: 'warning',
    source: approximate(SOURCES.sdk),
    check: ({ body }) => {
      const [{ role, content = '' } = {}] = asObjects(body.messages);
      const edits: Edit[] = [
        { op: 'remove', path: ['messages', 0] },
        { op: 'set', path: ['system'], value: content },
      ];
      return when(role === 'system' || role === 'developer', () => ({
        path: ['messages', 0],
        message: `The first message has the role ${code(asText(role))}. Here the prompt goes in the top-level \`system\`.`,
        fix: isPresent(body.system) ? undefined : { label: 'Move it to system', edits, certain: true },
      }));
    },
  },
  {
    id: 'anthropic/text-empty',
    cause: 'content-empty',
    says: 'A text block is not empty.',
    remedy: 'Leave out the empty block that a turn with only calls is often given.',
    wording: 'messages: text content blocks must be non-empty',
    severity: 'warning',
    source: approximate(SOURCES.inferred),
    check: ({ conversation }) =>
      partsOfType(allParts(conversation.turns), 'text')
        .filter(({ text }) => text === '')
        .map(({ at }) => ({
          path: at,
          message: 'This `text` block is empty, which has been refused.',
          fix: removeFix('Remove the block', at),
        })),
  },
];
