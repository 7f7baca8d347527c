import type { CallPart } from '../../model/conversation';
import { readCalls, type ReadCall } from '../read-calls';

/** A call of a history, which no reply interrupts. */
export const readCall = (part: CallPart): ReadCall =>
  readCalls({ id: '', model: '', parts: [part], stop: 'calls', signal: null, signalAt: [] })[0] ?? { part };
