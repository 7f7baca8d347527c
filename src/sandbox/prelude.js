// Runs inside QuickJS before the handlers. It is loaded as text, so it can import nothing.
(() => {
  const MAX_LOGS = 100;
  const MAX_LOG_LENGTH = 2000;
  const { parse, stringify } = JSON;
  const lookUp = eval;
  let logs = [];
  let timers = [];
  let now = 0;
  let outcome = {};

  const show = (value) => {
    try {
      return typeof value === 'object' && !(value instanceof Error) ? stringify(value) : String(value);
    } catch {
      return '[cannot be printed]';
    }
  };
  const log = (...values) => {
    if (logs.length < MAX_LOGS) logs.push(values.map(show).join(' ').slice(0, MAX_LOG_LENGTH));
  };
  globalThis.console = { log, info: log, warn: log, error: log, debug: log };

  // Timers fire in order but without waiting, so a handler that sleeps costs no time.
  globalThis.setTimeout = (callback, delay = 0, ...values) => {
    const timer = { due: now + delay, fire: () => callback(...values) };
    timers.push(timer);
    return timer;
  };
  globalThis.clearTimeout = (timer) => {
    timers = timers.filter((other) => other !== timer);
  };

  const builtIns = new Set(Object.getOwnPropertyNames(globalThis).map((name) => globalThis[name]));

  // A `const` is no property of the global object, so it can be found only by evaluating its name.
  const find = (identifier) => {
    try {
      const found = lookUp(identifier);
      const isOwn = typeof found === 'function' && !builtIns.has(found) && found !== Object.prototype[identifier];
      return isOwn ? found : undefined;
    } catch {
      return undefined;
    }
  };

  globalThis.__toolwire = {
    call(identifier, json) {
      const handler = find(identifier);
      const own = (outcome = { missing: !handler });
      if (!handler) return;
      const fail = (error) => {
        own.thrown = error instanceof Error ? { name: error.name, message: error.message } : (error ?? null);
      };
      const succeed = (result) => {
        own.result = stringify(result ?? null) ?? 'null';
      };
      try {
        Promise.resolve(handler(parse(json)))
          .then(succeed)
          .catch(fail);
      } catch (error) {
        fail(error);
      }
    },
    fireTimer() {
      if ('result' in outcome || 'thrown' in outcome || timers.length === 0) return false;
      const timer = timers.sort((a, b) => a.due - b.due).shift();
      now = timer.due;
      timer.fire();
      return true;
    },
    report() {
      const report = stringify({ ...outcome, logs });
      logs = [];
      return report;
    },
  };
})();
