const LEADING_FLAGS = /^\(\?([ims]+)\)/;
const PYTHON_SPELLING = /\(\?P<|\(\?P=(\w+)\)|\\./g;
const ANCHORS: Record<string, string> = { '\\A': '(?<![^])', '\\Z': '(?![^])', '\\z': '(?![^])', '(?P<': '(?<' };

/** A schema's pattern, which may have been written for Python. Throws if it is no regular expression. */
export function toRegExp(pattern: string): RegExp {
  const [lead = '', flags = ''] = LEADING_FLAGS.exec(pattern) ?? [];
  const source = pattern
    .slice(lead.length)
    .replace(PYTHON_SPELLING, (found, group?: string) => (group ? `\\k<${group}>` : (ANCHORS[found] ?? found)));
  // JSON Schema asks for Unicode mode, but other languages escape characters that it forbids escaping.
  try {
    return new RegExp(source, `${flags}u`);
  } catch {
    return new RegExp(source, flags);
  }
}
