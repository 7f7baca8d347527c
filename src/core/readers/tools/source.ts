import type { Edit } from '../../json/edit';
import type { Tool } from '../../model/tool';
import type { Document } from '../../text/document';
import type { TextEdit } from '../../text/text-edits';
import type { ReadProblem } from './read-problem';

/** The tools that could be read from a text, and what stood in the way of the rest. */
export interface Source {
  tools: Tool[];
  /** The value that the tools' paths lead into, which knows where each part is in the text. */
  document: Document;
  /** How the tools were written, in words. */
  readAs: string;
  /** In the order of the text. One that is in a tool of `tools` has that tool's `at` as its path. */
  problems: ReadProblem[];
  /** The changes to the text that make `edits` to the document, if they can be made there. Absent for data, which is edited in place. */
  edit?(edits: readonly Edit[]): TextEdit[] | undefined;
}
