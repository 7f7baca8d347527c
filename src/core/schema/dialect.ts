import type { Json } from '../json/value';
import { rewriteStrict, type Rewritten } from './strict';
import type { StrictSubset } from './subset';

/** Says a JSON Schema in the terms that one API takes, and reports each change. Strict mode is one such dialect. */
export type Dialect = (schema: Json) => Rewritten;

export const strictDialect =
  (subset: StrictSubset): Dialect =>
  (schema) =>
    rewriteStrict(schema, subset);
