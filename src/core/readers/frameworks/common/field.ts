import type { Path } from '../../../json/path';
import { asArray, asNumber, asObject, asText, getOwn, isPresent, type Json } from '../../../json/value';
import { parseJson } from '../../../text/parse-json';

/** Records that were printed as one list. `holder` is the object around it, which may name a model and tools. */
export interface Batch {
  holder?: Field;
}

export interface Origin {
  batch?: Batch;
  /** The class that the value at a path in the record was printed with. */
  classAt(path: Path): string | undefined;
}

/** A value that knows its path, so that a reader never has to build one. A missing value is a field too. */
export class Field {
  constructor(
    readonly value: Json | undefined,
    readonly at: Path,
    readonly origin: Origin,
  ) {}

  /** The first of these members that has a value. */
  get(...keys: [string, ...string[]]): Field {
    const object = asObject(this.value);
    const key = keys.find((each) => isPresent(getOwn(object, each))) ?? keys[0];
    return new Field(getOwn(object, key), [...this.at, key], this.origin);
  }

  get items(): Field[] {
    return asArray(this.value).map((item, index) => new Field(item, [...this.at, index], this.origin));
  }

  get exists(): boolean {
    return isPresent(this.value);
  }

  get text(): string {
    return asText(this.value);
  }

  get number(): number | undefined {
    return asNumber(this.value);
  }

  get className(): string {
    return this.origin.classAt(this.at.slice(1)) ?? '';
  }

  /** What a string of JSON holds. Any other value is itself. */
  get parsed(): Field {
    if (typeof this.value !== 'string') return this;
    return new Field(parseJson(this.value) ?? this.value, this.at, this.origin);
  }

  or(other: Field): Field {
    return this.exists ? this : other;
  }
}
