import type { ProblemReport } from './decode/report';

/** An issue on GitHub holds 65,536 characters. */
const MAX_LINK_LENGTH = 60_000;

const escaped = (text: string): string => text.replace(/[\\`*_[\]<>|~&#$]/g, '\\$&');

/** One line in which only the page's own backticks have a meaning. */
const asProse = (message: string): string =>
  message
    .replace(/\s+/g, ' ')
    .split(/(`[^`]+`)/)
    .map((piece, index) => (index % 2 === 1 ? piece : escaped(piece)))
    .join('');

function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}\n${text}\n${fence}`;
}

/** A problem as a bug report. The report and the note must already be masked. */
export function markdownReport({ cause, lines, fix }: ProblemReport, note: string, link?: string): string {
  return [
    `**Cause:** ${asProse(cause)}`,
    lines && `From line ${lines.first}:\n\n${fenced(lines.text)}`,
    fix && `**Fix:** ${asProse(fix)}`,
    note.trim() && `**Note:** ${asProse(note)}`,
    link && link.length <= MAX_LINK_LENGTH
      ? `[Open it in Toolwire](<${link}>)`
      : 'The paste is too large for a link in a report.',
  ]
    .filter(Boolean)
    .join('\n\n');
}
