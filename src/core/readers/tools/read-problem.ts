import type { Path } from '../../json/path';
import type { Problem, Span } from '../../model/problem';

/** A problem with the text of the tools, as opposed to one that a provider would have with the tools themselves. */
export interface ReadProblem extends Problem {
  span: Span;
  /** Whether something that would be sent is missing from what was read. No verdict is then complete. */
  unread: boolean;
}

/** The id of a problem that the user can get around by printing the JSON Schema and pasting that. */
export const UNKNOWN_SCHEMA = 'unknown-schema';

const spanOf = ({ start, end }: Span): Span => ({ start, end });

/** The text is wrong, so part of it was not read. */
export const unreadable = (message: string, at: Span, path?: Path): ReadProblem => ({
  id: 'unreadable',
  severity: 'error',
  message,
  span: spanOf(at),
  path,
  unread: true,
});

/** The text may be right, but what it means depends on another file or on running it. */
export const unknowable = (message: string, at: Span): ReadProblem => ({
  ...unreadable(message, at),
  id: 'unknowable',
  severity: 'warning',
});

/** The text was read, but it may not do what its author expects. */
export const doubtful = (id: string, message: string, at: Span): ReadProblem => ({
  id,
  severity: 'warning',
  message,
  span: spanOf(at),
  unread: false,
});
