import { decode } from '../../core/decode/decoded';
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

/**
 * Whether something pasted into Define is an error or traffic, and not tools. `text` is the editor's, with the paste in
 * it. A request by itself stays if it declares tools, and so does code that defines some.
 */
export async function belongsInDecode(pasted: string, text: string): Promise<boolean> {
  const hasTools = (await withReadableTools(pasted, () => true)) === true;
  if (hasTools && languageOf(pasted)) return false;
  const { items } = await decode(pasted.slice(0, MAX_TOOLS_LENGTH));
  const isTraffic = items.some(({ kind }) => kind !== 'tools' && (kind !== 'request' || !hasTools));
  return isTraffic && !(await isPartOfTool(pasted, text));
}
