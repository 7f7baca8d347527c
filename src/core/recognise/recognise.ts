import { readError } from '../formats/common/read-error';
import { hasAny } from '../formats/common/reading';
import type { WireFormat } from '../formats/wire-format';
import type { Path } from '../json/path';
import {
  asArray,
  asNumber,
  asObject,
  asString,
  asText,
  isObject,
  members,
  omit,
  type Json,
  type JsonObject,
} from '../json/value';
import { allParts } from '../model/conversation';
import type { Problem, Span } from '../model/problem';
import type { Format } from '../model/tool';
import { findTools } from '../readers/tools/find-tools';
import type { TextProblem } from '../text/cursor';
import type { Document } from '../text/document';
import { scan, type HttpFacts, type ScanListener } from '../text/scan';
import { chooseFormat } from './choose-format';
import { foreignApi } from './foreign';
import { harBodies } from './har';
import { placement, type Piece, type Placement } from './piece';
import { StreamCollector } from './streams';

export interface RecogniseOptions {
  formats: readonly WireFormat[];
  /** Reads every request as this format. */
  format?: Format;
  keepEvents?: boolean;
  /** Called now and then with how far into the text the reading is. */
  onProgress?: (offset: number) => void;
}

interface Found {
  document: Document;
  path: Path;
  value: JsonObject;
}

const HOLDS_JSON = /[{[]\s*\\*["'{]/;
const OPENS_LIKE_AN_EVENT = /data: ?\{|\{["']/;
const ROLES = /^(?:system|developer|user|assistant|tool|function)$/;
/** Where a trace keeps the traffic, beside a name and parameters of its own. */
const TRAFFIC_KEYS = 'request response body';
const MAX_PARTS_OF_A_REQUEST = 4;
const MAX_STRING_DEPTH = 6;
const PROGRESS_EVERY = 2048;

const isKey = (step: Path[number]): boolean => typeof step === 'string';

const isHistoryEntry = (value: Json | undefined): boolean =>
  isObject(value) &&
  ((ROLES.test(asText(value.role)) && !hasAny(value, 'id usage')) || hasAny(value, 'call_id tool_call_id'));

/** Sorts the values in a paste into requests, replies, streams, tool lists and errors. */
export class Recogniser implements ScanListener {
  readonly pieces: Piece[] = [];
  readonly foreign = new Map<string, Span>();
  readonly faults: Problem[] = [];
  /** The ways of writing that were met, for "read as". */
  readonly forms = new Set<string>();
  /** The flaw in the first value that led nowhere, in case nothing else is found. */
  stray?: TextProblem;
  #http: HttpFacts = {};
  readonly #streams: StreamCollector;
  /** Messages printed one after another, which make one conversation. */
  #messages: Found[] = [];
  /** The error that was last found within the outermost value being read. */
  #errorHere?: string;
  #stringDepth = 0;
  #values = 0;

  constructor(readonly options: RecogniseOptions) {
    this.#streams = new StreamCollector(options.formats, options.keepEvents === true);
  }

  value(document: Document): void {
    if (++this.#values % PROGRESS_EVERY === 0) this.options.onProgress?.(document.source.origin(document.start));
    if (this.#stringDepth === 0) this.#errorHere = undefined;
    if (this.#visit(document, [], document.value)) this.forms.add(document.dialect);
    else this.#noteStray(document);
  }

  http(facts: HttpFacts): void {
    this.#http = facts.url ? facts : { ...this.#http, ...facts };
  }

  form(name: string): void {
    this.forms.add(name);
  }

  done(): void {
    this.#streams.terminate();
  }

  fault(message: string, span: Span): void {
    this.faults.push({ id: 'text/shell', severity: 'error', message, span });
  }

  finish(): void {
    this.#streams.close();
    this.#flushMessages();
  }

  #noteStray({ textProblems, value, source, start }: Document): void {
    const textProblem = textProblems.find(({ kind }) => kind === 'syntax' || kind === 'cut' || kind === 'lost');
    if (Object.keys(asObject(value)).length + asArray(value).length > 0) this.stray ??= textProblem;
    if (textProblem && OPENS_LIKE_AN_EVENT.test(source.text.slice(Math.max(0, start - 6), start + 3)))
      this.#streams.skip(textProblem);
  }

  #add(piece: Piece): true {
    this.#flushMessages();
    this.pieces.push(piece);
    if (piece.kind !== 'request') this.#http = {};
    if (piece.kind !== 'tools' && piece.kind !== 'stream') this.#streams.close();
    return true;
  }

  /** Says whether anything was recognised in `value`. */
  #visit(document: Document, path: Path, value: Json): boolean {
    if (typeof value === 'string') return HOLDS_JSON.test(value) && this.#within(document, path, value);
    if (this.#event(document, path, value)) return true;
    if (Array.isArray(value)) return this.#list(document, path, value);
    if (!isObject(value)) return false;
    const found = { document, path, value };
    if (this.#foreign(found)) return true;
    if (isHistoryEntry(value)) return this.#messages.push(found) > 0;
    return (
      this.#reply(document, path, value) ||
      this.#request(found) ||
      this.#error(found) ||
      (!hasAny(value, TRAFFIC_KEYS) && this.#tools(document, path, value)) ||
      this.#wrapper(found)
    );
  }

  #list(document: Document, path: Path, list: Json[]): boolean {
    if (list.some((value, index) => isObject(value) && this.#foreign({ document, path: [...path, index], value })))
      return true;
    if (this.#reply(document, path, list)) return true;
    if (list.some(isHistoryEntry)) return this.#history(list, (key) => placement(document, path, [key]));
    if (this.#tools(document, path, list)) return true;
    return list.map((item, index) => this.#visit(document, [...path, index], item)).includes(true);
  }

  #within(document: Document, path: Path, text: string, form = 'JSON inside a string'): boolean {
    if (this.#stringDepth >= MAX_STRING_DEPTH) return false;
    const before = this.pieces.length + this.#messages.length + this.#streams.taken;
    this.#stringDepth++;
    scan(document.open(path, text), this);
    this.#stringDepth--;
    const isFruitful = before !== this.pieces.length + this.#messages.length + this.#streams.taken;
    if (isFruitful) this.forms.add(form);
    return isFruitful;
  }

  #event(document: Document, path: Path, value: Json): boolean {
    const outcome = this.#streams.take(document, path, value);
    return typeof outcome === 'boolean' ? outcome : this.#add(outcome);
  }

  #foreign({ document, path, value }: Found): boolean {
    const api = foreignApi(value, this.#http.url);
    if (api && !this.foreign.has(api)) this.foreign.set(api, document.locate(path));
    return api !== undefined;
  }

  #reply(document: Document, path: Path, value: Json): boolean {
    return this.options.formats.some((format) => {
      const adopted = format.reply.adopt(value);
      return (
        adopted && this.#add({ kind: 'reply', format, body: adopted.body, ...placement(document, path, adopted.at) })
      );
    });
  }

  #request({ document, path, value }: Found): boolean {
    const placed = placement(document, path);
    // Where `messages` was a variable or was collapsed, the rest still shows that this is a request.
    const missing = placed.textProblems.find(
      (textProblem) =>
        textProblem.path.length === 1 &&
        this.options.formats.some(({ request }) => request.places.history === textProblem.path[0]),
    );
    const body = missing ? { [String(missing.path[0])]: [], ...value } : value;
    // A call whose history and tools are both variables says nothing.
    if (missing?.kind === 'code' && !Array.isArray(value.tools)) return false;
    const choice = chooseFormat(() => body, this.#freshHttp(), this.options);
    if (!choice) return false;
    // A history or a tool list that was assigned to a variable has been met already, on its own.
    const parts: (Json | undefined)[] = [body[choice.format.request.places.history], body.tools].filter(Array.isArray);
    const isPart = (piece: Piece): boolean =>
      (piece.kind === 'tools' && parts.includes(piece.value)) ||
      (piece.kind === 'request' &&
        Object.keys(piece.body).length === 1 &&
        parts.includes(piece.body[piece.format.request.places.history]));
    const recent = this.pieces.splice(-MAX_PARTS_OF_A_REQUEST);
    this.pieces.push(...recent.filter((piece) => !isPart(piece)));
    return this.#add({ kind: 'request', ...choice, http: this.#http, ...placed });
  }

  /** A URL serves its request and that request's response, but not the next request. */
  #freshHttp(): HttpFacts {
    const last = this.pieces.at(-1);
    if (last?.kind === 'request' && last.http === this.#http) this.#http = {};
    return this.#http;
  }

  #history(list: Json[], place: (historyKey: string) => Placement, fragment = false): boolean {
    const choice = chooseFormat(({ request }) => ({ [request.places.history]: list }), this.#freshHttp(), this.options);
    if (!choice) return false;
    const { format } = choice;
    const isResults = (entry: Json): boolean =>
      allParts(format.request.read({ [format.request.places.history]: [entry] }).turns).every(
        ({ type }) => type === 'result',
      );
    // Results by themselves are what a loop appends, not a whole history.
    fragment ||= list.every(isResults);
    return this.#add({
      kind: 'request',
      ...choice,
      http: this.#http,
      fragment,
      ...place(format.request.places.history),
    });
  }

  #flushMessages(): void {
    const messages = this.#messages;
    const [first] = messages;
    if (!first) return;
    this.#messages = [];
    const areReplies = messages.every(({ value }) => this.options.formats.some((format) => format.reply.adopt(value)));
    if (areReplies) return messages.forEach(({ document, path, value }) => this.#reply(document, path, value));
    const place = (key: string): Placement => {
      const each = messages.map(({ document, path }, index) => placement(document, path, [key, index]));
      return {
        locate: (path) =>
          (each[Number(path[1])] ?? placement(first.document, first.path)).locate(path.length > 1 ? path : []),
        textProblems: each.flatMap(({ textProblems }) => textProblems),
      };
    };
    this.#history(
      messages.map(({ value }) => value),
      place,
      messages.length === 1,
    );
  }

  #error(found: Found): boolean {
    const { document, path, value } = found;
    const error = readError(value);
    if (!error) return false;
    const http = this.#http;
    // An exception may carry the request that caused it.
    this.#wrapper({ ...found, value: omit(value, ['error', 'message', 'detail']) });
    // An exception prints its body more than once. The rows of a batch are separate errors.
    const last = this.pieces.at(-1);
    const isSameException = path.length === 0 || (this.#errorHere === error.message && path.every(isKey));
    const isRepeat = isSameException && last?.kind === 'error' && last.error.message === error.message;
    this.#errorHere = error.message;
    return (
      isRepeat ||
      this.#add({
        kind: 'error',
        error: { ...error, status: error.status ?? http.status },
        body: value,
        http,
        ...placement(document, path),
      })
    );
  }

  #tools(document: Document, path: Path, value: Json): boolean {
    const found = findTools(value, this.options.formats);
    // A name and a description alone could be anything.
    const isSure = found.tools.some((tool) =>
      tool.kind === 'function' ? tool.schema !== undefined || found.formats.length > 0 : Array.isArray(value),
    );
    return isSure && this.#add({ kind: 'tools', value, ...found, ...placement(document, path) });
  }

  /** Batch lines, log records, HAR files and SDK options all hold a body somewhere inside. */
  #wrapper({ document, path, value }: Found): boolean {
    if (Array.isArray(value.entries)) {
      const fruitful = harBodies(value, this.options.formats).filter(({ http, path: inner, text }) => {
        this.http(http);
        return this.#within(document, [...path, ...inner], text, 'HAR file');
      });
      if (fruitful.length > 0) return true;
    }
    const url = asString(value.url);
    const status = asNumber(value.status_code ?? value.statusCode ?? value.status);
    if (url ?? status) this.http({ ...(url && { url }), ...(status && { status }) });
    return members(value)
      .map(([key, member]) => this.#visit(document, [...path, key], member))
      .includes(true);
  }
}
