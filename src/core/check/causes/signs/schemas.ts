import * as says from '../vocabulary';
import { all, any, not, type Signs } from '../words';

const atRoot = any(/top level|root (?:schema|level|type|must|of)|at (?:the )?root/);

export const SCHEMAS: Signs = [
  [
    'tool-name-refused',
    any(
      all(
        says.toolName,
        any(says.badForm, says.repeated, says.tooLarge, /invalid|reserved/),
        not(says.toolChoice, /missing|field required|function response/),
      ),
      all(says.tools, /is reserved/),
      all(says.tools, says.repeated, not(says.call, says.result, says.schema)),
    ),
  ],
  [
    'schema-too-complex',
    all(
      any(says.schema, /nesting|constraint|parameters exceeds/),
      /too (?:complex|large|deep(?:ly)?|many|much)|complexity|nesting|exceeds? (?:the )?(?:limit|max\w*|sane)|at most \d+ enum|compil\w+ tim\w+/,
      not(/context (?:length|window)|tokens/),
    ),
  ],
  [
    'too-many-tools',
    all(
      says.tools,
      says.tooLarge,
      any(
        /tools (?:array too long|maximum|list should have at most)|(?:many|of|\d+|max|maximum) (?:strict )?(?:tools|functions|function declarations)|tools? (?:limit|count)|tool config tools failed/,
      ),
      not(/tokens?|description|name/, says.empty),
    ),
  ],
  [
    'schema-root-not-object',
    any(
      all(says.schema, atRoot, not(/definitions|\$defs|reference/), any(/object|array/, says.keyword)),
      /(?:input schema|parameters)(?: json)? type (?:\w+ ){0,7}object|input schema (?:type field required|input should be)|schema of type object|(?:discriminator|literal) value expected object/,
      /(?:schemas?|parameters) (?:must|should) (?:be|have|represent) (?:an? |of )?(?:type )?object/,
    ),
  ],
  [
    'schema-not-strict',
    any(
      all(/additional properties/, /false/, any(says.missing, /must|should|to false/)),
      /including every key|required (?:\w+ ){1,4}all (?:the )?properties|extra required key|optional without nullable|additional properties should not be set/,
      all(
        /strict/,
        /mixed|not strict|only strict|make .{0,30}strict|(?:all|every) (?:tools|properties|fields)|requires? strict|strict (?:must|should) be/,
      ),
    ),
  ],
  [
    'schema-invalid',
    all(
      any(says.schema, /pointer to nowhere|definitions|value for properties/),
      any(
        /value for properties .{0,30}must be an object|unmarshal array .{0,80}properties of type map|not of type|not valid under|draft|metaschema|non unique elements|is not a regex|pointer to nowhere|(?:unknown|invalid|unrecognized) type(?! for)|not a valid (?:json )?(?:schema )?type/,
        all(
          /\$?refs?|references?|pointer/,
          /not (?:be )?(?:found|exist|resolve\w*)|unresolv\w+|(?:cannot|error|failed to) resolv\w+|undefined|dangling/,
        ),
      ),
    ),
  ],
  [
    'schema-incomplete',
    all(
      any(says.schema, /parameters/),
      not(/missing required parameter|input schema field required|missing field (?:name|function)/, /moved to/),
      any(
        /missing (?:an? |the )?(?:field|items|properties|type|parameters)|(?:items|type|properties|property|parameters)(?: field| key)? (?:is |are )?(?:missing|not defined|empty|required|a required property|must be (?:specified|defined))/,
        /(?:must|should|not) (?:have|specify|define|include) (?:an? |the |schema )*(?:type|items|properties)|non empty for object|unspecified property|empty schema|one of type .{0,30}required|not defined in the schema|schema type should be|unrecognized schema(?! false| true)|require at least one of/,
      ),
    ),
  ],
  [
    'schema-keyword-refused',
    all(
      says.schema,
      not(
        all(says.outputFormat, not(says.keyword, /in context|invalid schema|schema fields?|format schema/)),
        /input schema field required|(?:custom|function) strict|with tools|messages|json object/,
      ),
      any(
        says.refused,
        /cannot|could not|only (?:field|allowed)|instead|alongside|conflict\w*|too big|conversion failed|circular|recursi\w+|loops?|not a valid format|(?:should match|must start with) pattern|(?:pattern|references) must|invalid value at|no schema with key|type string|parse grammar|not match declared/,
      ),
    ),
  ],
];
