import type { Span } from '../../model/problem';
import { code } from '../../words';
import { doubtful, unknowable, type ReadProblem } from '../tools/read-problem';
import { quote, type Syntax } from './syntax';

/** The id of a problem that the user can get around by printing the JSON Schema and pasting that. */
export const UNKNOWN_SCHEMA = 'unknown-schema';

export const unknownValue = (node: Syntax): ReadProblem =>
  unknowable(
    `${quote(node)} comes from another file or is known only when the code runs, so it was not read. Paste its definition too, or write its value here.`,
    node,
  );

export const codeOnlyRule = (name: string, at: Span): ReadProblem =>
  doubtful(
    'code-only-rule',
    `${code(name)} runs only in your program. JSON Schema cannot express it, so the model is not told this rule. Put the rule in the description.`,
    at,
  );
