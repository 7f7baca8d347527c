import { writeRequest } from '../formats/common/write-request';
import { modelFacts } from '../formats/models';
import type { WireFormat, WrittenRequest } from '../formats/wire-format';
import type { Conversation } from '../model/conversation';
import type { Change } from '../model/problem';
import { code } from '../words';

export interface Translation {
  /** Absent for a conversation that came from no wire format. */
  from?: WireFormat;
  to: WireFormat;
  /** By default, the conversation's own model where the format serves it. */
  model?: string;
}

function defaultModelFor(conversation: Conversation, { from, to }: Translation): string {
  const { model = '' } = conversation;
  const isServed = from?.vendor === to.vendor || to.vendor.ownsModel(model);
  return model && isServed && to.request.suitsModel?.(conversation) !== false ? model : to.defaultModel;
}

/** Writes a conversation in a format, for a model, with everything that was lost, added or changed. */
export function translateRequest(conversation: Conversation, translation: Translation): WrittenRequest {
  const { to } = translation;
  const model = translation.model || defaultModelFor(conversation, translation);
  const { toolChoice, origins } = conversation;
  const isForced = toolChoice?.mode === 'required' || toolChoice?.mode === 'tool';
  const mustChoose = isForced && modelFacts(to.vendor.models, model).forcedChoice !== undefined;
  const written = writeRequest(to, { ...conversation, model, toolChoice: mustChoose ? { mode: 'auto' } : toolChoice });

  const modelAt = written.body.model === undefined ? [] : ['model'];
  const changes: Change[] = [];
  if (model !== conversation.model) {
    const advice = translation.model ? '' : ` You can choose another model from ${to.vendor.name}.`;
    changes.push({ kind: 'changed', path: modelAt, message: `The model is now ${code(model)}.${advice}` });
  }
  if (mustChoose) {
    const message = `${code(model)} does not take a forced tool, so the model now chooses.`;
    changes.push({ kind: 'changed', path: to.request.places.toolChoice, message });
  }
  const links = origins?.model && modelAt.length > 0 ? [{ from: origins.model, to: modelAt }] : [];
  return { ...written, changes: [...changes, ...written.changes], links: [...links, ...written.links] };
}
