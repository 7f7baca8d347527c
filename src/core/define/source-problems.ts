import type { WireFormat, Written } from '../formats/wire-format';
import type { Edit } from '../model/edit';
import { pathKey, PathMap, reversed, type Path } from '../model/path';
import { worstFirst, type Finding, type Fix, type Problem, type ProviderError } from '../model/problem';
import type { Format } from '../model/tool';

export interface Judged extends Written {
  format: WireFormat;
  findings: Finding[];
}

/** A fault in the source, once, with every format that objects to it. */
export interface SourceProblem extends Problem {
  objections: { format: Format; refusal?: ProviderError; source?: string }[];
}

function fixInSource(fix: Fix | undefined, back: PathMap): Fix | undefined {
  const edits = fix?.edits.map((edit) => ({ ...edit, path: back.follow(edit.path) }));
  return fix && edits?.every((edit): edit is Edit & { path: Path } => edit.path !== undefined)
    ? { ...fix, edits }
    : undefined;
}

/** Carries each lane's findings back to the source, where they have a place there. */
export function sourceProblems(lanes: readonly Judged[]): SourceProblem[] {
  const merged = new Map<string, SourceProblem>();
  for (const { format, findings, links } of lanes.filter((lane) => lane.findings.length > 0)) {
    const back = new PathMap(reversed(links));
    for (const { refusal, source, ...finding } of findings) {
      const path = back.follow(finding.path);
      const key = `${finding.severity} ${pathKey(path ?? [])} ${finding.message}`;
      const problem = merged.get(key) ?? { ...finding, path, fix: fixInSource(finding.fix, back), objections: [] };
      problem.objections.push({ format: format.id, refusal, source });
      merged.set(key, problem);
    }
  }
  return worstFirst([...merged.values()]);
}
