const words = (text: string): string[] => text.split(' ');

/** Keywords whose value is one schema, or (for the second group) a list of them. */
export const SCHEMA_KEYWORDS = words(
  'items additionalItems additionalProperties unevaluatedItems unevaluatedProperties contains propertyNames ' +
    'not if then else prefixItems anyOf oneOf allOf',
);

/** Keywords whose value maps names of the user's choosing to schemas. */
export const SCHEMA_MAP_KEYWORDS = words('properties patternProperties dependentSchemas $defs definitions');

export const DEFINITION_KEYWORDS = words('$defs definitions');
export const COMBINATORS = words('anyOf oneOf allOf');
export const NUMERIC_KEYWORDS = words('minimum maximum exclusiveMinimum exclusiveMaximum multipleOf');
export const TYPE_NAMES = words('string number integer boolean object array null');

/** Keywords that say something to a reader and rule no value out. */
export const ANNOTATIONS = words('description title default examples example deprecated readOnly writeOnly $comment');

const CONSTRAINTS = new Set([
  ...SCHEMA_KEYWORDS,
  ...NUMERIC_KEYWORDS,
  ...words('properties patternProperties dependentSchemas dependentRequired dependencies required $ref'),
  ...words('type enum const pattern format minLength maxLength minProperties maxProperties'),
  ...words('minItems maxItems uniqueItems minContains maxContains'),
]);

export const isConstraint = (keyword: string): boolean => CONSTRAINTS.has(keyword);
