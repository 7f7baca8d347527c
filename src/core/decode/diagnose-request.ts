import { judge } from '../define/judge';
import { sourceProblems } from '../define/source-problems';
import { formatById, FORMATS } from '../formats';
import { checkRequest, type CheckOptions } from '../formats/common/check-request';
import { readTools } from '../formats/common/read-tool';
import { asObject } from '../model/json';
import { PathSet } from '../model/path';
import type { Finding, Problem } from '../model/problem';
import { validatorForExamples } from '../schema/load-validator';
import { isDamage } from '../text/cursor';
import { isBoundElsewhere } from './choose-format';
import type { Placement, RequestPiece, ToolsPiece } from './piece';

/** A gap in the paste is no fault of the request. */
const outsideDamage = (findings: Finding[], { flaws }: Placement): Finding[] => {
  const damage = new PathSet(flaws.filter(isDamage).map(({ path }) => path));
  // A field can seem to be missing because its neighbour was collapsed.
  return findings.filter(({ path }) => !damage.overlaps(path.length > 2 ? path.slice(0, -1) : path));
};

export const checkOptions = ({ format, body, http, flaws, fragment }: RequestPiece): CheckOptions => ({
  elsewhere: isBoundElsewhere(format, body, http),
  partial: fragment === true || flaws.some(isDamage),
  url: http.url,
  headers: http.headers,
});

export async function diagnoseRequest(piece: RequestPiece): Promise<Finding[]> {
  const { format, body } = piece;
  const validate = await validatorForExamples(readTools(body, [], format.id));
  const findings = outsideDamage(checkRequest(format, body, { ...checkOptions(piece), validate }), piece);
  if (!piece.assumed) return findings;
  const message = `Nothing here settles the format, so it was read as ${format.name}. If it goes to another API, choose that.`;
  return [...findings, { id: 'format-assumed', severity: 'info', path: [], message }];
}

/** Tools in one format's shape are judged by its rules. Others are an error only if every format would refuse them. */
export async function diagnoseTools(piece: ToolsPiece): Promise<Problem[]> {
  const { value, tools, formats } = piece;
  const validate = await validatorForExamples(tools);
  const [only] = formats;
  const isList = Array.isArray(value);
  if (only && formats.length === 1 && tools.every(({ at }) => at.length === (isList ? 1 : at[0] === 'tools' ? 2 : 0))) {
    const isWrapped = !isList && tools[0]?.at.length === 2;
    const depth = isWrapped ? 0 : isList ? 1 : 2;
    const body = isWrapped ? asObject(value) : { tools: isList ? value : [value] };
    return outsideDamage(
      checkRequest(formatById[only], body, { validate }).map((finding) => ({
        ...finding,
        path: finding.path.slice(depth),
        fix: undefined,
      })),
      piece,
    );
  }
  const problems = sourceProblems(FORMATS.map((format) => judge(format, { turns: [], tools }, validate)));
  const findings = problems.map(({ objections, path = [], ...problem }): Finding => {
    const isUnanimous = objections.length === FORMATS.length;
    const names = objections.map(({ format }) => formatById[format].name).join(' and ');
    const severity = isUnanimous || problem.severity !== 'error' ? problem.severity : 'warning';
    return {
      ...problem,
      ...objections[0],
      path,
      severity,
      fix: undefined,
      message: isUnanimous ? problem.message : `On ${names}: ${problem.message}`,
    };
  });
  return outsideDamage(findings, piece);
}
