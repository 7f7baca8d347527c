import type { Conversation } from '../../model/conversation';
import type { BasicFormat, WrittenRequest } from '../wire-format';
import { withLosses } from './losses';

/** A conversation as the path and the body to send, with everything that was lost, added or changed on the way. */
export const writeRequest = (format: BasicFormat, conversation: Conversation): WrittenRequest => ({
  ...withLosses(format, conversation, format.request.write(conversation)),
  path: format.request.pathFor({ model: conversation.model ?? format.defaultModel, stream: conversation.stream }),
});
