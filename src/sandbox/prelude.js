// Runs inside QuickJS before the handlers. It is loaded as text, so it can import nothing.
(() => {
  const { parse, stringify } = JSON;
  const { takeLogs } = globalThis.__toolwire;
  const lookUp = eval;
  let timers = [];
  let now = 0;
  let outcome = {};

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
        const { name, message, stack } = error instanceof Error ? error : {};
        own.thrown = error instanceof Error ? { name, message, stack } : (error ?? null);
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
    report: () => stringify({ ...outcome, logs: takeLogs() }),
  };
})();
