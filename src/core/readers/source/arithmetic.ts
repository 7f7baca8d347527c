/** The operators that mean the same in JavaScript and Python. */
export const ARITHMETIC = new Map<string | undefined, (a: number, b: number) => number>([
  ['+', (a, b) => a + b],
  ['-', (a, b) => a - b],
  ['*', (a, b) => a * b],
  ['/', (a, b) => a / b],
  ['**', (a, b) => a ** b],
]);
