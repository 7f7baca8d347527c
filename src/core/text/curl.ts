import type { Excerpt } from './excerpt';
import { readCommand } from './shell';

const BODY_OPTION = /^(?:-d|--data(?:-raw|-binary|-ascii)?=?|--json=?)/;
const HEADER_OPTION = /^(?:-H|--header)$/;

export interface Curl {
  url?: string;
  /** Names in lower case. */
  headers: Map<string, string>;
  body?: Excerpt;
  end: number;
}

export function readCurl(source: Excerpt, start: number): Curl {
  const { words, end } = readCommand(source, start);
  const curl: Curl = { headers: new Map(), end };
  words.forEach((word, index) => {
    const option = BODY_OPTION.exec(word.text)?.[0];
    const next = words[index + 1];
    if (option === word.text) {
      curl.body = next;
    } else if (option) {
      curl.body = { text: word.text.slice(option.length), origin: (offset) => word.origin(offset + option.length) };
    } else if (HEADER_OPTION.test(word.text) && next) {
      const [name = '', ...value] = next.text.split(':');
      curl.headers.set(name.trim().toLowerCase(), value.join(':').trim());
    } else if (/^(?:https?:\/\/|localhost[:/]|\$\S*\/)/.test(word.text)) {
      curl.url ??= word.text;
    }
  });
  return curl;
}
