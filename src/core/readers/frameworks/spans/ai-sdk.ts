import type { Turn } from '../../../model/conversation';
import { aiSdk } from '../ai-sdk';
import { readCall, readModelMessage } from '../ai-sdk/parts';
import { asWritten, usage } from '../common/parts';
import type { Reader } from '../reader';
import { hasAttribute } from './span';
import { readTrace, type Convention } from './trace';

const SIGNS = ['ai.operationId', 'ai.prompt.messages', 'ai.toolCall.id'];

const convention: Convention = {
  readModelSpan(span) {
    const sent = span.get('ai.prompt.messages').parsed;
    const asked = span.get('ai.prompt').parsed;
    if (!sent.exists && !asked.exists) return undefined;
    const prompt = asked.get('messages', 'prompt');
    const opening: Turn[] = prompt.text ? [{ role: 'user', parts: asWritten(prompt), at: prompt.at }] : [];
    const messages = sent.or(prompt).items.map((message) => ({ ...readModelMessage(message), at: message.at }));
    const text = span.get('ai.response.text');
    const calls = span.get('ai.response.toolCalls').parsed;
    const parts = [...asWritten(text), ...calls.items.map((each) => readCall(each))];
    return {
      input: [...opening, ...messages],
      output: parts.length > 0 ? [{ role: 'assistant', parts, at: calls.or(text).at }] : [],
      tools: span.get('ai.prompt.tools').parsed.items.map((tool) => tool.parsed),
      model: span.get('ai.model.id'),
      usage: usage(
        span.get('ai.usage.inputTokens', 'ai.usage.promptTokens'),
        span.get('ai.usage.outputTokens', 'ai.usage.completionTokens'),
        span.get('ai.usage.cachedInputTokens'),
      ),
      isSummary: !sent.exists,
    };
  },
  readToolSpan(span) {
    const name = span.get('ai.toolCall.name').text;
    if (!name) return undefined;
    const output = span.get('ai.toolCall.result', 'ai.toolCall.output').parsed;
    return {
      id: span.get('ai.toolCall.id').text,
      name,
      args: span.get('ai.toolCall.args', 'ai.toolCall.input'),
      output,
    };
  },
};

export const aiSdkSpans: Reader = {
  source: 'Vercel AI SDK telemetry',
  printRequest: aiSdk.printRequest,
  owns: (value) => hasAttribute(value, SIGNS),
  read: (records, history) => readTrace(convention, records, history),
};
