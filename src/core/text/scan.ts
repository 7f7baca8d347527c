import { readCurl } from './curl';
import { Document } from './document';
import { endOfLine, ExcerptBuilder, matchAt, type Excerpt } from './excerpt';
import { checkDepth, parseJson } from './json';
import { readLiteral, type Literal } from './literal';
import { readString, readStringBody } from './strings';

/** What the text around a body says of the HTTP exchange. */
export interface HttpFacts {
  url?: string;
  status?: number;
  headers?: ReadonlyMap<string, string>;
}

export interface ScanListener {
  /** `variable` is the name that the value was assigned to, if any. */
  value(document: Document, variable?: string): void;
  http?(facts: HttpFacts): void;
  /** The `[DONE]` that ends a Chat Completions stream. */
  done?(): void;
  /** A wrapping that was read through, such as `curl command`. */
  form?(name: string): void;
}

/** Tidy server-sent events are most of what is large, so they skip the general search. */
const TIDY_EVENT = /\s*(?:event: ?[\w.]+\r?\n)?data: ?(?=\{)/y;

const STARTS = new RegExp(
  [
    String.raw`(?<comment>^[ \t]*(?:\/\/.*|#.*|\/\*[^]*?(?:\*\/|(?![^]))))`,
    String.raw`(?<done>\[DONE\])`,
    String.raw`(?<curl>(?<![\w./-])curl(?:\.exe)? +(?=[-'"‘“^\\$\x60]|http|localhost))`,
    String.raw`(?:HTTP\/[\d.]+|Error code:|Error:|[Ss]tatus(?: ?[Cc]ode)?[:=]?) (?<status>[1-5]\d\d)\b`,
    String.raw`\bPOST:? +(?<url>(?:https?:\/)?\/[^\s"']+)`,
    String.raw`(?<quoted>\bb['"]|["'](?=data:|event:)|"(?=[{[](?:\\[n"]|[{['])|\\")|'(?=[{[]))`,
    String.raw`(?<escaped>\[?\{\\+")`,
    String.raw`[{[]|(?<![\w.])[A-Za-z_][\w.]{0,80}\(|^[a-z_]+=(?=')`,
  ].join('|'),
  'gm',
);

const ASSIGNMENT = /([A-Za-z_$][\w$]*)\s*(?::[^=\n]+)?=\s*$/;
const TYPE_ANNOTATION = /\[\]\s*=/y;
const MAX_WRAPPINGS = 8;

/**
 * Finds the values in any text. Whatever lies between them (prose, fences, log prefixes, event names,
 * tracebacks) is passed over, so each new way of wrapping JSON needs no reader of its own.
 */
class Scanner {
  readonly #variables = new Map<string, Literal>();
  #at = 0;
  /** Where the line that was last tried as plain JSON ends, so that no line is tried twice. */
  #triedUntil = -1;

  constructor(
    readonly source: Excerpt,
    readonly listener: ScanListener,
    readonly wrappings: number,
  ) {}

  run(): void {
    const { text } = this.source;
    const first = text.search(/\S/);
    if (/[{[]/.test(text[first] ?? '') && this.#plainJson(first, text.length)) return;
    while (this.#at < text.length) {
      TIDY_EVENT.lastIndex = this.#at;
      if (TIDY_EVENT.test(text)) {
        this.#value(TIDY_EVENT.lastIndex, true);
        continue;
      }
      const match = matchAt(STARTS, text, this.#at);
      if (!match) return;
      this.#dispatch(match);
    }
  }

  #dispatch(match: RegExpExecArray): void {
    const { comment, done, curl, status, url, quoted, escaped } = match.groups ?? {};
    const lead = this.source.text.slice(Math.max(this.#at, match.index - 120), match.index);
    this.#at = match.index + match[0].length;
    if (comment) return;
    if (done) this.listener.done?.();
    else if (status) this.listener.http?.({ status: Number(status) });
    else if (url) this.listener.http?.({ url });
    else if (curl) this.#curl(match.index);
    else if (quoted ?? escaped) this.#string(match.index, escaped !== undefined);
    else if (!matchAt(TYPE_ANNOTATION, this.source.text, match.index)) {
      this.#value(match.index, /data: ?$/.test(lead), this.#variableBefore(match.index));
    }
  }

  #variableBefore(start: number): string | undefined {
    const before = this.source.text.slice(Math.max(0, start - 120), start);
    return before.trimEnd().endsWith('=') ? ASSIGNMENT.exec(before)?.[1] : undefined;
  }

  #curl(start: number): void {
    const { url, headers, body, end } = readCurl(this.source, start);
    this.#at = Math.max(this.#at, end);
    this.listener.form?.('curl command');
    this.listener.http?.({ url, headers });
    if (body) scan(body, this.listener, this.wrappings + 1);
  }

  #string(start: number, lacksQuote: boolean): void {
    const { text } = this.source;
    // A shell's single quotes escape nothing, so what is between them may be JSON as it stands.
    if (text[start] === "'" && /[{[]/.test(text[start + 1] ?? '')) {
      const { flaws, end, value } = readLiteral(text, start + 1);
      const isEscapedTwice = text.slice(start, end).includes('\\\\"') && !text.slice(start, end).includes('\\\\\\"');
      if (value !== null && flaws.length === 0 && !isEscapedTwice) return;
    }
    const read = (pieces?: ExcerptBuilder): ReturnType<typeof readString> =>
      lacksQuote ? readStringBody(text, start, { quote: '"' }, pieces) : readString(text, start, pieces);
    const string = read();
    if (!string) return;
    let exact: Excerpt | undefined;
    const trace = (): Excerpt => {
      const pieces = new ExcerptBuilder();
      read(pieces);
      return pieces.within(this.source);
    };
    this.#at = Math.max(this.#at, string.end);
    this.listener.form?.('JSON inside a string');
    const inner: Excerpt = { text: string.value, origin: (offset) => (exact ??= trace()).origin(offset) };
    scan(inner, this.listener, this.wrappings + 1);
  }

  #value(start: number, inStream: boolean, variable?: string): void {
    const { text } = this.source;
    if (!variable && start > this.#triedUntil && text[start] === '{') {
      this.#triedUntil = endOfLine(text, start);
      if (this.#plainJson(start, this.#triedUntil)) return;
    }
    const literal = readLiteral(text, start, { variables: this.#variables, inStream });
    if (literal.weight > literal.end - start) checkDepth(literal.value);
    if (variable) this.#variables.set(variable, literal);
    this.#at = Math.max(literal.end, start + 1);
    this.listener.value(new Document(this.source, literal.value, start, literal.end, literal), variable);
  }

  #plainJson(start: number, limit: number): boolean {
    const candidate = this.source.text.slice(start, limit).trimEnd();
    const value = candidate.endsWith('}') || candidate.endsWith(']') ? parseJson(candidate) : undefined;
    if (value === undefined) return false;
    this.#at = limit;
    this.listener.value(new Document(this.source, value, start, start + candidate.length));
    return true;
  }
}

/** Reports each value in `source`, in order. Throws only `LimitError`. */
export function scan(source: Excerpt, listener: ScanListener, wrappings = 0): void {
  if (wrappings <= MAX_WRAPPINGS) new Scanner(source, listener, wrappings).run();
}
