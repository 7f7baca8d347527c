import type { Blame } from '../../core/check/causes/table';
import { notesOnServer } from '../../core/check/servers/rules';
import type { ErrorItem } from '../../core/decode/items';
import { bracketPath } from '../../core/json/path';
import type { Span } from '../../core/model/problem';
import { clip } from '../../core/words';

/** The card for an error. It is plain data, so that a worker can hand it over. */
export interface ErrorView {
  what: string;
  /** Who is at fault, and whether a retry can help. */
  outlook: string;
  remedy: string;
  /** For those who cannot edit the request. */
  wayOut?: string;
  /** What it points at in the request. */
  place?: { name: string; path: string; span: Span };
  /** What else to paste in order to learn more. */
  next?: string;
  /** What is known of the server that bears on this cause. */
  serverNotes: string[];
  /** The error's own words, after its status and code. */
  words: string;
}

const MAX_WORDS_LENGTH = 1200;

const NEXT: Partial<Record<Blame, string>> = {
  tools: 'Paste the request too, to see which tool it is.',
  history: 'Paste the request too, to see which turn it is and to get it corrected.',
  request: 'Paste the request too, to have it checked.',
  model: 'Paste the reply or its stream too, to see what the model wrote.',
  unknown: 'Paste the request too, to have every rule checked.',
};

export function errorView(item: ErrorItem): ErrorView {
  const { what, outlook, remedy, wayOut, place, server, error } = item;
  const label = [error.status, error.code ?? error.type].filter(
    (part) => part && !error.message.includes(String(part)),
  );
  return {
    what,
    outlook,
    remedy,
    wayOut,
    place: place && { name: place.name, path: bracketPath(place.path), span: place.span },
    next: item.hasRequest ? undefined : NEXT[item.blame],
    // With the request, a broken rule of the server is listed as a problem.
    serverNotes: server ? notesOnServer(server.id, item.causeId, !item.hasRequest) : [],
    words: clip([...new Set(label.map(String)), error.message].join(' · '), MAX_WORDS_LENGTH),
  };
}
