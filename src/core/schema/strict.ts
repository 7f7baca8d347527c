import { pathKey, type Path, type PathLink } from '../json/path';
import { compactJson } from '../json/print';
import {
  asArray,
  asObject,
  asText,
  isObject,
  isSameJson,
  members,
  omit,
  pick,
  setOwn,
  type Json,
  type JsonObject,
} from '../json/value';
import { MAX_DEPTH } from '../limits';
import type { Change } from '../model/problem';
import { code, codeList } from '../words';
import { describeConstraints } from './described';
import { distribute, Flattener, unwrapLoneAllOf } from './flatten';
import { ANNOTATIONS, DEFINITION_KEYWORDS, isConstraint } from './keywords';
import { constraintsBeside, moderniseNode, withNull } from './modernise';
import { isOpenMap, type StrictSubset } from './subset';
import { acceptsNull, mapSchema, refPath, requiredOf, resolveRef, schemaNodes, typesOf } from './walk';

export interface Rewritten {
  schema: Json;
  changes: Change[];
  /** From places in the source to places in `schema`. */
  links: PathLink[];
}

/** Where a schema is being written, and which references are being written out above it. */
interface Place {
  path: Path;
  inlined: Set<string>;
}

/** What cannot be said without these stays as it is, for the rules to report. */
const STRUCTURAL = ['allOf', 'oneOf', 'anyOf', 'items', 'additionalProperties', 'patternProperties'];

class StrictRewriter {
  readonly changes: Change[] = [];
  readonly links: PathLink[] = [];
  readonly #origins: Map<Json, Path>;
  readonly #flattener: Flattener;
  /** Referenced schemas by the path they came from, in the order met. */
  readonly #definitions = new Map<string, { name: string; schema: Json }>();
  readonly #names = new Set<string>();

  constructor(
    readonly root: JsonObject,
    readonly subset: StrictSubset,
  ) {
    this.#origins = new Map(schemaNodes(root).map(({ schema, path }) => [schema, path]));
    this.#flattener = new Flattener(root);
  }

  rewrite(): JsonObject {
    const schema = asObject(this.#schema(this.root, { path: [], inlined: new Set() }));
    const definitions: JsonObject = {};
    // Writing one definition can bring more, which the map's iterator goes on to yield.
    for (const { name, schema: source } of this.#definitions.values()) {
      setOwn(definitions, name, this.#schema(source, { path: ['$defs', name], inlined: new Set() }));
    }
    const unused = DEFINITION_KEYWORDS.flatMap((keyword) =>
      Object.keys(asObject(this.root[keyword])).filter((name) => !this.#definitions.has(pathKey([keyword, name]))),
    );
    if (unused.length > 0) {
      this.#note([], `Nothing refers to ${codeList(unused)} any more, so it is left out.`, {
        cause: 'Definitions that nothing refers to are left out.',
      });
    }
    return this.#definitions.size > 0 ? { ...schema, $defs: definitions } : schema;
  }

  #note(path: Path, message: string, more?: Partial<Pick<Change, 'kind' | 'cause'>>): void {
    this.changes.push({ kind: 'changed', path, message, ...more });
  }

  #schema(source: Json, outer: Place, makeNullable = false): Json {
    this.#flattener.spend();
    const { path } = outer;
    if (!isObject(source) || path.length > MAX_DEPTH) return source;
    const from = this.#origins.get(source);
    if (from) this.links.push({ from, to: path });
    const place = { path, inlined: new Set(outer.inlined) };
    const modern = moderniseNode(omit(source, DEFINITION_KEYWORDS), (keyword, message) =>
      this.#note([...path, keyword], message),
    );
    const moved: JsonObject = {};
    const node = this.#flat(makeNullable ? withNull(modern) : modern, place, moved);
    if (node.allOf !== undefined) return node;
    if (typeof node.$ref === 'string') return this.#reference(node, node.$ref, path);
    const shaped = this.#tuple(this.#typed(this.#union(node, path, moved), path), path, moved);
    return this.#children(this.#permitted(shaped, path, moved), place);
  }

  #flat(original: JsonObject, { path, inlined }: Place, moved: JsonObject): JsonObject {
    const node = unwrapLoneAllOf(original);
    const mustInline = node.$ref !== undefined && (path.length === 0 || constraintsBeside(node, '$ref').length > 0);
    const flat = node.allOf === undefined && !mustInline ? node : this.#flattener.flatten(node, inlined);
    if (flat && flat !== original) this.#note(path, 'The schemas that `allOf` or `$ref` combined are now one schema.');
    if (flat?.allOf === undefined) return flat ?? node;
    moved.allOf = flat.allOf;
    return omit(flat, ['allOf']);
  }

  #reference(node: JsonObject, ref: string, path: Path): JsonObject {
    const $ref = this.#define(ref);
    if ($ref !== ref) this.#note([...path, '$ref'], 'Strict mode keeps shared schemas in `$defs` at the top.');
    const beside = this.#permitted(omit(node, ['$ref']), path, {});
    if (this.subset.annotatesRefs || Object.keys(beside).length === 0) return { $ref, ...beside };
    this.#note(
      [...path, 'anyOf'],
      'Strict mode allows no keyword beside `$ref`, so the `$ref` moved into an `anyOf` with one branch.',
    );
    return { anyOf: [{ $ref }], ...beside };
  }

  /** Gives a reference's target a place in the top-level `$defs`, and returns the reference to that. */
  #define(ref: string): string {
    const path = refPath(ref);
    const schema = resolveRef(this.root, ref);
    if (!path || path.length === 0 || schema === undefined) return ref;
    let definition = this.#definitions.get(pathKey(path));
    if (!definition) {
      const wanted = String(path.at(-1)).replace(/[^\w.-]/g, '_');
      let name = wanted;
      for (let suffix = 2; this.#names.has(name); suffix++) name = `${wanted}_${suffix}`;
      this.#names.add(name);
      this.#definitions.set(pathKey(path), (definition = { name, schema }));
    }
    return `#/$defs/${definition.name}`;
  }

  #union(node: JsonObject, path: Path, moved: JsonObject): JsonObject {
    const keyword = ['oneOf', 'anyOf'].find((name) => Array.isArray(node[name]));
    if (!keyword) return node;
    // Zod writes an optional value as a union with "nothing".
    const branches = asArray(node[keyword]).filter((branch) => !isSameJson(branch, { not: {} }));
    if (isObject(node.properties) && !this.#flattener.addsProperties(node, branches)) {
      moved[keyword] = branches;
      return this.#union(omit(node, [keyword]), path, moved);
    }
    if (path.length === 0) return node;
    if (keyword === 'oneOf') {
      this.#note([...path, 'anyOf'], '`oneOf` became `anyOf`. The client must check that only one branch fits.');
    }
    if (constraintsBeside(node, keyword).length === 0) return { anyOf: branches, ...omit(node, [keyword]) };
    this.#note([...path, 'anyOf'], 'The keywords beside this union moved into its branches.');
    return distribute({ ...node, [keyword]: branches }, keyword);
  }

  #typed(node: JsonObject, path: Path): JsonObject {
    const hasValues = node.enum !== undefined || node.const !== undefined;
    if (hasValues && this.subset.typeBesideEnum === 'single') {
      if (!Array.isArray(node.type) || this.subset.supportFor('enum', node) !== 'accepted') return node;
      this.#note(
        [...path, 'enum'],
        'A list of types beside `enum` is refused, so it was removed. The values already show the types.',
      );
      return omit(node, ['type']);
    }
    const isBareRoot = path.length === 0 && !members(node).some(([key, value]) => isConstraint(key) || isObject(value));
    const types = isBareRoot ? ['object'] : typesOf(node);
    if (node.type !== undefined || types.length === 0) return node;
    this.#note([...path, 'type'], 'Strict mode needs the type that this schema only implied.', { kind: 'added' });
    return { type: types.length === 1 ? types[0] : types, ...node };
  }

  #tuple(node: JsonObject, path: Path, moved: JsonObject): JsonObject {
    const { prefixItems, items } = node;
    if (!Array.isArray(prefixItems) || this.subset.supportFor('prefixItems', node) === 'accepted') return node;
    const all = isObject(items) && Object.keys(items).length > 0 ? [...prefixItems, items] : prefixItems;
    const kinds = [...new Map(all.map((kind) => [compactJson(kind), kind])).values()];
    moved.prefixItems = prefixItems.map((member) =>
      mapSchema(member, (inner) =>
        typeof inner.$ref === 'string' ? { ...inner, $ref: this.#define(inner.$ref) } : inner,
      ),
    );
    this.#note([...path, 'items'], 'Strict mode has no tuples, so this is a list of any of the members.');
    return {
      ...omit(node, ['prefixItems']),
      items: kinds.length === 1 ? kinds[0] : { anyOf: kinds },
      ...(items === false && node.maxItems === undefined && { maxItems: prefixItems.length }),
    };
  }

  /** Takes out the keywords that the provider would not accept. Those that matter go into the description. */
  #permitted(node: JsonObject, path: Path, alreadyMoved: JsonObject): JsonObject {
    const unwanted = Object.keys(node).filter(
      (keyword) => !STRUCTURAL.includes(keyword) && this.subset.supportFor(keyword, node) !== 'accepted',
    );
    const dropped = unwanted.filter((keyword) => !isConstraint(keyword) && !ANNOTATIONS.includes(keyword));
    const moved = { ...alreadyMoved, ...omit(pick(node, unwanted), dropped) };
    const kept = omit(node, unwanted);
    if (dropped.length > 0) {
      this.#note(path, `${codeList(dropped)} is not supported in strict mode, so it is left out.`, {
        cause: 'Keywords that strict mode does not support are left out if they limit nothing.',
      });
    }
    if (Object.keys(moved).length === 0) return kept;
    this.#note(
      [...path, 'description'],
      `${codeList(Object.keys(moved))} is not supported in strict mode. It moved into the description, so the client must check it.`,
      {
        cause: 'Constraints that strict mode does not support moved into descriptions, so the client must check them.',
      },
    );
    return { ...kept, description: describeConstraints(asText(node.description), moved) };
  }

  #children(node: JsonObject, { path, inlined }: Place): JsonObject {
    const result = { ...node };
    for (const keyword of ['anyOf', 'prefixItems']) {
      if (!Array.isArray(node[keyword])) continue;
      result[keyword] = node[keyword].map((child, index) =>
        this.#schema(child, { path: [...path, keyword, index], inlined }),
      );
    }
    if (node.items !== undefined) result.items = this.#schema(node.items, { path: [...path, 'items'], inlined });
    return typesOf(node).includes('object') ? this.#object(result, { path, inlined }) : result;
  }

  #object(node: JsonObject, { path, inlined }: Place): JsonObject {
    const required = new Set(requiredOf(node));
    const properties: JsonObject = {};
    for (const [key, source] of members(asObject(node.properties))) {
      // A closed object forbids a key by not listing it.
      if (source === false && !required.has(key)) continue;
      const at = [...path, 'properties', key];
      const becomesRequired = this.subset.requiresEveryKey && !required.has(key);
      const becomesNullable = becomesRequired && !acceptsNull(source, this.root);
      const schema = this.#schema(source, { path: at, inlined }, becomesNullable);
      setOwn(properties, key, schema);
      if (!becomesRequired) continue;
      this.#note(
        becomesNullable ? [...at, asObject(schema).type === undefined ? 'anyOf' : 'type'] : [...path, 'required'],
        `${code(key)} is optional. Strict mode requires every key, so it became required${becomesNullable ? ' and nullable' : ''}.`,
        { cause: 'Strict mode requires every key, so optional keys became required and nullable.' },
      );
    }
    const isOpen = isOpenMap(node, path.length === 0);
    if (isOpen && node.properties === undefined) return node;
    const result: JsonObject = { ...node, properties };
    if (this.subset.requiresEveryKey && Object.keys(properties).some((key) => !required.has(key))) {
      result.required = [...new Set([...Object.keys(properties), ...required])];
      this.#note([...path, 'required'], 'Strict mode lists every key under `required`.');
    }
    if (!isOpen && node.additionalProperties !== false) {
      result.additionalProperties = false;
      this.#note(
        [...path, 'additionalProperties'],
        'Strict mode needs `additionalProperties: false` on every object.',
        { kind: 'added' },
      );
    }
    return result;
  }
}

/** Formats share a subset, and typing leaves most schemas as they were, so the same rewrite is asked for often. */
const rewrites = new WeakMap<JsonObject, Map<StrictSubset, Rewritten>>();

/**
 * Says `source` in a provider's strict subset, with a note on each change. What the subset cannot say
 * is left as it is, so that the provider's rules report it. Throws only `LimitError`.
 */
export function rewriteStrict(source: Json, subset: StrictSubset): Rewritten {
  if (!isObject(source)) return { schema: source, changes: [], links: [] };
  const bySubset = rewrites.get(source) ?? new Map<StrictSubset, Rewritten>();
  const known = bySubset.get(subset);
  if (known) return known;
  const rewriter = new StrictRewriter(source, subset);
  const rewritten = { schema: rewriter.rewrite(), changes: rewriter.changes, links: rewriter.links };
  rewrites.set(source, bySubset.set(subset, rewritten));
  return rewritten;
}
