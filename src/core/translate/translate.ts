import { checkRequest, type CheckOptions } from '../check/request';
import { withLegalIds } from '../formats/common/pairing';
import { Trace } from '../formats/common/trace';
import type { WireFormat, Written } from '../formats/wire-format';
import { applyEdits } from '../json/edit';
import { pathKey, PathSet, type Path } from '../json/path';
import { asObject, type JsonObject } from '../json/value';
import type { Change, Fix, PlacedProblem } from '../model/problem';
import type { Reply } from '../model/reply';

const MAX_FIX_PASSES = 3;

const lost = (path: Path, message: string): Change => ({ kind: 'lost', path, message });

const modelFor = (model: string | undefined, from: WireFormat, to: WireFormat): string =>
  model && from.vendor === to.vendor ? model : to.defaultModel;

/** Reads a request as one format and writes it as another, with everything lost, added or changed. */
export function translateRequest(from: WireFormat, body: JsonObject, to: WireFormat): Written {
  const conversation = from.readRequest(body);
  const model = modelFor(conversation.model, from, to);
  // How hard to reason is spelt differently for each model, so it is reported as lost rather than guessed.
  const written = to.writeRequest({ ...conversation, model, reasoning: false });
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
  const written = to.writeReply({
    ...reply,
    id: reply.id.replace(/^[a-z]+[-_]/, '') || '0',
    model: modelFor(reply.model, from, to),
    parts: turn?.parts ?? [],
    stop,
  });
  for (const { from: source, to: target } of written.links) trace.link(source, target);
  return { ...written, changes: [...trace.finish(written.body).changes, ...written.changes] };
}

export const fixKey = ({ id, path }: Pick<PlacedProblem, 'id' | 'path'>): string => `${id} ${pathKey(path)}`;

/** Fixes that touch the same place cannot be made together. Inserting before a place leaves it alone. */
function compatible(fixes: readonly Fix[]): Fix[] {
  const touched = new PathSet();
  return [...new Set(fixes)].filter((fix) => {
    const paths = fix.edits.filter(({ op }) => op !== 'insert').map(({ path }) => path);
    if (paths.some((path) => touched.overlaps(path))) return false;
    for (const path of paths) touched.add(path);
    return true;
  });
}

/** The request with every certain fix made, and those others that the user has accepted by their `fixKey`. */
export function correctRequest(
  format: WireFormat,
  original: JsonObject,
  options: CheckOptions,
  accepted: readonly string[] = [],
): { body: JsonObject; applied: string[]; remaining: PlacedProblem[] } {
  let body = original;
  const applied: string[] = [];
  for (let pass = 0; ; pass++) {
    const remaining = checkRequest(format, body, options);
    const fixes = compatible(
      remaining.flatMap((problem) =>
        problem.fix && (problem.fix.certain || (pass === 0 && accepted.includes(fixKey(problem)))) ? [problem.fix] : [],
      ),
    );
    if (fixes.length === 0 || pass === MAX_FIX_PASSES) return { body, applied, remaining };
    body = asObject(
      applyEdits(
        body,
        fixes.flatMap(({ edits }) => edits),
      ),
    );
    for (const { label } of fixes) applied.push(label);
  }
}
