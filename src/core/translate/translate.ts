import { writeRequest } from '../formats/common/history';
import { withLegalIds } from '../formats/common/ids';
import { Trace } from '../formats/common/trace';
import type { WireFormat, Written, WrittenRequest } from '../formats/wire-format';
import type { Path } from '../json/path';
import type { Conversation } from '../model/conversation';
import type { Change } from '../model/problem';
import type { Reply } from '../model/reply';

const lost = (path: Path, message: string): Change => ({ kind: 'lost', path, message });

const modelFor = (model: string | undefined, from: WireFormat | undefined, to: WireFormat): string =>
  model && from?.vendor === to.vendor ? model : to.defaultModel;

/** Reads a request as one format and writes it as another, with everything lost, added or changed. */
export function translateRequest(
  conversation: Conversation,
  { from, to, model = modelFor(conversation.model, from, to) }: { from?: WireFormat; to: WireFormat; model?: string },
): WrittenRequest {
  // How hard to reason is spelt differently for each model, so it is reported as lost rather than guessed.
  const written = writeRequest(to, { ...conversation, model, reasoning: false });
  const unread = (conversation.unread ?? []).map((path) => lost(path, 'Not carried over:'));
  const renamed: Change[] =
    model === conversation.model
      ? []
      : [{ kind: 'changed', path: ['model'], message: `The model is a stand-in: pick one of ${to.vendor.name}'s.` }];
  return { ...written, changes: [...renamed, ...written.changes, ...unread] };
}

export function translateReply(from: WireFormat, reply: Reply, to: WireFormat): Written {
  const trace = new Trace();
  for (const part of reply.parts) if (part.type === 'reasoning') trace.lose(part);
  for (const at of reply.alternatives ?? []) trace.lost(at, 'Only the first choice is translated.');
  const parts = reply.parts.filter((part) => part.type !== 'reasoning');
  const [turn] = withLegalIds(trace, [{ role: 'assistant', parts, at: [] }], (id) => /^[\w-]{1,40}$/.test(id));
  const hasCalls = parts.some((part) => part.type === 'call');
  // Other ways of stopping have no spelling in some format. A reply that is not whole must not pass for one that is.
  const isPortable = ['calls', 'done', 'missing', 'cut-off', 'refused', 'filtered'].includes(reply.stop);
  const stop = !isPortable
    ? 'cut-off'
    : reply.stop === 'done' || reply.stop === 'missing'
      ? hasCalls
        ? 'calls'
        : 'done'
      : reply.stop;
  if (!isPortable)
    trace.lost(reply.signalAt, 'This way of stopping has no counterpart here, so the reply is marked as cut off.');
  const written = to.reply.write({
    ...reply,
    id: reply.id.replace(/^[a-z]+[-_]/, '') || '0',
    model: modelFor(reply.model, from, to),
    parts: turn?.parts ?? [],
    stop,
  });
  for (const { from: source, to: target } of written.links) trace.link(source, target);
  return { ...written, changes: [...trace.finish(written.body).changes, ...written.changes] };
}
