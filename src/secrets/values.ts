// What a value looks like, whatever its name is.

const SAMPLE_LENGTH = 300;
const WORD = /[A-Z]?[a-z]{2,}|[A-Z]{3,}(?![a-z])/g;
const THREE_NUMBERS_IN_A_RUN = /\d[a-z]+\d+[a-z]+\d/i;

const VARIABLE = /^\$[A-Za-z_]\w*$|^%\w+%$|\$[{(]|^\{.*\}$|\{[A-Za-z_][\w.]*\}/;
const ALREADY_HIDDEN = /^REDA|REDACTED|\*{3}|x{6}|X{6}|•|\.{3}|…|^<.*>$/;
const EXAMPLE = /^(?:string|password|secret|hidden|none|null)$|^(?:your|mock)|example|placeholder|[-_]here$/i;

/** It only marks where a secret would go. */
export const isPlaceholder = (value: string): boolean =>
  [VARIABLE, ALREADY_HIDDEN, EXAMPLE].some((pattern) => pattern.test(value.slice(0, SAMPLE_LENGTH)));

const countOf = (pattern: RegExp, text: string): number => text.match(pattern)?.length ?? 0;

/** The share of its letters that stand in something that can be pronounced. */
function wordShare(value: string): number {
  const words = (value.match(WORD) ?? []).filter((word) => countOf(/[aeiouy]/gi, word) >= word.length / 6);
  return words.join('').length / countOf(/[a-z]/gi, value);
}

/** Long, and made of no words, as no name, slug or sentence is. */
export function looksRandom(value: string): boolean {
  const sample = value.slice(0, SAMPLE_LENGTH);
  if (sample.length < 16 || /\s|^\d{4}-\d\d-\d\d/.test(sample)) return false;
  const isOftenCapital = /[a-z]/.test(sample) && countOf(/[A-Z]/g, sample) > sample.length * 0.35;
  return THREE_NUMBERS_IN_A_RUN.test(sample) || isOftenCapital || wordShare(sample) < 0.6;
}

/** More than a word or a name, though a person may have made it up. */
export const looksLikeCredential = (value: string): boolean =>
  value.length >= 8 && !/\s/.test(value) && (/\d/.test(value) || wordShare(value) < 0.6 || looksRandom(value));
