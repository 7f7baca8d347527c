import * as says from '../vocabulary';
import { all, any, not, type Sign, type Signs } from '../words';

export const REASONING: Signs = [
  [
    'reasoning-invalid',
    all(
      says.reasoning,
      /following item|modified|unmodified|altered|decrypt\w*|verif\w+|corrupt\w*|different|not issued|final block/,
    ),
  ],
  ['reasoning-refused', all(says.reasoning, says.refused, not(/missing|passed back/))],
  ['reasoning-refused', all(says.reasoning, /remove the reasoning/)],
  [
    'reasoning-missing',
    all(
      says.reasoning,
      any(says.missing, /expected thinking|must (?:start|be thinking)/),
      not(/item with id|referenced|must contain thinking/),
    ),
  ],
  ['reasoning-invalid', all(says.reasoning, any(says.invalid, says.unparsed, /must contain/), not(/item with id/))],
];

const paired = any(says.call, says.result);
const CALL = /(?:tool|function) (?:calls?|uses?)(?! output| id)/.source;
const RESULT = /(?:tool|function|call) (?:results?|outputs?|responses?|messages?)|role tool|tool role/.source;
const LACK =
  /no|without|missing(?! for)|not (?:find|have|follow)|expected|must have(?: a matching)?|followed by|preceded by|not (?:contain|correspond)|insufficient/
    .source;
const BETWEEN = '(?: (?!tool|function)\\w+){0,4}';
/** "No result", "without a matching call": whichever of the pair is first said to be lacking. */
const lacks = (wanted: string, other: string): Sign => {
  const first = new RegExp(`\\b(?:${LACK})${BETWEEN} (?:(${wanted})|${other})\\b`);
  return (words) => first.exec(words)?.[1] !== undefined;
};

export const HISTORY: Signs = [
  [
    'tools-missing',
    all(
      /tool config|tools? (?:param\w*|field|list|definitions?)/,
      /must be (?:defined|provided|specified)|without tools|is required|is missing/,
      not(says.toolChoice, says.schema),
    ),
  ],
  ['call-id-duplicate', all(any(says.callId, /item found with id|ids/), says.repeated)],
  [
    'role-order',
    any(
      /(?:unexpected|expected last) role(?! tool allowed)|call turn comes|role (?:sequence|order)|pre ?fill|unexpected message role|(?:should|must) alternate|roles must alternate/,
    ),
  ],
  [
    'result-orphan',
    all(
      any(says.result, says.callId),
      any(
        /function response name|no call message|results? must have a matching|unexpected tool (?:use|call) id|orphan\w* (?:tool |function )?(?:results?|messages?|outputs?|responses?)|response to a|exceeds the number|(?:multiple|more) tool (?:results?|responses)|response turn comes|no previous assistant/,
        all(
          /(?:call|use|tool) id (?:\w+ ){0,6}(?:not found|not exist|not match)|(?:unknown|unmatched) tool (?:call|use)|(?:tool result|tool message|role tool) (?:\w+ ){0,2}follow/,
        ),
        lacks(CALL, RESULT),
      ),
    ),
  ],
  [
    'call-unanswered',
    all(
      any(paired, /tool invocation|approval requests?/),
      not(/missing (?:field|required param\w+)|field required/),
      any(
        lacks(RESULT, CALL),
        /(?:same|equal|matching) (?:to the )?number|number of .{0,60}(?:equal|match)|unanswered|unresolved|unprocessed|dangling|not have (?:response|an approval)/,
        /(?:calls? and results?) (?:do )?not match|must have a result|(?:results?|outputs?|responses?) (?:is |are |was )?(?:missing|not found)|(?:without|no|have) (?:a )?(?:corresponding|matching)|must be followed/,
      ),
    ),
  ],
  ['call-id-shape', all(says.callId, any(says.badForm, /id input should be/), any(says.invalid, says.tooLarge))],
  [
    'history-arguments-invalid',
    all(
      says.args,
      any(paired, says.tools, says.history),
      any(says.invalid, says.unparsed, says.brokenJson),
      not(/missing required|field required|missing field|request arguments?/),
    ),
  ],
  ['history-arguments-invalid', all(/unable to convert/, says.call, says.brokenJson)],
  [
    'stored-item-missing',
    all(
      /items? with id|previous response|(?:conversation|response|file|container|thread|interaction|history(?: \w+)?) (?:with )?id|cached content|item reference|referenced (?:\w+ )?item|not persisted/,
      /not (?:be )?(?:found|exist|persisted|stored)|expired|data retention/,
    ),
  ],
];
