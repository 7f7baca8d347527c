import { asObject, isObject, type JsonObject } from '../../../json/value';
import { Field } from '../common/field';
import { someObject } from '../common/parts';

/** Whether a span has one of these attributes. They are an object, or a list in OTLP, or all that was printed. */
export function hasAttribute(span: JsonObject, keys: readonly string[]): boolean {
  const { attributes = span } = span;
  if (isObject(attributes)) return keys.some((key) => attributes[key] !== undefined);
  return someObject(attributes, ({ key }) => typeof key === 'string' && keys.includes(key));
}

/** OTLP wraps each value in an object that names its type, and may write a number as a string. */
function unwrap(wrapped: Field): Field {
  const { intValue, arrayValue } = asObject(wrapped.value);
  if (intValue !== undefined) return wrapped.get('intValue').parsed;
  if (arrayValue === undefined) return wrapped.get('stringValue', 'doubleValue', 'boolValue');
  const values = wrapped.get('arrayValue').get('values');
  return new Field(
    values.items.map((item) => unwrap(item).value ?? null),
    values.at,
    values.origin,
  );
}

function attributesOf(holder: Field): Map<string, Field> {
  const attributes = holder.get('attributes').or(holder);
  const listed = attributes.items.map((item): [string, Field] => [item.get('key').text, unwrap(item.get('value'))]);
  const named = Object.keys(asObject(attributes.value)).map((key): [string, Field] => [key, attributes.get(key)]);
  return new Map([...listed, ...named]);
}

/** A span, whichever exporter wrote it. */
export class Span {
  readonly attributes: Map<string, Field>;

  constructor(readonly field: Field) {
    this.attributes = attributesOf(field);
  }

  /** The first of these attributes that it has. */
  get(...keys: string[]): Field {
    const found = keys.map((key) => this.attributes.get(key)).find((field) => field?.exists);
    return found ?? new Field(undefined, this.field.at, this.field.origin);
  }

  /** An exporter cuts a long attribute, and the JSON in it can then not be read. */
  get cutMessages(): Field[] {
    const lists = [...this.attributes].filter(([key]) => key.endsWith('messages')).map(([, field]) => field);
    return lists.filter(({ text }) => text.startsWith('[') && !text.endsWith('}]') && text !== '[]');
  }

  get hasFailed(): boolean {
    const { value } = this.field.get('status').get('code', 'status_code').or(this.field.get('status_code'));
    return value === 2 || value === 'ERROR' || value === 'STATUS_CODE_ERROR' || this.get('error.type').exists;
  }

  /** Why it failed. */
  get failure(): Field {
    const exceptions = this.field.get('events').items.map((event) => new Span(event).get('exception.message'));
    return exceptions.find(({ exists }) => exists) ?? this.field.get('status').get('message', 'description');
  }
}
