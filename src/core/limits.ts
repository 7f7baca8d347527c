export const MAX_PASTE_LENGTH = 100 * 1024 * 1024;
export const MAX_RESPONSE_LENGTH = 20 * 1024 * 1024;
export const MAX_TOOLS_LENGTH = 4 * 1024 * 1024;
/** Memory follows these two and not the length of a paste, since a turn can be written in a few bytes. */
export const MAX_TURNS = 400_000;
export const MAX_ITEMS = 100_000;
export const MAX_DEPTH = 200;
/** Schema nodes that one rewrite or one validation may visit once references are followed. */
export const MAX_SCHEMA_NODES = 50_000;

/** Input past a stated limit. Its message is written for the user. */
export class LimitError extends Error {}

export const tooDeep = (): LimitError =>
  new LimitError(`This is nested more than ${MAX_DEPTH} levels deep, which is past the limit.`);

export function checkCount(amount: number, limit: number, things: string): void {
  if (amount <= limit) return;
  throw new LimitError(
    `This has over ${limit.toLocaleString('en')} ${things}, which is the limit. Keep only the part that matters.`,
  );
}

export function checkLength(text: string, limit: number): void {
  if (text.length <= limit) return;
  throw new LimitError(`This is over ${limit / 1024 / 1024} MB, which is the limit. Keep only the part that matters.`);
}
