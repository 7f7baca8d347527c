import type { Sent } from './sent';
import { isResult, unitsOf, type Unit } from './units';

/** What one item of the paste says of a conversation. */
export interface Telling {
  item: number;
  sent: Sent;
  /** Everything after the system prompt. */
  units: Unit[];
  /** For each unit, the index of its turn in `sent`. */
  turnOf: number[];
  /** It goes on from where the conversation stands, and does not repeat it. */
  isSequel: boolean;
}

export const isReply = ({ units }: Pick<Telling, 'units'>): boolean =>
  units.length > 0 && units.every(({ turn }) => turn.role === 'assistant');

export function tell(item: number, sent: Sent, isFragment = false): Telling {
  const units: Unit[] = [];
  const turnOf: number[] = [];
  sent.conversation.turns.forEach((turn, index) => {
    if (turn.role === 'system' && units.length === 0) return;
    for (const unit of unitsOf(turn)) {
      units.push(unit);
      turnOf.push(index);
    }
  });
  const isSequel =
    isFragment || sent.conversation.continues !== undefined || isReply({ units }) || units.every(isResult);
  return { item, sent, units, turnOf, isSequel };
}
