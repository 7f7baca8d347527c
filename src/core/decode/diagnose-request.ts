import { checkRequest, type CheckOptions } from '../check/request';
import { checkAsWritten, sourceProblems, writeAndCheck } from '../check/tools';
import { DEFAULT_FORMATS, formatName } from '../formats';
import { hasNullSchema, readTools } from '../formats/common/read-tool';
import { PathSet } from '../json/path';
import type { PlacedProblem, Problem } from '../model/problem';
import type { Placement, RequestPiece, ToolsPiece } from '../recognise/piece';
import { validatorForExamples } from '../schema/load-validator';
import { isDamage } from '../text/cursor';
import { code } from '../words';

/** A gap in the paste is no problem of the request. */
const outsideDamage = (problems: PlacedProblem[], { textProblems }: Placement): PlacedProblem[] => {
  const damage = new PathSet(textProblems.filter(isDamage).map(({ path }) => path));
  // A field can seem to be missing because its neighbour was collapsed.
  return problems.filter(({ path }) => !damage.overlaps(path.length > 2 ? path.slice(0, -1) : path));
};

export const checkOptions = ({ http, textProblems, fragment }: RequestPiece): CheckOptions => ({
  partial: fragment === true || textProblems.some(isDamage),
  url: http.url,
  headers: http.headers,
});

export async function diagnoseRequest(piece: RequestPiece, options: CheckOptions): Promise<PlacedProblem[]> {
  const { format, body } = piece;
  const validate = await validatorForExamples(readTools(body, [], format.id));
  const problems = outsideDamage(await checkRequest(format, body, { ...options, validate }), piece);
  if (!piece.assumed) return problems;
  const message = `The paste does not show which API it is for, so it was read as ${format.name}. If it is for another API, choose that format.`;
  return [...problems, { id: 'format-assumed', severity: 'info', path: [], message }];
}

const nullSchemas = ({ value, tools }: ToolsPiece): PlacedProblem[] =>
  tools
    .filter((tool) => hasNullSchema(value, tool))
    .map(({ name, at }) => ({
      id: 'schema-null',
      severity: 'warning',
      path: at,
      message: `The schema of ${code(name)} is \`null\`. A tool with no arguments needs \`{"type": "object"}\`.`,
    }));

/** Tools in one format's shape are checked by its rules. Others are an error only if every format would refuse them. */
export async function diagnoseTools(piece: ToolsPiece): Promise<Problem[]> {
  const { tools, formats } = piece;
  const validate = await validatorForExamples(tools);
  const [only] = formats;
  const asWritten =
    only && formats.length === 1 ? await checkAsWritten(only, piece.value, { turns: [], tools }, validate) : undefined;
  if (asWritten) {
    const problems = sourceProblems([asWritten]).map(({ refusals, path = [], ...problem }) => ({
      ...problem,
      ...refusals[0],
      path,
      fix: undefined,
    }));
    return outsideDamage(problems, piece);
  }
  const inSource = sourceProblems(
    await Promise.all(DEFAULT_FORMATS.map((format) => writeAndCheck(format, { turns: [], tools }, validate))),
  );
  const problems = inSource.map(({ refusals, path = [], ...problem }): PlacedProblem => {
    const isUnanimous = refusals.length === DEFAULT_FORMATS.length;
    const names = refusals.map(({ format }) => formatName(format)).join(' and ');
    const severity = isUnanimous || problem.severity !== 'error' ? problem.severity : 'warning';
    return {
      ...problem,
      ...refusals[0],
      path,
      severity,
      fix: undefined,
      message: isUnanimous ? problem.message : `On ${names}: ${problem.message}`,
    };
  });
  return outsideDamage([...problems, ...nullSchemas(piece)], piece);
}
