import type { Usage } from '../../core/model/reply';
import { count, grouped } from '../../core/words';

/** A number in a few characters, such as 410, 15k or 3.1M. */
export function brief(amount: number): string {
  if (amount < 1000) return String(amount);
  const [unit, letter] = amount < 999_500 ? [1000, 'k'] : [1_000_000, 'M'];
  const scaled = amount / unit;
  return `${scaled < 10 ? Number(scaled.toFixed(1)) : Math.round(scaled)}${letter}`;
}

export function usageText({ input, output, cached, reasoning }: Usage): string {
  const ofInput = cached === undefined ? '' : ` (${grouped(cached)} cached)`;
  const ofOutput = reasoning ? ` (${grouped(reasoning)} reasoning)` : '';
  return `${count(input, 'token')} in${ofInput}, ${grouped(output)} out${ofOutput}`;
}

export const sum = (amounts: readonly number[]): number => amounts.reduce((total, amount) => total + amount, 0);

/** Turns are counted from 0 in a run, and from 1 on the page. */
export const turnRange = (first: number, last: number): string =>
  first === last ? `Turn ${first + 1}` : `Turns ${first + 1}–${last + 1}`;
