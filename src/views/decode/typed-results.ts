export interface CallResult {
  text: string;
  isError: boolean;
}

/** What the user says that each call returned. */
export type TypedResults = Record<string, CallResult & { tool?: string }>;

/**
 * The results worth keeping when the paste or the chosen item changes. One that was saved by position is first tied to
 * the call that is shown there. One whose tool has left the paste is dropped, so that it does not travel in a link.
 */
export function resultsToKeep(
  typed: TypedResults,
  shown: readonly { key: string; tool: string }[],
  paste: string,
): TypedResults {
  const tied = { ...typed };
  for (const [position, { key, tool }] of shown.entries()) {
    const result = typed[key] ?? typed[position];
    if (result) tied[key] = { ...result, tool };
  }
  return Object.fromEntries(Object.entries(tied).filter(([, { tool }]) => tool !== undefined && paste.includes(tool)));
}
