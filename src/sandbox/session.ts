import variant from '@jitl/quickjs-wasmfile-release-sync';
import { newQuickJSWASMModuleFromVariant, newVariant, type QuickJSContext } from 'quickjs-emscripten-core';
import { compactJson } from '../core/json/print';
import { asArray, asObject, asText, type Json } from '../core/json/value';
import type { HandlerOutcome, Invocation } from '../core/loop/steps';
import { parseJson } from '../core/text/parse-json';
import { clip } from '../core/words';
import { HANDLER_MEMORY_MB, HANDLER_TIME_MS, OUT_OF_MEMORY, OUT_OF_TIME } from './limits';
import PRELUDE from './prelude.js?raw';

const PAGES_PER_MB = 16;
const INITIAL_MB = 16;
/** Any more, and deep recursion overflows the host's stack before QuickJS notices. */
const STACK_BYTES = 64 * 1024;
const MAX_RESULT_LENGTH = 1024 * 1024;

type Failure = Pick<HandlerOutcome, 'error' | 'stopped'>;

function failureOf(thrown: unknown): Failure {
  const { name, message, lineNumber } = asObject(thrown as Json);
  const place = name === 'SyntaxError' && typeof lineNumber === 'number' ? ` on line ${lineNumber}` : '';
  // With no memory left, QuickJS cannot even make the error.
  if (thrown === null || thrown === '' || message === 'out of memory') return OUT_OF_MEMORY;
  if (message === 'interrupted') return OUT_OF_TIME;
  const text =
    typeof message === 'string'
      ? `${asText(name) || 'Error'}${place}: ${message}`
      : typeof thrown === 'string'
        ? thrown
        : compactJson((thrown ?? null) as Json);
  return { error: clip(text, 2000) };
}

/** The user's handlers in an interpreter of their own, with no network, storage or DOM. State lasts between calls. */
export class Session {
  #deadline = 0;
  #loadFailure?: Failure;

  private constructor(readonly context: QuickJSContext) {
    context.runtime.setMaxStackSize(STACK_BYTES);
    context.runtime.setInterruptHandler(() => Date.now() > this.#deadline);
  }

  static async start(source: string): Promise<Session> {
    // QuickJS's own memory limit does not count large arrays, so the cap is on its whole WebAssembly memory.
    const wasmMemory = new WebAssembly.Memory({
      initial: INITIAL_MB * PAGES_PER_MB,
      maximum: HANDLER_MEMORY_MB * PAGES_PER_MB,
    });
    const session = new Session(
      (await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmMemory }))).newContext(),
    );
    session.#deadline = Date.now() + HANDLER_TIME_MS;
    // Handlers are often pasted from a module.
    const script = source.replace(/^export (?:default )?(?=(?:async )?function|const|let)/gm, '');
    const failure = session.#evaluate(PRELUDE).failure ?? session.#evaluate(script).failure;
    session.#loadFailure = failure && { ...failure, error: `The handlers did not load. ${failure.error ?? ''}` };
    return session;
  }

  call({ name, args }: Invocation): HandlerOutcome {
    if (this.#loadFailure) return this.#loadFailure;
    this.#deadline = Date.now() + HANDLER_TIME_MS;
    const identifier = name.replace(/[^\w$]|^(?=\d)/g, '_');
    let { failure } = this.#evaluate(
      `__toolwire.call(${JSON.stringify(identifier)}, ${JSON.stringify(compactJson(args))})`,
    );
    for (let more = true; more && !failure;) {
      const jobs = this.context.runtime.executePendingJobs();
      const timer = jobs.error
        ? { failure: failureOf(this.context.dump(jobs.error)) }
        : this.#evaluate('__toolwire.fireTimer()');
      failure = timer.failure;
      more = timer.value === true;
    }
    this.#deadline = Date.now() + HANDLER_TIME_MS;
    const report = asObject(parseJson(asText(this.#evaluate('__toolwire.report()').value as Json)));
    const logs = asArray(report.logs).map(asText);
    if (failure || 'thrown' in report) return { ...(failure ?? failureOf(report.thrown)), logs };
    if (report.logs === undefined) return OUT_OF_MEMORY;
    if (report.missing) return {};
    if (typeof report.result !== 'string') return { error: 'The handler returned a promise that never settles.', logs };
    if (report.result.length > MAX_RESULT_LENGTH)
      return { error: 'The result is over 1 MB, which is the limit.', logs };
    return { result: parseJson(report.result) ?? null, logs };
  }

  #evaluate(code: string): { value?: unknown; failure?: Failure } {
    const result = this.context.evalCode(code, 'handlers.js');
    const outcome = result.error
      ? { failure: failureOf(this.context.dump(result.error)) }
      : { value: this.context.dump(result.value) as unknown };
    result.dispose();
    return outcome;
  }
}
