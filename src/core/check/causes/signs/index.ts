import * as says from '../vocabulary';
import { all, any, not, type Signs } from '../words';
import { ACCESS } from './access';
import { HISTORY, REASONING } from './history';
import { REPLY } from './reply';
import { CONTENT, OFFERS } from './request';
import { SCHEMAS } from './schemas';

/** What is left once the subject is none of the above. */
const FALLBACKS: Signs = [
  ['model-wrote-bad-call', all(says.brokenJson, not(says.unreadRequest))],
  ['schema-invalid', any(/invalid (?:json |tool |function |input )?schema|schema is (?:invalid|not valid)/)],
  [
    'field-refused',
    any(
      all(any(says.field, /tool type|(?:hosted|search|built in) tools?/), says.refused, not(/^unmarshal\w*/)),
      all(/messages|previous response id/, /not nullable|expected an id/),
      /(?:string|array|description) (?:is )?too long|(?:below|above) (?:minimum|maximum|max)|should have at most|(?:not|should) match pattern|must be set to (?:true|false)|not support (?:thinking|reasoning)|supported (?:range|values|levels)|length (?:less|greater) than|empty array/,
      all(
        /temperature|top [pk]|max (?:completion |output )?tokens|effort|budget|(?:reasoning|thinking) config|cache control|logprobs|thinking type|parallel tool calls|stream options|description|strict|penalty/,
        any(says.refused, says.invalid, says.tooLarge),
      ),
    ),
  ],
];

/** A subject and a complaint together make a cause. The first that fits is taken. */
export const SIGNS: Signs = [
  ...REPLY,
  ...REASONING,
  ...HISTORY,
  ...SCHEMAS,
  ...OFFERS,
  ...CONTENT,
  ...ACCESS,
  ...FALLBACKS,
];
