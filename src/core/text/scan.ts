import type { Span } from '../model/problem';
import { readCurl } from './curl';
import type { Dialect } from './cursor';
import { Document } from './document';
import { endOfLine, matchAt, originOf, type Excerpt } from './excerpt';
import { readLiteral, type Literal } from './literal';
import { checkDepth, parseJson } from './parse-json';
import { readQuoted } from './quoted';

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
  /** Something wrong with the text around the values. */
  fault?(message: string, span: Span): void;
}

interface ScanOptions {
  /** How many strings or commands the text is inside. */
  wrappings?: number;
  /** Given where the text has a fenced block of YAML. */
  readYaml?: (source: Excerpt, span: Span) => Document;
}

export const YAML_FENCE = /^ {0,8}```ya?ml[ \t]*\r?\n/m;

/** Tidy server-sent events are most of what is large, so they skip the general search. */
const TIDY_EVENT = /\s*(?:event: ?[\w.]+\r?\n)?data: ?(?=\{)/y;

const NEXT_EVENT = /\n[^\n{]{0,200}?\b(?:data: ?(?:\{["']|\[DONE)|event: ?[\w.]+\r?\n)/g;

const STARTS = new RegExp(
  [
    String.raw`(?<comment>^[ \t]*(?:\/\/.*|#(?![#\d]).*|\/\*[^]*?(?:\*\/|(?![^]))))`,
    // The source lines that Python and IPython quote in a traceback are not traffic.
    String.raw`(?<frame>^(?<margin> {0,40})File "[^"\n]+", line \d+.*(?:\r?\n\k<margin> .*){0,50})`,
    String.raw`(?<cell>^(?:Cell In ?\[|File \S+:\d+|<ipython-input).*(?:\r?\n(?:-*>? *\d+(?: .*)?| +\(\.\.\.\).*)$){0,200})`,
    `(?<yaml>${YAML_FENCE.source})`,
    String.raw`(?<done>\[DONE\])`,
    String.raw`(?<curl>(?<![\w./-])curl(?:\.exe)? +(?=[-'"‘“^\\$\x60]|http|localhost))`,
    String.raw`(?:HTTP\/[\d.]+|Error code:|Error:|[Ss]tatus(?: ?[Cc]ode)?[:=]?) (?<status>[1-5]\d\d)\b`,
    String.raw`(?:\bPOST:? +|-Uri +["']?)(?<url>(?:https?:\/)?\/[^\s"']+)`,
    String.raw`(?<quoted>\bb['"]|["'](?=data:|event:)|"(?=[{[](?:\\[n"]|[{[']|"")|\\")|'(?=[{[]))`,
    String.raw`(?<escaped>\[?\{\\+")`,
    String.raw`^(?:export )?(?:const |let )?(?<constant>[A-Za-z_]\w{0,80})(?:(?:: ?\w{1,20})? = |(?<=(?:const |let |^(?=[A-Z]))\w+)=)(?=["'\x60\d(])`,
    String.raw`[{[]|(?<![\w.])(?:(?<method>[\w.]{1,80})\.(?:create|stream|parse|count_?[tT]okens)|(?<grown>\w{1,80})\.(?:append|push)|[A-Za-z_][\w.]{0,80}(?:\[[\w~.,|[\] ]{1,120}\])?)\(|^[a-z_]+=(?=')`,
  ].join('|'),
  'gm',
);

const ASSIGNMENT = /([A-Za-z_$][\w$]*)\s*(?::[^=\n]+)?=\s*$/;
const TYPE_ANNOTATION = /\[\]\s*=/y;
const OPENS_A_BRACKET = /\s*[{[]/y;
const CLOSING_FENCE = /^ {0,8}```\s*$/gm;
const DECLARATION = /\b(?:const|let|var) [^\n=]*=\s*$/;
const MAX_WRAPPINGS = 8;

/** The tolerant reader takes it without a flaw, but no server would. */
const isOnlyAlmostJson = (text: string): boolean =>
  text.trimStart().startsWith('{') &&
  parseJson(text) === undefined &&
  !/[\u00a0“”]/.test(text) &&
  readLiteral(text, 0).textProblems.length === 0;

/**
 * Finds the values in any text. Whatever lies between them (prose, fences, log prefixes, event names,
 * tracebacks) is passed over, so each new way of wrapping JSON needs no reader of its own.
 */
class Scanner {
  readonly #variables = new Map<string, Literal>();
  #at = 0;
  /** Where the line that was last tried as plain JSON ends, so that no line is tried twice. */
  #triedUntil = -1;
  #nextEvent = -1;

  constructor(
    readonly source: Excerpt,
    readonly listener: ScanListener,
    readonly options: ScanOptions,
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
    const { comment, frame, cell, yaml, constant, method, grown, done, curl, status, url, quoted, escaped } =
      match.groups ?? {};
    const lead = this.source.text.slice(Math.max(this.#at, match.index - 120), match.index);
    this.#at = match.index + match[0].length;
    if (comment ?? frame ?? cell) return;
    if (done) this.listener.done?.();
    else if (yaml) this.#yaml();
    else if (status) this.listener.http?.({ status: Number(status) });
    else if (url) this.listener.http?.({ url });
    else if (curl) this.#curl(match.index);
    else if (quoted ?? escaped) this.#string(match.index);
    else if (grown && Array.isArray(this.#variables.get(grown)?.value)) this.#append(grown);
    else if (constant) this.#value(this.#at, false, constant);
    else if (!matchAt(TYPE_ANNOTATION, this.source.text, match.index)) {
      // An SDK's method is named after its endpoint.
      if (method?.includes('.'))
        this.listener.http?.({ url: match[0].replace(/\.(?:create|stream|parse)\($|\($/, '').replaceAll('.', '/') });
      this.#value(match.index, /data: ?$/.test(lead), this.#variableBefore(match.index));
    }
  }

  #variableBefore(start: number): string | undefined {
    const before = this.source.text.slice(Math.max(0, start - 120), start);
    return before.trimEnd().endsWith('=') ? ASSIGNMENT.exec(before)?.[1] : undefined;
  }

  /** Follows `name.append({…})`, which is how most histories are built. Anything but a plain literal leaves a gap. */
  #append(name: string): void {
    const list = this.#variables.get(name);
    if (!list || !Array.isArray(list.value)) return;
    const { value, outline, end, textProblems, weight } = readLiteral(this.source.text, this.#at);
    const index = list.value.length;
    this.#at = Math.max(this.#at, end);
    list.weight += weight;
    for (const textProblem of textProblems)
      list.textProblems.push({ ...textProblem, path: [index, ...textProblem.path] });
    if (value === null) return;
    list.value.push(value);
    list.outline.children?.set(index, outline);
  }

  #curl(start: number): void {
    const { url, headers, body, end, apostrophe } = readCurl(this.source, start);
    this.#at = Math.max(this.#at, end);
    this.listener.form?.('curl command');
    this.listener.http?.({ url, headers });
    if (apostrophe !== undefined) {
      const message =
        "This apostrophe ends the shell's quotes, so curl would not send what follows. Write it as `'\\''`.";
      this.listener.fault?.(message, originOf(this.source, { start: apostrophe, end: apostrophe + 1 }));
    }
    if (body && isOnlyAlmostJson(body.text)) {
      const message =
        'This body is not JSON, and curl sends it as it stands. Look for a trailing comma, a comment, single quotes or `True`.';
      this.listener.fault?.(message, originOf(body, { start: 0, end: 1 }));
    }
    if (body) this.#inner(body);
  }

  #string(start: number): void {
    const quoted = readQuoted(this.source, start);
    if (!quoted) return;
    this.#at = Math.max(this.#at, quoted.end);
    this.listener.form?.('JSON inside a string');
    this.#inner(quoted.inner);
  }

  #inner(source: Excerpt): void {
    const wrappings = (this.options.wrappings ?? 0) + 1;
    if (wrappings <= MAX_WRAPPINGS) scan(source, this.listener, { wrappings });
  }

  #yaml(): void {
    const { text } = this.source;
    const start = this.#at;
    // People label a block of JSON as YAML too, and the tolerant reader makes more of a damaged one.
    if (!this.options.readYaml || matchAt(OPENS_A_BRACKET, text, start)) return;
    this.#at = matchAt(CLOSING_FENCE, text, start)?.index ?? text.length;
    this.listener.value(this.options.readYaml(this.source, { start, end: this.#at }));
  }

  #value(start: number, inStream: boolean, variable?: string): void {
    const { text } = this.source;
    if (!variable && start > this.#triedUntil && text[start] === '{') {
      this.#triedUntil = endOfLine(text, start);
      if (this.#plainJson(start, this.#triedUntil)) return;
    }
    const literal = readLiteral(inStream ? text.slice(0, this.#endOfEvent(start)) : text, start, {
      variables: this.#variables,
      inStream,
    });
    if (literal.weight > literal.end - start) checkDepth(literal.value);
    if (variable) this.#variables.set(variable, literal);
    if (variable && literal.dialect === 'JSON') literal.dialect = this.#dialectOfAssignment(start, literal.end);
    this.#at = Math.max(literal.end, start + 1);
    this.listener.value(new Document(this.source, literal.value, start, literal.end, literal), variable);
  }

  /** A literal can be valid in all three languages, and then the statement around it tells how a fix must be spelt. */
  #dialectOfAssignment(start: number, end: number): Dialect {
    const { text } = this.source;
    if (DECLARATION.test(text.slice(Math.max(0, start - 120), start))) return 'JavaScript';
    return /[:,[]\s{0,40}(?:true|false|null)\b/.test(text.slice(start, end)) ? 'JSON' : 'Python';
  }

  /** An event that was cut must not run on into the next. */
  #endOfEvent(start: number): number {
    const { text } = this.source;
    if (this.#nextEvent <= start) this.#nextEvent = matchAt(NEXT_EVENT, text, start)?.index ?? text.length;
    return this.#nextEvent;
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
export function scan(source: Excerpt, listener: ScanListener, options: ScanOptions = {}): void {
  new Scanner(source, listener, options).run();
}
