import { toolTokens } from '../../core/check/tokens';
import type { SourceProblem } from '../../core/check/tools';
import type { WireFormat } from '../../core/formats/wire-format';
import { applyEdits, type Edit } from '../../core/json/edit';
import { PathMap, reversed, valueAt, type Path } from '../../core/json/path';
import { asObject, isObject, type JsonObject } from '../../core/json/value';
import { isFunctionTool, type FunctionTool, type Tool } from '../../core/model/tool';
import { unusedDefinitions } from '../../core/schema/unused';
import type { Document } from '../../core/text/document';
import { code, codeList, count } from '../../core/words';
import { groupBy } from '../problem-groups';
import type { ToolInLane } from './describe';

type Weight = Pick<ToolInLane, 'tokens' | 'deadTokens'>;

const MAX_NAMED = 3;

const unusedBySchema = new WeakMap<JsonObject, Path[]>();
const weights = new WeakMap<JsonObject, Map<WireFormat, { heading: string; weight: Weight }>>();

function unusedIn(schema: JsonObject): Path[] {
  const unused = unusedBySchema.get(schema) ?? unusedDefinitions(schema);
  unusedBySchema.set(schema, unused);
  return unused;
}

/** Takes the unused definitions out, and `$defs` itself where none is left. */
const removals = (schema: JsonObject): Edit[] =>
  groupBy(unusedIn(schema), ([keyword]) => String(keyword))
    .flatMap((paths) => {
      const holder = paths[0].slice(0, 1);
      return paths.length === Object.keys(asObject(valueAt(schema, holder))).length ? [holder] : paths;
    })
    .map((path) => ({ op: 'remove', path }));

function measure(tool: FunctionTool, schema: JsonObject, format: WireFormat): Weight {
  const tokens = toolTokens(tool, format);
  const edits = removals(schema);
  const needed = edits.length > 0 ? toolTokens({ ...tool, schema: applyEdits(schema, edits) }, format) : tokens;
  return { tokens, deadTokens: tokens - needed };
}

/** What a tool, as it is sent, adds to every request. */
export function weigh(tool: Tool | undefined, format: WireFormat): Weight {
  if (tool?.kind !== 'function' || !isObject(tool.schema))
    return { tokens: tool ? toolTokens(tool, format) : 0, deadTokens: 0 };
  const byFormat = weights.get(tool.schema) ?? new Map<WireFormat, { heading: string; weight: Weight }>();
  const heading = `${tool.name} ${tool.description}`;
  const known = byFormat.get(format);
  const weight = known?.heading === heading ? known.weight : measure(tool, tool.schema, format);
  weights.set(tool.schema, byFormat.set(format, { heading, weight }));
  return weight;
}

function unusedProblem({ name, schema, schemaAt, schemaLinks }: FunctionTool, mayRemove: boolean): SourceProblem[] {
  const unused = isObject(schema) ? unusedIn(schema) : [];
  if (!unused[0]) return [];
  const toSource = new PathMap(reversed(schemaLinks ?? [{ from: schemaAt, to: [] }]));
  const inSource = (path: Path): Path => toSource.follow(path) ?? [...schemaAt, ...path];
  const names = codeList(unused.slice(0, MAX_NAMED).map((path) => String(path[1])));
  const more = unused.length > MAX_NAMED ? ` and ${unused.length - MAX_NAMED} more` : '';
  const edits = removals(asObject(schema)).map((edit) => ({ ...edit, path: inSource(edit.path) }));
  return [
    {
      id: 'unused-definitions',
      severity: 'info',
      message: `${code(name)} has ${count(unused.length, 'definition')} that it never uses: ${names}${more}. Without strict mode, that costs tokens on every request.`,
      path: inSource(unused[0]),
      fix: mayRemove ? { label: 'Remove what is unused', edits, certain: true } : undefined,
      refusals: [],
    },
  ];
}

export function deadWeightProblems(tools: readonly Tool[], { dialect }: Document): SourceProblem[] {
  // In code and in YAML, several tools can share one set of definitions, and another may need what this one does not.
  const mayRemove = dialect === 'JSON' || tools.length === 1;
  return tools.filter(isFunctionTool).flatMap((tool) => unusedProblem(tool, mayRemove));
}
