import { hasAny } from '../formats/common/reading';
import { asObjects, asText, isObject, type JsonObject } from '../json/value';

const hasBedrockBlock = (message: JsonObject): boolean =>
  asObjects(message.content).some((block) => hasAny(block, 'toolUse toolResult'));

/** APIs that Toolwire does not read. Several look enough like ours to be misread, so they are looked for first. */
const FOREIGN: [name: string, isOwn: (value: JsonObject, url: string) => boolean][] = [
  [
    'Gemini',
    (value) =>
      (hasAny(value, 'usageMetadata promptFeedback functionCall functionResponse') &&
        !hasAny(value, 'choices tool_calls')) ||
      asObjects(value.candidates).some((candidate) => hasAny(candidate, 'content finishReason')) ||
      asObjects(value.contents).some((content) => hasAny(content, 'parts')) ||
      (Array.isArray(value.parts) && value.role === 'model') ||
      /^(?:interaction|step)\./.test(asText(value.event_type ?? value.type)),
  ],
  [
    'Bedrock Converse',
    (value) =>
      (hasAny(value, 'stopReason') && hasAny(value, 'output')) ||
      hasAny(
        value,
        'toolConfig inferenceConfig toolSpec toolUse messageStart contentBlockStart contentBlockDelta messageStop',
      ) ||
      (hasAny(value, 'modelId') && hasAny(value, 'messages')) ||
      hasBedrockBlock(value) ||
      asObjects(value.messages).some(hasBedrockBlock),
  ],
  ['`codex exec --json`', ({ type }) => /^(?:thread|turn|item)\.(?:started|updated|completed)$/.test(asText(type))],
  [
    'Cohere',
    (value, url) =>
      hasAny(value, 'tool_plan chat_history') ||
      (isObject(value.message) && /^(?:TOOL_CALL|COMPLETE|MAX_TOKENS)$/.test(asText(value.finish_reason))) ||
      (/^(?:message|content|tool-call|tool-plan)-(?:start|delta|end)$/.test(asText(value.type)) &&
        hasAny(value, 'delta index')) ||
      (hasAny(value, 'messages') && /cohere\.\w+\/v\d\/chat$/.test(url)),
  ],
];

export const foreignApi = (value: JsonObject, url = ''): string | undefined =>
  FOREIGN.find(([, isOwn]) => isOwn(value, url))?.[0];
