import { writeRequest } from '../formats/common/write-request';
import type { WireFormat, WrittenRequest } from '../formats/wire-format';
import type { Edit } from '../json/edit';
import { pathKey, PathMap, reversed, type Path } from '../json/path';
import type { Conversation } from '../model/conversation';
import { worstFirst, type Fix, type PlacedProblem, type Problem, type ProviderError } from '../model/problem';
import type { Format } from '../model/tool';
import type { Validate } from '../schema/validate';
import { checkRequest } from './request';

export interface CheckedRequest extends WrittenRequest {
  format: WireFormat;
  problems: PlacedProblem[];
}

/** Writes a conversation in a format, and checks what was written. */
export async function writeAndCheck(
  format: WireFormat,
  conversation: Conversation,
  validate?: Validate,
): Promise<CheckedRequest> {
  const written = writeRequest(format, conversation);
  return { ...written, format, problems: await checkRequest(format, written.body, { url: written.path, validate }) };
}

/** A problem in the source, once, with every format that objects to it. */
export interface SourceProblem extends Problem {
  refusals: { format: Format; refusal?: ProviderError; source?: string }[];
}

function fixInSource(fix: Fix | undefined, back: PathMap): Fix | undefined {
  const edits = fix?.edits.map((edit) => ({ ...edit, path: back.follow(edit.path) }));
  return fix && edits?.every((edit): edit is Edit & { path: Path } => edit.path !== undefined)
    ? { ...fix, edits }
    : undefined;
}

/** Carries each lane's findings back to the source, where they have a place there. */
export function sourceProblems(lanes: readonly CheckedRequest[]): SourceProblem[] {
  const merged = new Map<string, SourceProblem>();
  for (const { format, problems, links } of lanes.filter((lane) => lane.problems.length > 0)) {
    const back = new PathMap(reversed(links));
    for (const { refusal, source, ...found } of problems) {
      const path = back.follow(found.path);
      const key = `${found.severity} ${pathKey(path ?? [])} ${found.message}`;
      const problem = merged.get(key) ?? { ...found, path, fix: fixInSource(found.fix, back), refusals: [] };
      problem.refusals.push({ format: format.id, refusal, source });
      merged.set(key, problem);
    }
  }
  return worstFirst([...merged.values()]);
}
