import { compactJson } from '../../json/print';
import { asString } from '../../json/value';
import type { ResultPart } from '../../model/conversation';
import type { Field } from './common/field';
import { asWritten, call, readContent, result } from './common/parts';
import type { Reader } from './reader';

const idOf = ({ value = null }: Field): string => asString(value) ?? compactJson(value);

/** A tool's failure is a result with `isError`. The protocol's own, such as an unknown tool, is an `error`. */
function readReply(reply: Field, id: string): ResultPart {
  const error = reply.get('error');
  if (error.exists) return result(reply, id, asWritten(error.get('message').or(error)), true);
  const outcome = reply.get('result');
  const content = readContent(outcome.get('content'));
  const shown = content.length > 0 ? content : asWritten(outcome.get('structuredContent'));
  return result(reply, id, shown, outcome.get('isError').value === true);
}

export const mcp: Reader = {
  source: 'MCP',
  printRequest:
    'This log is what the client and the server sent to each other. For the request to the model, see the log of the client.',
  owns: ({ jsonrpc, method, params }) => jsonrpc === '2.0' || (method === 'tools/call' && params !== undefined),
  read(messages, history) {
    const calls = new Set<string>();
    /** Each side numbers its own requests, so one of the server's can have the id of a call that still waits. */
    const others = new Set<string>();
    for (const message of messages) {
      const id = idOf(message.get('id'));
      const method = message.get('method').text;
      const params = message.get('params');
      const outcome = message.get('result');
      const isToolResult = Array.isArray(outcome.get('content').value) && !outcome.get('role').exists;
      if (method === 'initialize' && history.current(message).turns.length > 0) history.begin(message);
      if (method === 'tools/call') {
        calls.add(id);
        history.reply(message, [call(message, id, params.get('name').text, params.get('arguments'))]);
      } else if (method === 'notifications/cancelled') {
        const cancelled = idOf(params.get('requestId'));
        if (calls.delete(cancelled))
          history.answer(message, result(message, cancelled, asWritten(params.get('reason')), true));
      } else if (method) {
        others.add(id);
      } else if (outcome.get('tools').exists) {
        others.delete(id);
        history.declare(outcome.get('tools').items);
      } else if (isToolResult || !others.delete(id)) {
        if (calls.delete(id)) history.answer(message, readReply(message, id));
        else history.skip(message);
      } else if (message.get('error').exists) {
        history.skip(message);
      }
    }
  },
};
