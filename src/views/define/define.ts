import { writeAndCheck } from '../../core/check/tools';
import { chooseStrict } from '../../core/loop/choose-strict';
import { openingConversation } from '../../core/loop/opening';
import type { Broken } from '../../core/readers/tools/read-source';
import { validatorForExamples } from '../../core/schema/load-validator';
import { describe, withSource, type DefineInput, type Definition } from './describe';

/** The editor's text in every format, with each format's verdict. */
export const define = (input: DefineInput): Promise<Definition | Broken> =>
  withSource(input.tools, async (source) => {
    const validate = await validatorForExamples(source.tools);
    return describe(input, source, async (format, given) => {
      const { tools } = await chooseStrict(format, given, input.switches);
      return writeAndCheck(format, openingConversation(format, tools, input.switches, input.message), validate);
    });
  });
