import { writeAndCheck } from '../../core/check/tools';
import type { Broken } from '../../core/readers/tools/read-source';
import { validatorForExamples } from '../../core/schema/load-validator';
import { describe, withSource, type DefineInput, type Definition } from './describe';

/** The editor's text in every format, with each format's verdict. */
export const define = (input: DefineInput): Promise<Definition | Broken> =>
  withSource(input.tools, async (source) => {
    const validate = await validatorForExamples(source.tools);
    return describe(input, source, (format, conversation) => writeAndCheck(format, conversation, validate));
  });
