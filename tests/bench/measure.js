export const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
export const median = (values) => quantile(values, 0.5);
export const ms = (value) => `${value.toFixed(value < 20 ? 1 : 0)} ms`;
export const times = (value) => `${value.toFixed(value < 20 ? 1 : 0)}x`;

/** Runs the contenders in turn, round after round, so that a busy moment hits them all. Gives each one's results. */
export async function interleave(contenders, rounds) {
  const results = contenders.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, contender] of contenders.entries()) results[index].push(await contender());
  }
  return results;
}

export function printTable(title, head, rows) {
  const line = (cells) => `| ${cells.join(' | ')} |`;
  console.log(`\n${title}\n\n${[head, head.map(() => '---'), ...rows].map(line).join('\n')}`);
}
