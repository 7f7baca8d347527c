import { compactJson } from '../../core/json/print';
import type { Json } from '../../core/json/value';
import type { Tool } from '../../core/model/tool';

/** The schemas of the last reading, by their JSON. Older ones are let go, so memory does not grow with typing. */
let previous = new Map<string, Json>();

/**
 * Gives each schema that has not changed since the last call the same object as it had then. Rewrites, checks and
 * counts are all remembered by that object, so an edit costs only the work for the tool that it touched.
 */
export function withUnchangedSchemas(tools: readonly Tool[]): Tool[] {
  const current = new Map<string, Json>();
  const reused = tools.map((tool) => {
    if (tool.kind !== 'function' || tool.schema === undefined) return tool;
    const key = `${tool.name} ${compactJson(tool.schema)}`;
    const schema = previous.get(key) ?? tool.schema;
    current.set(key, schema);
    return { ...tool, schema };
  });
  previous = current;
  return reused;
}
