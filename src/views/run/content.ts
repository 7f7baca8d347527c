import type { Path, PathLink } from '../../core/json/path';
import { printJson } from '../../core/json/print';
import type { Json } from '../../core/json/value';
import type { Part } from '../../core/model/conversation';
import type { Problem } from '../../core/model/problem';
import type { LaneContent, Mark } from '../lane';

/** One step as a lane shows it. */
export interface StepContent extends LaneContent {
  remarks: string[];
  problems: Problem[];
  /** The lane holds plain text rather than JSON. */
  isText?: boolean;
}

export const content = (value: Json, rest: Partial<StepContent>): StepContent => ({
  json: printJson(value),
  marks: [],
  changes: [],
  links: [],
  remarks: [],
  problems: [],
  ...rest,
});

export const marked = (tone: Mark['tone'], paths: readonly Path[]): Mark[] => paths.map((path) => ({ path, tone }));

/** Gives the nth call, result or text the same address in every lane. */
export function landmarks(parts: readonly Part[], relocate: (path: Path) => Path = (path) => path): PathLink[] {
  const seen = new Map<string, number>();
  return parts.flatMap((part) => {
    const from = [part.type, seen.get(part.type) ?? 0];
    seen.set(part.type, Number(from[1]) + 1);
    const own = { from, to: relocate(part.at) };
    return part.type === 'call' ? [own, { from: [...from, 'args'], to: relocate(part.argsAt) }] : [own];
  });
}
