export const closed = (properties = {}, rest = {}) => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
  ...rest,
});
export const many = (length, make) => Array.from({ length }, (_, index) => make(index));
export const user = { role: 'user', content: 'hi' };
export const TEXT = { type: 'string' };
