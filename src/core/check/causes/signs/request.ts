import * as says from '../vocabulary';
import { all, any, not, type Signs } from '../words';

const feature = any(
  says.outputFormat,
  /reasoning|thinking|built in|search|grounding|grammar|stream(?:ing)?|cached content|citations/,
);

export const OFFERS: Signs = [
  ['tool-parser-off', any(/enable auto tool choice|tool call parser|requires jinja|jinja flag/)],
  [
    'tools-unsupported',
    any(
      /(?:unsupported|unknown|unrecognized|not support) (?:request )?(?:param|parameter|argument|field)s? (?:supplied )?(?:tool choice )?(?:tools|functions)(?: is| tool choice| for|$)/,
    ),
  ],
  [
    'tools-missing',
    any(
      all(
        /tools|functions/,
        /tools (?!type)(?:\w+ ){0,12}(?:empty|too short|at least 1|equal to 1)|too short tools|empty (?:tools|list of tools)|at least one (?:tool|function)/,
        not(/description|name|content/),
      ),
      /only allowed (?:when|if|while) (?:providing )?tools|tools (?:must be (?:set|provided|specified)|(?:is|are) required)|no tools (?:were |are )?(?:provided|specified|defined)|without (?:any )?(?:tools|function declarations)|require tools|must define tools|specified with tools|reference (?:\w+ ){1,6}not found in available tools|while providing tools/,
    ),
  ],
  [
    'tool-choice-refused',
    any(
      all(
        says.toolChoice,
        any(says.wrong, says.together, /cannot|not|only/),
        not(/extra inputs|not support (?:tools|tool use|function calling)(?! with)/),
      ),
      /not found in provided tools|values are none auto|only named tools/,
    ),
  ],
  [
    'feature-conflict',
    any(
      all(
        says.together,
        any(feature, says.tools, says.field, /cannot|specified/),
        not(says.result, says.media, /(?<!cached |generate )content/),
      ),
      all(
        says.unsupported,
        /(?:tools?|calling|tool use) (?:with|and) (?:a )?(?:reasoning|thinking|response|json|structured|search)|with (?:function|tool) call\w*|(?:with|when using) tools|multiple tools|tools with stream|(?:tools?|calling) (?:\w+ ){0,4}(?:in|with|when) stream(?:ing)?/,
      ),
      all(says.outputFormat, says.unsupported, /with (?:\w+ ){0,3}tools?/),
      /to use built in tools with/,
    ),
  ],
  [
    'output-format-refused',
    any(
      /contain the word json|request format of type/,
      all(
        any(says.outputFormat, /json (?:schema|object) (?:is|response)|values are (?:text )?json object/),
        any(says.unsupported, says.invalid, /unknown variant/),
        not(/invalid schema|moved to|missing required|unknown parameter|mode function calling|extra inputs/),
      ),
    ),
  ],
  [
    'tools-unsupported',
    any(
      /(?:not|no endpoints found that) (?:currently |yet )?support(?:s|ed for)? (?:\w+ ){0,2}(?<!parallel |multiple )(?:tools|functions|tool (?:use|calls?|calling)|function (?:calls?|calling))(?! (?:\w+ )?(?:strict|field|type))/,
      /(?!.* (?:in|with|when) stream)(?<!parallel |empty |property )(?:tools|functions|tool (?:use|calls?|calling)|function (?:calls?|calling))(?: param\w*| feature)? (?:is |are )?(?:currently )?(?:not (?:currently |yet )?(?:supported|enabled|available|allowed)|unsupported)/,
    ),
  ],
  [
    'context-too-long',
    any(
      all(
        says.size,
        says.tooLarge,
        not(
          /image (?:exceeds|size|dimensions|is too)/,
          /rate limit|quota|string too long|max (?:completion |output )?tokens (?:is too large|must|\d+ \d+)|budget|output tokens for|please wait|credits|range of max|per day/,
        ),
      ),
      /context length|context overflow/,
    ),
  ],
];

export const CONTENT: Signs = [
  [
    'request-shape-wrong',
    any(
      /(?:role unknown variant|(?:unsupported|unknown|invalid) role) (?:tool|function)|allowed roles are user or|value tool supported/,
    ),
  ],
  [
    'role-order',
    any(
      all(says.role, says.order, any(says.wrong, /only|cannot|must|ensure/), not(/non empty|be empty/, says.media)),
      /(?:system|developer) instructions? (?:is|are) not|role unknown variant|no user (?:query|message)|(?:one|a) user message|valid role|roles? (?:does |is |are )?(?:not )?support(?:ed)?|(?:multiple|one) system messages?/,
    ),
  ],
  [
    'content-empty',
    any(
      all(any(says.content, says.result), says.empty, not(/name cannot|tool calls (?:empty|array)|description/)),
      /(?:either|neither) content (?:or|nor) tool calls(?! but not both)|content or tool calls must|must contain (?:text|content)|at least 1 token|at least one message|messages (?:must not|cannot) be empty|must have a (?:text parameter|message)/,
    ),
  ],
  [
    'request-shape-wrong',
    any(
      all(
        says.requestPart,
        not(/candidates|choices/),
        /missing (?:\w+ ){0,3}(?:field|param\w*|property|key)|field required|is a required property|required (?:field|property|parameter|key|one ?of)|(?:field|parameter|property) (?:\w+ ){0,3}is (?:required|missing)/,
      ),
      /invalid type for parameter (?:messages|system|tool config)|(?:failed to|cannot) parse (?:tools|messages) .{0,60}type|moved to|is not one of (?:\w+ ){0,8}role/,
      /(?:tools|tool calls|messages|input) (?:\w+ ){0,3}(?:is required|is missing)|tag function found|tools type|missing tool type|missing (?:messages|input|tools)|unknown (?:name messages|parameter input tool call\w*)|must have a name|instructions are required|messages must be an? (?:model message|list|array)|supported (?:in|on|with) (?:the )?(?:v1 )?responses|not a chat model/,
      /(?:tools|messages|input) (?:input should be a valid|expected an?) (?:list|array|dictionary|object)/,
    ),
  ],
  [
    'content-refused',
    any(
      /(?:single|only one) (?:text|content) (?:element|part|block)/,
      all(says.media, any(says.wrong, says.tooLarge, /could not process/)),
      all(
        any(
          /contents?|content (?:type|block)|blocks|input output|part type|output of (?:the )?(?:tool|function)/,
          says.result,
        ),
        any(
          says.invalid,
          says.unsupported,
          says.together,
          /unknown variant|not an? (?:array|string)|cannot unmarshal|same turn|trailing whitespace/,
        ),
        not(
          /extra inputs|extraneous|unknown (?:parameter|name|field)|filter\w*|policy|string too long|generate content|candidates|choices/,
        ),
      ),
      /messages (?:invalid type|unknown variant)|single tool calls|blocks can only|in function response response|response at contents parts function response|values are (?:input |output )?text/,
    ),
  ],
  [
    'template-broken',
    any(
      all(says.template, /error|exception|failed|no longer|undefined|unknown|cannot|not|only/),
      /at row \d+ column|template \d+ \d+|item pairs|not callable|(?:str|dict|list) object has no attribute (?:items|content)|unknown (?:\w+ ){0,2}(?:filter|test|method)/,
    ),
  ],
];
