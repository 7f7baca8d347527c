import { quoted } from '../literal';
import { when, type Program } from '../program';

// The part of a Python program that does what `checkValue` does in Run, in the same words.

/** How Ajv words each keyword's error. `{}` is the keyword's value. */
const WORDING: Record<string, string> = {
  type: 'must be {}',
  enum: "must be equal to one of the allowed values: '{}'",
  const: "must be equal to constant: '{}'",
  anyOf: 'must match a schema in anyOf',
  oneOf: 'must match exactly one schema in oneOf',
  not: 'must NOT be valid',
  minimum: 'must be >= {}',
  maximum: 'must be <= {}',
  exclusiveMinimum: 'must be > {}',
  exclusiveMaximum: 'must be < {}',
  multipleOf: 'must be multiple of {}',
  minLength: 'must NOT have fewer than {} characters',
  maxLength: 'must NOT have more than {} characters',
  pattern: 'must match pattern "{}"',
  format: 'must match format "{}"',
  minItems: 'must NOT have fewer than {} items',
  maxItems: 'must NOT have more than {} items',
  minProperties: 'must NOT have fewer than {} properties',
  maxProperties: 'must NOT have more than {} properties',
};

const ROUNDED_MULTIPLES = `def multiple_of(validator, step, value, _schema):
    """Allows for rounding, so that 19.99 is a multiple of 0.01."""
    if validator.is_type(value, "number") and abs(value / step - round(value / step)) > 1e-9:
        yield jsonschema.ValidationError("not a multiple")


Validator = jsonschema.validators.extend(jsonschema.Draft202012Validator, {"multipleOf": multiple_of})`;

function validator({ nodes }: Program): string {
  const isUsed = (keyword: string): boolean => nodes.some((node) => node[keyword] !== undefined);
  const wording = Object.entries(WORDING).filter(([keyword]) => isUsed(keyword));
  return `${isUsed('multipleOf') ? ROUNDED_MULTIPLES : 'Validator = jsonschema.Draft202012Validator'}

WORDING = {
${wording.map(([keyword, words]) => `    ${quoted(keyword)}: ${quoted(words)},\n`).join('')}}


def sentences(error):
    for inner in error.context:
        yield from sentences(inner)
    keyword, rule = error.validator, error.validator_value
    place = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in error.absolute_path)
    subject = f"'{place.removeprefix('.')}'" if place else "The arguments"
    if keyword == "required":
        yield from (f"{subject} must have required property '{key}'." for key in rule if key not in error.instance)
    elif keyword == "additionalProperties" and "patternProperties" not in error.schema:
        extras = (key for key in error.instance if key not in error.schema.get("properties", {}))
        yield from (f"{subject} must NOT have additional properties: '{key}'." for key in extras)
    elif keyword in WORDING:
        detail = ",".join(rule) if keyword == "type" and isinstance(rule, list) else as_text(rule)
        yield f"{subject} {WORDING[keyword].format(detail)}."
    else:
        yield f"{subject} must be valid: {error.message}."


def validate(value, schema):
    """Raises if the value breaks the schema, in sentences that a model can act on."""
    # With a registry of its own, it never fetches a remote $ref.
    errors = Validator(schema, registry=Registry(), format_checker=Validator.FORMAT_CHECKER).iter_errors(value)
    found = list(dict.fromkeys(sentence for error in errors for sentence in sentences(error)))
    if found:
        raise BadCall(" ".join(found[:20]))`;
}

const NULL_DROPPING = `def related(schemas, root):
    """These schemas, and all that apply to the same value through a reference or a union."""
    found, waiting = [], list(schemas)
    for schema in waiting:
        if not isinstance(schema, dict) or schema in found:
            continue
        found.append(schema)
        waiting += schema.get("allOf", []) + schema.get("anyOf", []) + schema.get("oneOf", [])
        if "$ref" in schema:
            waiting.append(DRAFT202012.create_resource(root).pointer(schema["$ref"][1:], Registry().resolver()).contents)
    return found


def branches_for(value, schemas):
    """The branches of a union that an object belongs to, judged by its tags and then by its keys."""

    def fits_tag(member, schema):
        if member is None or not isinstance(schema, dict):
            return True
        return member == schema["const"] if "const" in schema else member in schema.get("enum", [member])

    possible = [
        schema
        for schema in schemas
        if "properties" in schema
        and all(key in value for key in schema.get("required", []))
        and all(fits_tag(member, schema["properties"].get(key)) for key, member in value.items())
    ]
    return [schema for schema in possible if schema["properties"].keys() == value.keys()] or possible or schemas


def without_placeholders(value, schemas, root):
    """Strict mode sends null for an optional key that was left out. Removing it lets a handler's default apply."""
    found = related(schemas, root)
    if isinstance(value, list):
        def schemas_at(index):
            return [dict(enumerate(one.get("prefixItems", []))).get(index, one.get("items")) for one in found]

        return [without_placeholders(item, schemas_at(index), root) for index, item in enumerate(value)]
    if not isinstance(value, dict):
        return value
    kept, branches = {}, branches_for(value, found)
    for key, member in value.items():
        owners = [branch for branch in branches if key in branch.get("properties", {})]
        is_optional = any(key not in owner.get("required", []) for owner in owners)
        if member is not None or not is_optional or any(key in owner.get("takesNull", []) for owner in owners):
            kept[key] = without_placeholders(member, [owner["properties"][key] for owner in owners], root)
    return kept


`;

export const checkingImports = ({ dropsNulls }: Program): string =>
  `import jsonschema\nfrom referencing import Registry${when(dropsNulls, '\nfrom referencing.jsonschema import DRAFT202012')}`;

export const checking = (program: Program): string => `${validator(program)}


${when(program.dropsNulls, NULL_DROPPING)}def checked(value, sent, written=None):
    """The value as a handler should get it. Strict mode cannot send every constraint, so both schemas apply."""
    validate(value, sent)
    if written is None:
        return value${when(program.dropsNulls, '\n    value = without_placeholders(value, [written], written)')}
    validate(value, written)
    return value`;
