// The handlers' `console`. It runs inside QuickJS and is loaded as text, so it can import nothing.
(() => {
  const MAX_LOGS = 100;
  const MAX_LOG_LENGTH = 2000;
  const MAX_DEPTH = 6;
  const MAX_ITEMS = 100;
  const { stringify } = JSON;
  const counts = new Map();
  let logs = [];

  /** Like JSON, but it also shows what JSON hides: maps, sets, errors, `undefined` and cycles. */
  function show(value, parents = []) {
    if (typeof value === 'string') return parents.length > 0 ? stringify(value) : value;
    if (typeof value === 'function') return `[Function ${value.name}]`;
    if (typeof value !== 'object' || value === null || value instanceof Error || value instanceof RegExp)
      return String(value);
    if (value instanceof Date) return value.toJSON() ?? 'Invalid Date';
    if (parents.includes(value)) return '[Circular]';
    if (parents.length >= MAX_DEPTH) return '…';
    const inner = (member) => show(member, [...parents, value]);
    const list = (items, print) =>
      [...items.slice(0, MAX_ITEMS).map(print), ...(items.length > MAX_ITEMS ? ['…'] : [])].join(',');
    if (value instanceof Map) return `Map {${list([...value], (entry) => entry.map(inner).join(' => '))}}`;
    if (value instanceof Set) return `Set {${list([...value], inner)}}`;
    if (Array.isArray(value)) return `[${list(value, inner)}]`;
    return `{${list(Object.entries(value), ([key, member]) => `${stringify(key)}:${inner(member)}`)}}`;
  }

  function log(...values) {
    if (logs.length >= MAX_LOGS) return;
    try {
      logs.push(
        values
          .map((value) => show(value))
          .join(' ')
          .slice(0, MAX_LOG_LENGTH),
      );
    } catch {
      logs.push('[cannot be printed]');
    }
  }

  const printers = ['log', 'info', 'warn', 'error', 'debug', 'trace', 'dir', 'group', 'groupCollapsed'];
  const silent = ['groupEnd', 'time', 'timeLog', 'timeEnd', 'clear'];
  globalThis.console = {
    ...Object.fromEntries(printers.map((name) => [name, log])),
    ...Object.fromEntries(silent.map((name) => [name, () => undefined])),
    table(rows) {
      const entries = typeof rows === 'object' ? Object.entries(rows ?? {}) : [];
      if (entries.length === 0) log(rows);
      for (const [key, row] of entries) log(`${key}:`, row);
    },
    assert(holds, ...values) {
      if (!holds) log('Assertion failed:', ...values);
    },
    count(label = 'default') {
      counts.set(label, (counts.get(label) ?? 0) + 1);
      log(`${label}:`, counts.get(label));
    },
    countReset: (label = 'default') => void counts.delete(label),
  };

  globalThis.__toolwire = {
    takeLogs() {
      const taken = logs;
      logs = [];
      return taken;
    },
  };
})();
