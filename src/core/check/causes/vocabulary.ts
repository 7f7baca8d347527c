import { any, phrase } from './words';

// Subjects: what a message is about.

export const reasoning = phrase(
  /reasoning (?:content|details?|items?|text|blocks?|parts?)|(?:type|required) reasoning/,
  /thinking (?:blocks?|signature|thinking|content|parts?)|redacted thinking|(?:contain|be|variant|tag|content (?:and|or)) thinking/,
  /(?:messages|assistant|content)(?: property| field)? (?:reasoning|thinking|signature)(?! effort| mode| is enabled)/,
  /thought signatures?|signature (?:in|field)|encrypted (?:content|reasoning)|compaction (?:blob|block|item)/,
);
/** A path or a phrase that puts the subject in the request, and not in a fresh reply. */
export const history = phrase(
  /messages|contents|history|previous|assistant (?:message|tool)|(?<!tool )input arguments/,
);
/** A part of an API's request. A validator's words with none of these may as well be about a tool's arguments. */
export const requestPart = phrase(
  /request|body|payload|messages?|contents?|parts?|role|tools|functions?|tool (?:calls?|use|results?|choice|config|type|spec)|call id/,
  /model|prompt|instructions|max tokens|schema|format|deserialize|thinking|(?:parameter|field) input|input (?:output|id|summary|arguments|name)/,
);
/** The server could not read the request into its own types, so the model never ran. */
export const unreadRequest = phrase(/(?:request|json) (?:body|payload)|go (?:struct|value)|deserialize/);
export const call = phrase(/(?:tool|function) ?(?:calls?|uses?)|call (?:a |the )?(?:function|tool)/);
export const result = phrase(
  /(?:tool|function|call) (?:results?|outputs?|responses?|messages?)|role (?:of )?(?:tool|function)|tool role/,
  /response messages?|calls and responses/,
);
export const callId = phrase(/(?:calls?|use|tool) ids?|input id/);
export const args = phrase(
  /arguments|args|tool (?:use )?inputs?|input (?:for|to) tool|tool parameter json|parameters for tool/,
);
export const role = phrase(
  /roles?|(?:user|assistant|system|developer|human|model) (?:messages?|turns?|query|prompt|instructions?)/,
  /(?:first|last|final) (?:message|turn)|pre ?fill(?:ing)?/,
);
export const content = phrase(
  /contents?|text|parts?|blocks?|(?:assistant|user|system|empty) messages?|message at|input output/,
);
export const media = phrase(/images?|audio|video|documents?|pdf|file type|multi ?modal|vision|media type/);
export const tools = phrase(/tools?|functions?|function (?:calling|declarations?)/);
export const toolChoice = phrase(
  /tool choice|function calling (?:config|mode)|allowed function names|forc(?:ed?|es|ing) (?:a )?(?:tool|function)/,
);
export const toolName = phrase(
  /(?:tools?|functions?|tool spec|declarations?|definition|custom|tool use|input) names?|name of (?:the |a )?(?:tool|function)/,
  /(?:工 具|函 数) 名/,
);
export const outputFormat = phrase(
  /response (?:format|mime type)|json (?:mode|object mode)|structured outputs?|output (?:config )?format|text format/,
  /(?:guided|constrained) (?:json|decoding|generation)|controlled generation/,
);
export const keyword = phrase(
  /\$(?:ref|defs|schema|id)|(?:any|all|(?<!(?:be|expected|try|only|least|required|not) )one) of(?! the| these| following)|ref loops?|(?:additional|pattern|unevaluated) properties/,
  /exclusive (?:minimum|maximum)|(?:min|max|prefix|unique) items|property (?:names|keys)|multiple of|const|(?<!tagged |untagged )enum|regex/,
);
export const schema = any(
  keyword,
  /schemas?|subschema|metaschema|grammar|(?:function|declarations?|tools) parameters|parameters (?:properties|type|field)/,
);
export const template = phrase(
  /jinja2?|minja|(?:chat|prompt) templates?|template (?:error|rendering)|render\w* (?:the )?(?:prompt|template)/,
);
export const field = phrase(
  /fields?|param(?:eter)?s?|propert(?:y|ies)|(?<!api )keys?|arguments?|values?|options?|inputs|header|name/,
);
export const size = phrase(
  /context (?:length|window|size|limit)|n ctx|text bytes|tokens?|prompt|(?:input|request|messages?|payload|conversation|body) (?:length|size)/,
  /length of (?:the |all )?messages|(?:input|request|messages|payload|entity|conversation|body)(?: body)? (?:is |was )?(?:too|exceeds?)/,
);
/** The words of a JSON parser that has met broken text. */
export const brokenJson = phrase(
  /expecting (?:value|property name|delimiter)|unterminated string|invalid (?:control character|escape)|extra data line/,
  /unexpected (?:end of (?:json|input)|non whitespace character)|(?:in|after) json at position|is not valid json/,
  /eof while parsing|trailing characters|invalid character .{0,12}(?:after|looking for)|json ?decode error|json pars\w+ (?:error|failed)/,
);

// Complaints: what it says is wrong.

export const missing = phrase(
  /missing|without|lacks?|lacking|absent|omitted|requires?|required|needs?/,
  /(?:not|never) (?:be )?(?:found|find|have|provided?|defined|specified|specify|set|present|include[ds]?|exist)/,
  /must (?:be (?:passed|provided|defined|specified|present|set|included|preserved|supplied)|have|include|contain|specify|provide)/,
  /no .{0,40}(?:found|provided|specified|defined)/,
);
const unknown = phrase(
  /unknown|unrecogni[sz]ed|extraneous|extra (?:inputs?|fields?|forbidden)|cannot find field|no such|unexpected (?:keyword|field|key|property|value)/,
);
export const unsupported = phrase(
  /unsupported|unimplemented|unavailable|deprecated|forbidden|disallowed|no longer|no endpoints/,
  /not (?:currently |yet |be )?(?:support(?:ed|s)?|allow(?:ed)?|permitted|accept(?:ed)?|available|enabled|implemented)/,
  /only (?:\w+ ){0,8}(?:supported|supports?|allowed|accepts?|available)|(?:supported|enabled) only|cannot (?:contain|have|include|pass|be used)|不 支 持/,
  /(?:supported|allowed|valid) (?:\w+ ){0,3}(?:values|types|options) (?:are|is)/,
);
export const refused = any(unknown, unsupported);
export const invalid = phrase(
  /invalid|illegal|malformed|incorrect|wrong|bad|reserved|corrupt(?:ed)?|improperly|not (?:a )?valid|(?:must|should) (?:either )?(?:be|match|have)|has to/,
  /expected|not match|mismatch|failed to satisfy|not of type|is not one of|not nullable|cannot unmarshal|validation (?:errors?|failed)/,
);
export const wrong = any(invalid, refused, missing);
export const unparsed = phrase(
  /(?:failed|unable|not|cannot|error) (?:to |be |while )?(?:pars(?:e|ed|ing)|decod(?:e|ed|ing)|unmarshal)/,
  /pars(?:e|er|ing) (?:error|fail\w+|exception)|syntax error|malformed|unparse?able|invalid json|not valid json/,
);
export const empty = phrase(
  /empty|blank|non whitespace|at least (?:one|1)(?! of)|minimum number of items is 1|(?:minimum|min) length (?:of )?1|greater than or equal to 1|too short|为 空/,
);
export const repeated = phrase(
  /duplicated?s?|unique(?! items)|already (?:defined|exists?|used|registered)|more than once|repeated|twice/,
);
export const tooLarge = phrase(
  /too (?:long|large|many|big|much)|tokens must be \d+|exceed(?:s|ed|ing)?|overflows?|(?:greater|longer|larger|more) than|at most|up to|above/,
  /maximum|max (?:length|size)|less than or equal|limit (?:is|of|reached)|reduce the|range of|超 (?:长|过|出)|[过太] [长多大]/,
);
export const badForm = phrase(
  /pattern|characters?|alphanumeric|a z|letters?|length|too long|begins? with|starts? with|prefix|format|empty|defined/,
);
export const together = phrase(
  /combined?|combination|together|simultaneous(?:ly)?|mutually exclusive|incompatible|not compatible|conflicts?|conjunction/,
  /(?:at )?the same (?:time|request)|cannot (?:\w+ ){0,4}(?:both|with|when)|not both|mix(?:ed|ing)?|only one of|when thinking is enabled/,
);
export const order = phrase(
  /alternat\w+|first|last|final|beginning|(?:start|begin|end)(?:s|ing)? with|at the end|after|before|follow(?:s|ed)?|preceded?/,
  /order|consecutive|successive|sequence of/,
);
