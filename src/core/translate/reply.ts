import { withLegalIds } from '../formats/common/ids';
import { withLosses } from '../formats/common/losses';
import { Trace } from '../formats/common/trace';
import type { WireFormat, Written } from '../formats/wire-format';
import type { Change } from '../model/problem';
import type { Reply, Stop } from '../model/reply';

/** The ways of stopping that every format can say. */
const PORTABLE_STOPS: readonly Stop[] = ['calls', 'done', 'missing', 'cut-off', 'refused', 'filtered'];

/** A reply that is not whole must not pass for one that is, so any other way of stopping becomes a cut. */
function portableStop({ stop, parts }: Reply): Stop {
  if (!PORTABLE_STOPS.includes(stop)) return 'cut-off';
  if (stop !== 'done' && stop !== 'missing') return stop;
  return parts.some(({ type }) => type === 'call') ? 'calls' : 'done';
}

/** Writes one format's reply as another's, with everything that was lost or changed. */
export function translateReply(from: WireFormat, reply: Reply, to: WireFormat): Written {
  const trace = new Trace(to.id);
  const parts = reply.parts.filter((part) => part.type !== 'reasoning' || part.signedBy === to.vendor.name);
  const [turn] = withLegalIds(trace, [{ role: 'assistant', parts, at: [] }], (id) => /^[\w-]{1,40}$/.test(id));
  const written = to.reply.write({
    id: reply.id.replace(/^[a-z]+[-_]/, '') || '0',
    model: from.vendor === to.vendor && reply.model ? reply.model : to.defaultModel,
    parts: turn?.parts ?? [],
    stop: portableStop(reply),
    usage: reply.usage,
  });
  for (const link of written.links) trace.link(link.from, link.to);
  const { changes, links } = withLosses(to, reply, {
    ...written,
    changes: [...trace.finish({}).changes, ...written.changes],
  });
  const message = `${to.name} has no such reason for stopping, so the reply is marked as cut off.`;
  const lostStop: Change[] = PORTABLE_STOPS.includes(reply.stop)
    ? []
    : [{ kind: 'lost', path: reply.signalAt, message }];
  return { body: written.body, links, changes: [...changes, ...lostStop] };
}
