import { matchAt, type Excerpt } from './excerpt';
import { readCommand } from './shell';

const BODY_OPTION = /^(?:-d|--data(?:-raw|-binary|-ascii)?=?|--json=?)/;
const HEADER_OPTION = /^(?:-H|--header)$/;

/** LiteLLM logs a request in the layout of a curl command, with the body as Python prints it. */
const LOGGED_REQUEST = /curl -X POST \\\s+\S+ \\\s+(?:-H .*\\\s+)?(?=-d '\{')/y;

export interface Curl {
  url?: string;
  /** Names in lower case. */
  headers: Map<string, string>;
  body?: Excerpt;
  /** Where the body has an apostrophe that would end its quotes. */
  apostrophe?: number;
  end: number;
}

export function readCurl(source: Excerpt, start: number): Curl {
  // The body of a logged request is no word of a shell, so the command ends before it.
  const logged = matchAt(LOGGED_REQUEST, source.text, start);
  const command = logged ? { ...source, text: source.text.slice(0, start + logged[0].length) } : source;
  const { words, end } = readCommand(command, start);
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
  const quoted = /'\s*[{[][^']*\p{L}(?='\p{L})/u.exec(source.text.slice(start, end));
  const isSingleQuoted =
    quoted !== null &&
    /(?:-d|--data[\w-]*|--json)[ =]*$/.test(source.text.slice(start, start + quoted.index).slice(-20));
  return isSingleQuoted ? { ...curl, apostrophe: start + quoted.index + quoted[0].length } : curl;
}
