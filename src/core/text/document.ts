import { valueAt, type Path } from '../json/path';
import type { Json } from '../json/value';
import type { Span } from '../model/problem';
import type { Dialect, TextProblem } from './cursor';
import { ExcerptBuilder, originOf, type Excerpt } from './excerpt';
import { endsIn } from './json-ends';
import { readLiteral, type Literal } from './literal';
import { descend, memberSpan, type Outline } from './outline';
import { originsInString, plainOutline } from './plain-outline';
import { readString } from './strings';

type Read = Pick<Literal, 'outline' | 'dialect' | 'textProblems'>;

const NO_PROBLEMS: readonly TextProblem[] = [];

/** One value found in a text, able to say where each of its parts stands in the paste. */
export class Document {
  #read?: Read;
  #places?: Outline;
  #dialect: Dialect = 'JSON';
  #isPlain = true;
  #className?: string;
  readonly textProblems = NO_PROBLEMS;

  /** Plain JSON comes without `read`: most of it is never pointed at, so its outline is made on demand. */
  constructor(
    readonly source: Excerpt,
    readonly value: Json,
    readonly start: number,
    readonly end: number,
    read?: Read,
  ) {
    if (!read) return;
    this.#read = read;
    this.#isPlain = false;
    this.#dialect = read.dialect;
    this.textProblems = read.textProblems.map((textProblem) => ({
      ...textProblem,
      span: originOf(source, textProblem.span),
    }));
  }

  /** Several values of one text as a single list. */
  static join(source: Excerpt, documents: readonly Document[]): Document {
    const span = { start: documents[0]?.start ?? 0, end: documents.at(-1)?.end ?? 0 };
    return new Document(
      source,
      documents.map(({ value }) => value),
      span.start,
      span.end,
      {
        outline: { ...span, children: new Map(documents.map(({ outline }) => outline).entries()) },
        dialect: documents.find(({ dialect }) => dialect !== 'JSON')?.dialect ?? 'JSON',
        textProblems: documents.flatMap(({ textProblems }, index) =>
          textProblems.map((textProblem) => ({ ...textProblem, path: [index, ...textProblem.path] })),
        ),
      },
    );
  }

  /** A value that was read with care, without its outline, which is many times its size. That is read again on demand. */
  static withoutOutline(source: Excerpt, value: Json, { start, end, className }: Outline, dialect: Dialect): Document {
    const document = new Document(source, value, start, end);
    document.#isPlain = false;
    document.#dialect = dialect;
    document.#className = className;
    return document;
  }

  get dialect(): Dialect {
    return this.#dialect;
  }

  /** Offsets here are in `source.text`. */
  get outline(): Outline {
    return this.#readWithCare().outline;
  }

  /** The node at `path`, or its nearest ancestor. */
  #nodeAt(path: Path): Outline {
    this.#places ??= this.#isPlain ? plainOutline(endsIn(this.source), this.start) : this.outline;
    return descend(this.#places, path).node;
  }

  /** The same document read with care, which also finds what `JSON.parse` passes over, such as a repeated key. */
  reread(): Document {
    return new Document(this.source, this.value, this.start, this.end, this.#readWithCare());
  }

  #readWithCare(): Read {
    this.#read ??= readLiteral(this.source.text, this.start);
    return this.#read;
  }

  /** Where `path`, or its nearest ancestor, stands in the paste. */
  locate(path: Path): Span {
    return originOf(this.source, path.length === 0 || this.value === null ? this : memberSpan(this.#nodeAt(path)));
  }

  /** The class that the value at `path` was printed with. Plain JSON has none. */
  classAt(path: Path): string | undefined {
    if (!this.#read && path.length === 0) return this.#className;
    const found = this.#read && descend(this.#read.outline, path);
    return found?.depth === path.length ? found.node.className : undefined;
  }

  /** The string `text`, found at `path`, as an excerpt to read further. */
  open(path: Path, text: string): Excerpt {
    let origin: Excerpt['origin'] | undefined;
    return {
      text,
      origin: (offset) => {
        origin ??= this.#trace(path, text);
        return origin(offset);
      },
    };
  }

  /** Text that was decoded from the string, and is not the string itself, can only be placed as a whole. */
  #trace(path: Path, text: string): Excerpt['origin'] {
    const { source } = this;
    const node = this.#nodeAt(path);
    if (this.#isPlain && valueAt(this.value, path) === text) {
      const inSource = originsInString(source.text, node, text.length);
      return (offset) => source.origin(inSource(offset));
    }
    const pieces = new ExcerptBuilder();
    readString(source.text, node.start, pieces);
    const inner = pieces.text === text ? pieces.within(source) : undefined;
    return (offset) => inner?.origin(offset) ?? source.origin(node.start);
  }
}
