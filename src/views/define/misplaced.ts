import { examine } from '../../core/decode/decode';
import type { Item, ItemProblem } from '../../core/decode/items';
import { MAX_TOOLS_LENGTH } from '../../core/limits';
import { languageOf } from '../../core/readers/tools/language';
import { withReadableTools } from './describe';

/** Whether the paste is a value within a tool, such as a description that quotes an error. */
async function isPartOfTool(pasted: string, text: string): Promise<boolean> {
  const start = text.indexOf(pasted);
  const isWithin = await withReadableTools(text, ({ tools, document, problems }) => {
    const spans = problems.some(({ unread }) => unread) ? [] : tools.map(({ at }) => document.locate(at));
    return spans.some((span) => span.start < start && start + pasted.length < span.end);
  });
  return isWithin === true;
}

/** Define would take a request's tools and call them valid, when what is wrong is in one of its messages. */
function isAboutAMessage({ id, severity, item = -1, path = [] }: ItemProblem, items: readonly Item[]): boolean {
  const request = items[item];
  if (request?.kind !== 'request') return id === 'leaked-call';
  return severity !== 'info' && path.length > 1 && path[0] === request.format.request.places.history;
}

/**
 * Whether something pasted into Define is an error or traffic, and not tools. `text` is the editor's, with the paste in
 * it. A sound request by itself stays if it declares tools, and so does code that defines some.
 */
export async function belongsInDecode(pasted: string, text: string): Promise<boolean> {
  const hasTools = (await withReadableTools(pasted, () => true)) === true;
  if (hasTools && languageOf(pasted)) return false;
  const { items, problems } = await examine(pasted.slice(0, MAX_TOOLS_LENGTH));
  const isTraffic =
    items.some(({ kind }) => kind !== 'tools' && (kind !== 'request' || !hasTools)) ||
    problems.some((problem) => isAboutAMessage(problem, items));
  return isTraffic && !(await isPartOfTool(pasted, text));
}
