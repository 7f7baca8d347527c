import * as says from '../vocabulary';
import { all, any, not, type Signs } from '../words';

const byModel = any(
  /(?:model|llm) (?:\w+ )?(?:tried|attempted|produced|generated|returned an?|called|wrote|emitted|output)|from (?:the )?(?:model|llm)|failed generation/,
);
const validation = any(/validat\w+|(?:not|must) (?:match|conform|satisfy)|mismatch/);

/** These come first, since they quote schemas, arguments and names that would pass for a fault of the request. */
export const REPLY: Signs = [
  [
    'tool-result-invalid',
    all(
      /structured content|output validation error|tools? (?!function).{0,40}output schema/,
      any(says.wrong, /not return/),
      not(/retries|tools output schema/),
    ),
  ],
  [
    'tool-result-invalid',
    all(
      /tool (?:outputs?|results?|returned)/,
      /validat\w+|invalid (?:tool )?output/,
      not(says.history, says.unreadRequest, /retries|content/),
    ),
  ],
  [
    'output-cut-off',
    any(
      all(
        /length limit|(?:finish|stop) reason (?:\w+ )?(?:length|max tokens)|max(?:imum)? (?:output |completion )?tokens?|(?:output )?token (?:limit|maximum)/,
        /truncated|cut off|incomplete|(?:was|were|limit) reached|reached (?:the )?max|hit|before|(?:finish|stop) reason|response exceeded|stopped|due to max/,
        not(/rate limit|per (?:min|minute|day)|prompt (?:is|token)|quota/),
      ),
      /length finish reason|incomplete output|max tokens reached/,
    ),
  ],
  [
    'stream-misassembled',
    any(
      all(
        /deltas?|chunks?|streamed|streaming tool calls?|snapshot|fragments?/,
        any(says.call, /function name|input json/),
        any(says.missing, says.invalid),
        not(says.unsupported, says.history),
      ),
      all(
        /(?:tool (?:calls? )?|function (?:calls? )?)(?:name|id) (?:is |was )?(?:missing|null|undefined|(?:cannot|must not) be null)/,
        not(says.history, says.result, /request|tools|parameter/),
      ),
      /expected (?:function type|(?:function name|id|tool calls? id) to be a string)|missing (?:choices tool calls|finish reason)|not an? input json block|call is missing (?:an? |its )?(?:function )?(?:name|id)|invalid diff/,
      all(
        /extra data line|non whitespace character after json|trailing characters|after top level value|content block not found/,
        not(says.history, /unable to convert/),
      ),
    ),
  ],
  [
    'model-unknown-tool',
    all(
      not(
        says.toolChoice,
        says.history,
        /provided tools|tool references?|tools type|tool type|endpoints|call id|(?<!unknown )tool id|account|deployment/,
        says.result,
      ),
      any(
        /(?:unavailable|unknown|undefined|nonexistent|non existent|unregistered|no such|undeclared) (?:tool|function)(?! calls? (?:field|type)| parameter)/,
        /(?:tool|function) (?!calls? |use |calling |and )(?:\w+ ){0,6}(?:not (?:found|exist|registered|in (?:the )?request)|was not in)|not a valid tool|unexpected tool call/,
      ),
    ),
  ],
  ['model-unknown-tool', any(/but (?:the )?model called|tool name (?:does|did) not match$/)],
  [
    'model-wrote-bad-call',
    any(
      /malformed (?:function call|tool use)|failed to call a function|invalid sequence|harmony (?:error|pars\w+)|in message header|xml syntax error|(?:did not|failed to) (?:call|generate|contain) a (?:valid )?(?:tool|function)/,
      /model produced output|invalid function calling output|extracting tool calls?|unexpected tokens? (?:remaining|\d+ while)|failed to parse input at|unexpected empty grammar stack/,
      all(byModel, any(says.call, says.args, /parsing failed/), any(says.unparsed, /invalid (?:tool|function) call/)),
      all(
        any(
          says.call,
          /(?:for|of) tool|tool input|received jsondecode|received expecting|(?:parse|parsing|decode) (?:the )?(?:function )?arguments/,
        ),
        any(says.unparsed, says.brokenJson),
        not(
          says.history,
          /json schema|validation errors? for|unable to convert|tool call arguments as|invalid json format|payload|tools function/,
          says.unreadRequest,
        ),
      ),
    ),
  ],
  [
    'model-arguments-mismatch',
    all(
      not(says.history, /tokens|invalid (?:parameters |json )?schema|tool config|tools (?:function|custom)/),
      any(
        /invalid (?:json )?(?:arguments?|args|input|param(?:eter)?s) (?:for|to|passed to) (?:the )?(?:tool|function)|input validation error|tool .{0,60}exceeded max retries|error invoking tool/,
        all(
          any(says.args, /tool call validation|error executing tool|for call|(?:for|calling) tool/),
          validation,
          says.tools,
        ),
        all(
          /tool (?:\w+ ){0,4}(?:args|arguments?|inputs?|param(?:eter)?s?)|(?:args|arguments?|param(?:eter)?s?) (?:\w+ ){0,2}(?:for|of|to) (?:the )?tool/,
          any(validation, /required|missing/),
          not(says.requestPart, /must (?:have|be)/),
        ),
        /tool validation failed for|(?:use|using|executing|calling|running) (?:the )?tool .{0,80}(?:validation errors? for|must be one of)|missing (?:\w+ ){0,3}argument(?!.*(?:model|messages))/,
        /^(?:\w+ ){0,3}arguments validation failed|tried to use .{0,60}required parameter|mcp error 32602 (?:invalid|missing)|validation errors? for call|^(?!.*create)(?:\w+ ){1,12}got an unexpected keyword|required (?:positional|keyword only) arguments?|tool .{0,60}invalid arguments|params must have required/,
      ),
    ),
  ],
  [
    'model-output-invalid',
    any(
      all(
        /validation errors? for/,
        not(
          /request|body|messages?|schema|tools?|function|param\w*|config|completion|candidates|choices|response|chunk|event|iterator|list/,
        ),
      ),
      /structured output response|failed to parse text|no (?:object|output) generated|invalid output type$|output pars(?:er|ing)|(?:output|result) validation|failed to (?:generate|validate) json|json validate failed|invalid json (?:output|when parsing)/,
      all(
        /(?:generated|model|llm|structured|final) (?:json|output|response|answer)|(?<!function response )response (?:did|does) not|assistant output|from completion|response content/,
        any(says.unparsed, validation),
        not(says.unsupported, /invalid schema/),
      ),
    ),
  ],
];
