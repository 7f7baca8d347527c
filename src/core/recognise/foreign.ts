import { hasAny } from '../formats/common/reading';
import { asObjects, asText, isObject, type JsonObject } from '../json/value';

/** APIs that Toolwire does not read. Several look enough like ours to be misread, so they are looked for first. */
const FOREIGN: [name: string, isOwn: (value: JsonObject, url: string) => boolean][] = [
  [
    "Google's Interactions API",
    (value, url) =>
      value.object === 'interaction' ||
      hasAny(value, ['previous_interaction_id']) ||
      /^(?:interaction|step)\./.test(asText(value.event_type ?? value.type)) ||
      asObjects(value.input).some(({ type }) => type === 'function_result') ||
      (hasAny(value, ['input']) &&
        (/\/interactions(?:\?|$)/.test(url) || hasAny(value, ['system_instruction', 'generation_config']))),
  ],
  ['`codex exec --json`', ({ type }) => /^(?:thread|turn|item)\.(?:started|updated|completed)$/.test(asText(type))],
  [
    'Cohere',
    (value, url) =>
      hasAny(value, ['tool_plan', 'chat_history']) ||
      (isObject(value.message) && /^(?:TOOL_CALL|COMPLETE|MAX_TOKENS)$/.test(asText(value.finish_reason))) ||
      (/^(?:message|content|tool-call|tool-plan)-(?:start|delta|end)$/.test(asText(value.type)) &&
        hasAny(value, ['delta', 'index'])) ||
      (hasAny(value, ['messages']) && /cohere\.\w+\/v\d\/chat$/.test(url)),
  ],
];

export const foreignApi = (value: JsonObject, url = ''): string | undefined =>
  FOREIGN.find(([, isOwn]) => isOwn(value, url))?.[0];
