import type { Document } from '../../text/document';
import { endOfLine } from '../../text/excerpt';

const SENT = 'POST Request Sent from LiteLLM';
const OWN_LINE = /LiteLLM(?: \w+)?:/;
const REPLY = /RAW RESPONSE|Raw response/;

/**
 * LiteLLM's debug log holds the wire request and reply, so it needs no reading of its own. But it also prints each
 * call several times on the way there, in a form that is never sent, and those lines must be passed over.
 */
export class LiteLlmLog {
  static readonly source = "LiteLLM's debug log";
  #lineEnd = -1;
  #isOwnLine = false;

  private constructor(readonly text: string) {}

  static of(text: string): LiteLlmLog | undefined {
    return text.includes(SENT) ? new LiteLlmLog(text) : undefined;
  }

  /** Values must come in order. */
  isWorkingNote({ source, start: offset }: Document): boolean {
    if (source.text !== this.text) return false;
    if (offset > this.#lineEnd) {
      const start = this.text.lastIndexOf('\n', offset) + 1;
      const [head = ''] = this.text.slice(start, start + 200).split(/[{\n]/, 1);
      this.#lineEnd = endOfLine(this.text, offset);
      this.#isOwnLine = OWN_LINE.test(head) && !REPLY.test(head);
    }
    return this.#isOwnLine;
  }
}
