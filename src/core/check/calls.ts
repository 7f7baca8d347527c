import type { PlacedProblem } from '../model/problem';
import { functionsIn, isFunctionTool, qualifiedName, type Tool } from '../model/tool';
import { loadValidator } from '../schema/load-validator';
import { dropPlaceholderNulls } from '../schema/placeholders';
import { code, codeList } from '../words';
import type { ReadCall } from './read-calls';

export interface KnownTools {
  tools: readonly Tool[];
  /** From the paste itself. Tools from elsewhere may only share a name, so they raise no error. */
  pasted: boolean;
  mayHaveMore?: boolean;
}

export async function checkCalls(
  calls: readonly ReadCall[],
  { tools, pasted, mayHaveMore }: KnownTools,
): Promise<PlacedProblem[]> {
  const functions = new Map(functionsIn(tools).map((tool) => [qualifiedName(tool), tool]));
  const listsAll = pasted && !mayHaveMore && tools.length > 0 && tools.every(isFunctionTool);
  const problems: PlacedProblem[] = [];
  for (const { part, args, fault } of calls) {
    const tool = functions.get(qualifiedName(part));
    if (!tool && listsAll && part.name && !part.namespace) {
      const message = `The call to ${code(part.name)} names none of the tools (${codeList([...functions.keys()].slice(0, 8))}). Answer it with an error result.`;
      problems.push({ id: 'reply/unknown-tool', severity: 'warning', path: part.at, message });
    }
    if (tool?.schema === undefined || args === undefined || fault) continue;
    const validate = await loadValidator();
    const { violations, unusable } = validate(
      tool.schema,
      pasted ? args : dropPlaceholderNulls(args, tool.schema).value,
    );
    const subject = `The arguments of ${code(part.name)} (${code(part.id)})`;
    if (unusable)
      problems.push({
        id: 'reply/unchecked',
        severity: 'info',
        path: part.argsAt,
        message: `${subject} were not checked. ${unusable}`,
      });
    if (violations.length === 0) continue;
    const message = `${subject} break its schema${pasted ? '' : ' in Define'}. ${violations.join(' ')}`;
    problems.push({ id: 'reply/schema', severity: pasted ? 'error' : 'warning', path: part.argsAt, message });
  }
  return problems;
}
