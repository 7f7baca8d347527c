import type { Finding } from '../model/problem';
import { isFunctionTool, type Tool } from '../model/tool';
import { code, codeList } from '../model/words';
import type { ReadCall } from '../reply/read-calls';
import { dropPlaceholderNulls } from '../schema/placeholders';
import type { Validate } from '../schema/validate';

export interface KnownTools {
  tools: readonly Tool[];
  /** From the paste itself. Tools from elsewhere may only share a name, so they raise no error. */
  pasted: boolean;
  mayHaveMore?: boolean;
}

let validator: Promise<Validate> | undefined;

/** Ajv is large and most pastes have no call to check, so it loads on first use. */
async function loadValidator(): Promise<Validate> {
  const [{ createValidator }, { linearPattern }] = await Promise.all([
    import('../schema/validate'),
    import('../schema/linear-pattern'),
  ]);
  return createValidator(linearPattern);
}

export async function checkCalls(
  calls: readonly ReadCall[],
  { tools, pasted, mayHaveMore }: KnownTools,
): Promise<Finding[]> {
  const functions = new Map(tools.filter(isFunctionTool).map((tool) => [tool.name, tool]));
  const listsAll = pasted && !mayHaveMore && tools.length > 0 && tools.every(isFunctionTool);
  const findings: Finding[] = [];
  for (const { part, args, fault } of calls) {
    if (part.namespace) continue;
    const tool = functions.get(part.name);
    if (!tool && listsAll && part.name) {
      const message = `The call to ${code(part.name)} names none of the tools (${codeList([...functions.keys()].slice(0, 8))}). Answer it with an error result.`;
      findings.push({ id: 'reply/unknown-tool', severity: 'warning', path: part.at, message });
    }
    if (tool?.schema === undefined || args === undefined || fault) continue;
    const validate = await (validator ??= loadValidator());
    const { violations, unusable } = validate(
      tool.schema,
      pasted ? args : dropPlaceholderNulls(args, tool.schema).value,
    );
    const subject = `The arguments of ${code(part.name)} (${code(part.id)})`;
    if (unusable)
      findings.push({
        id: 'reply/unchecked',
        severity: 'info',
        path: part.argsAt,
        message: `${subject} were not checked. ${unusable}`,
      });
    if (violations.length === 0) continue;
    const message = `${subject} break its schema${pasted ? '' : ' in Define'}. ${violations.join(' ')}`;
    findings.push({ id: 'reply/schema', severity: pasted ? 'error' : 'warning', path: part.argsAt, message });
  }
  return findings;
}
