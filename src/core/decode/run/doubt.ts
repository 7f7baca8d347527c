import type { Piece } from '../../recognise/piece';
import type { ItemProblem } from '../items';

function doubtAbout({ id }: ItemProblem, piece: Piece | undefined): string | undefined {
  if (piece?.kind !== 'history') return undefined;
  if (piece.isInexact) return 'This print can leave out messages, and shows no quotes or cuts';
  return piece.startsLate && id === 'run/result-orphaned' ? 'The paste starts partway through' : undefined;
}

/** An error that the way of printing or pasting could have caused is only a warning. */
export function withDoubt(problem: ItemProblem, piece: Piece | undefined): ItemProblem {
  const doubt = problem.severity === 'error' && doubtAbout(problem, piece);
  if (!doubt) return problem;
  return { ...problem, severity: 'warning', message: `${problem.message} ${doubt}, so the real history may be fine.` };
}
