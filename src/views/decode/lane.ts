import type { WireFormat, Written } from '../../core/formats/wire-format';
import { printJson } from '../../core/json/print';
import type { Json } from '../../core/json/value';
import { worstFirst, type PlacedProblem, type Problem } from '../../core/model/problem';
import { marksFor, type LaneContent } from '../lane';
import type { DiffLine } from './correction';

export interface DecodeLane extends LaneContent {
  label: string;
  isCorrected?: boolean;
  remarks: string[];
  problems: Problem[];
  /** The model that a request was translated for. */
  model?: string;
  /** How a corrected request differs from the pasted one. */
  diff?: DiffLine[];
}

export type LaneMaker = (to: WireFormat) => Promise<DecodeLane>;

type Traced = Omit<Written, 'body'>;

const MAX_LISTED = 1000;
const MAX_LINKS = 3000;

export const UNCHANGED: Traced = { changes: [], links: [{ from: [], to: [] }] };

export function lane(label: string, value: Json, traced: Traced, found: PlacedProblem[] = []): DecodeLane {
  const changes = traced.changes.slice(0, MAX_LISTED);
  const problems = worstFirst(found)
    .slice(0, MAX_LISTED)
    .map((problem) => ({ ...problem, fix: undefined }));
  return {
    label,
    json: printJson(value),
    changes,
    marks: marksFor(changes, problems),
    links: traced.links.slice(0, MAX_LINKS),
    problems,
    remarks: [],
  };
}

export const translatedLane = (value: Json, traced: Traced, found?: PlacedProblem[]): DecodeLane => ({
  ...lane('Translated', value, traced, found),
  remarks: traced.changes.length > 0 ? [] : ['Nothing was lost or changed.'],
});
