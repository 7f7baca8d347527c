/** Takes away the indentation that all lines after the first share, and the blank lines at both ends. */
export function dedent(text: string): string {
  const [first = '', ...rest] = text.split('\n');
  const margin = rest.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return [first, ...rest.map((line) => line.slice(margin))].join('\n').trim();
}
