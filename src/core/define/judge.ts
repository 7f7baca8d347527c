import { checkRequest } from '../formats/common/check-request';
import type { WireFormat } from '../formats/wire-format';
import type { Conversation } from '../model/conversation';
import { describeTools, type DefineInput, type Definition } from './describe';
import type { Broken } from './read-source';
import type { Judged } from './source-problems';

export function judge(format: WireFormat, conversation: Conversation): Judged {
  const written = format.writeRequest(conversation);
  return { ...written, format, findings: checkRequest(format, written.body) };
}

/** The editor's text in every format, with each format's verdict. */
export const define = (input: DefineInput): Promise<Definition | Broken> => describeTools(input, judge);
