import { checkRequest } from '../formats/common/check-request';
import type { WireFormat } from '../formats/wire-format';
import type { Conversation } from '../model/conversation';
import { validatorForExamples } from '../schema/load-validator';
import type { Validate } from '../schema/validate';
import { describe, withSource, type DefineInput, type Definition } from './describe';
import type { Broken } from './read-source';
import type { Judged } from './source-problems';

export function judge(format: WireFormat, conversation: Conversation, validate?: Validate): Judged {
  const written = format.writeRequest(conversation);
  return { ...written, format, findings: checkRequest(format, written.body, { validate }) };
}

/** The editor's text in every format, with each format's verdict. */
export const define = (input: DefineInput): Promise<Definition | Broken> =>
  withSource(input.tools, async (source) => {
    const validate = await validatorForExamples(source.tools);
    return describe(input, source, (format, conversation) => judge(format, conversation, validate));
  });
