/** With thousands separators. `toLocaleString` would load the locale data, which costs the first paint a frame. */
export const grouped = (amount: number): string => String(amount).replace(/\B(?=(?:\d{3})+$)/g, ',');

export const count = (amount: number, noun: string, plural = `${noun}s`): string =>
  `${grouped(amount)} ${amount === 1 ? noun : plural}`;

export const clip = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length)}…` : text;

/** Marks a name or value as code inside a message. */
export const code = (text: string | number): string =>
  text === '' ? '`""`' : `\`${clip(String(text), 300).replaceAll('`', "'")}\``;

export const codeList = (texts: readonly string[]): string => texts.map(code).join(', ');

/** A short, stable stand-in for a text (FNV-1a), for ids that must be the same on every run. */
export function fingerprint(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(36).padStart(7, '0');
}
