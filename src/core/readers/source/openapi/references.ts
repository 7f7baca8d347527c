import { valueAt, type Path } from '../../../json/path';
import { asObject, asString, asText, isObject, omit, type JsonObject } from '../../../json/value';
import { moderniseNode } from '../../../schema/modernise';
import { mapSchema, refPath } from '../../../schema/walk';
import type { Document } from '../../../text/document';
import { descend, type Outline } from '../../../text/outline';
import { code } from '../../../words';
import { unknowable, type ReadProblem } from '../../tools/read-problem';
import type { Budget, Placed } from '../definition';

/** An object of the document, and where it is. */
export interface Part {
  value: JsonObject;
  path: Path;
}

/** They describe the API's documentation or its XML, not the values. */
const NOT_JSON_SCHEMA = /^(?:x-.*|xml|externalDocs|discriminator|example)$/;
const MAX_HOPS = 20;

/** Follows the references of one operation, and collects the schemas that it needs. */
export class References {
  readonly problems: ReadProblem[] = [];
  /** The name under `$defs` of each reference that a schema has. */
  readonly #names = new Map<string, string>();

  constructor(
    readonly document: Document,
    readonly budget: Budget,
  ) {}

  outlineOf(path: Path): Outline {
    return descend(this.document.outline, path).node;
  }

  /** The object at `path`, or the one that it refers to. */
  follow(path: Path, hops = 0): Part {
    const value = asObject(valueAt(this.document.value, path));
    const ref = asString(value.$ref);
    const target = ref === undefined || hops > MAX_HOPS ? undefined : this.#target(ref, path);
    return target ? this.follow(target, hops + 1) : { value: omit(value, ['$ref']), path };
  }

  /** The schema at `path` in today's JSON Schema, with its references pointing into `$defs`. */
  schemaAt(path: Path): Placed<JsonObject> {
    const convert = (node: JsonObject): JsonObject => {
      this.budget.spend(1);
      const plain = omit(
        node,
        Object.keys(node).filter((key) => NOT_JSON_SCHEMA.test(key)),
      );
      const ref = asString(node.$ref);
      // A nullable reference is wrapped in a union, and so is met a second time.
      const $ref = ref === undefined || ref.startsWith('#/$defs/') ? ref : this.#localRef(ref, path);
      return moderniseNode(withoutReadOnly({ ...plain, $ref }));
    };
    return {
      value: asObject(mapSchema(valueAt(this.document.value, path) ?? {}, convert)),
      outline: this.outlineOf(path),
    };
  }

  /** Every schema that was referred to, and those that they refer to. */
  definitions(): [string, Placed<JsonObject>][] {
    const found: [string, Placed<JsonObject>][] = [];
    for (const [ref, name] of this.#names) found.push([name, this.schemaAt(refPath(ref) ?? [])]);
    return found;
  }

  #localRef(ref: string, from: Path): string | undefined {
    const target = this.#target(ref, from);
    if (!target) return undefined;
    const isComponent = target.length === 3 && target[1] === 'schemas';
    const name = (isComponent ? target.slice(2) : target).join('_').replace(/[^\w.-]/g, '_');
    this.#names.set(ref, name);
    return `#/$defs/${name}`;
  }

  #target(ref: string, from: Path): Path | undefined {
    const path = refPath(ref);
    if (path && valueAt(this.document.value, path) !== undefined) return path;
    const message = `${code(ref)} is not in this document, so it was not read. Other files are never fetched. This line joins them into one: \`npx @redocly/cli bundle openapi.yaml\``;
    this.problems.push(unknowable(message, this.document.locate(from)));
    return undefined;
  }
}

/** A field that is `readOnly` is in responses only, even if it is required. */
function withoutReadOnly(node: JsonObject): JsonObject {
  const { properties, required } = node;
  if (!isObject(properties)) return node;
  const hidden = Object.keys(properties).filter((key) => asObject(properties[key]).readOnly === true);
  if (hidden.length === 0) return node;
  return {
    ...node,
    properties: omit(properties, hidden),
    required: Array.isArray(required) ? required.filter((key) => !hidden.includes(asText(key))) : required,
  };
}
