import { checkRequest } from '../core/check/request';
import { loadFormat } from '../core/formats';
import type { WireFormat } from '../core/formats/wire-format';
import { compactJson } from '../core/json/print';
import { isObject, type JsonObject } from '../core/json/value';
import type { MockMove, RequestText } from '../core/loop/steps';
import { allParts, type CallPart, type Conversation, type Part, type ReasoningPart } from '../core/model/conversation';
import { isError, type ProviderError } from '../core/model/problem';
import type { Format } from '../core/model/tool';
import type { Validate } from '../core/schema/validate';
import { parseJson } from '../core/text/parse-json';
import { fingerprint } from '../core/words';
import { Playback } from '../views/playback';
import { withPlaceholderNulls } from './placeholders';
import { scenarioById, type Move, type Scenario } from './scenarios';
import { Script } from './script';

export interface MockRequest extends RequestText {
  format: Format;
  scenario: string;
  /** How many times this request has been sent before. */
  attempt: number;
  move?: MockMove;
}

/** A whole body, or the frames of a stream. */
export interface MockResponse {
  status: number;
  body: string | Uint8Array[];
}

const CHARACTERS_PER_TOKEN = 4;
const REASONING = 'I need a tool to answer this.';

const signature = (reasoning: string): string => `mock${fingerprint(reasoning)}${fingerprint(`${reasoning}.`)}`;

/** Some formats sign a turn's first call and not its reasoning. Their SDKs decode the signature, so it is base64. */
const callSignature = (reasoning: string): string => btoa(signature(reasoning));

const refuse = ({ vendor }: WireFormat, error: ProviderError): MockResponse => ({
  status: error.status ?? 400,
  body: compactJson(vendor.writeError(error)),
});

/** A real API holds the model to the tool choice and the parallel switch, whatever it had in mind. */
function obeying(move: Move, script: Script, { toolChoice, parallel }: Conversation): Move {
  const [tool] = script.tools;
  if (toolChoice?.mode === 'none') return move.calls ? script.answer() : move;
  const isForced = toolChoice?.mode === 'required' || toolChoice?.mode === 'tool';
  const forced: Move = isForced && tool && move.stop === 'done' ? { calls: script.callsTo(tool), stop: 'calls' } : move;
  return parallel === false || toolChoice?.mode === 'tool' ? { ...forced, calls: forced.calls?.slice(0, 1) } : forced;
}

function givenMove({ calls, chosen }: MockMove, script: Script): Move {
  if (calls.length === 0) return script.answer();
  const { tools } = script.conversation;
  return { calls: chosen ? calls.map((call) => withPlaceholderNulls(call, tools)) : calls, stop: 'calls' };
}

/** How many events there are up to the middle of the first call's arguments. */
function eventsUntilMidCall(format: WireFormat, events: JsonObject[]): number {
  const playback = new Playback(format, events);
  const index = events.findIndex((_, at) => playback.frameAt(at + 1).parts.some(({ tail }) => tail.startsWith('{')));
  return index < 0 ? events.length >> 1 : index + 1;
}

function play(
  format: WireFormat,
  scenario: Scenario,
  conversation: Conversation,
  request: MockRequest,
  validate: Validate,
): MockResponse {
  const script = new Script(conversation, request.attempt, validate);
  const move = request.move ? givenMove(request.move, script) : obeying(scenario.play(script), script, conversation);
  if (move.status)
    return refuse(format, {
      status: move.status,
      code: 'rate_limit_exceeded',
      message: 'Rate limit reached for requests. Please try again in 1s.',
    });
  // A saved run refers to these ids, so they must not change when a secret is masked or the script picks other values.
  const lastCall = allParts(conversation.turns).findLast((part) => part.type === 'call');
  const id = fingerprint(`${format.id} ${conversation.turns.length} ${lastCall?.id ?? ''}`);
  const calls = (move.calls ?? []).map((call, index): CallPart => ({
    type: 'call',
    style: 'function',
    id: `${format.callIdPrefix}${id}${index}`,
    ...call,
    ...(index === 0 && { signature: callSignature(REASONING), signedBy: format.vendor.name }),
    argsAt: [],
    at: [],
  }));
  const parts: Part[] =
    scenario.needs?.reasoning && calls.length > 0
      ? [{ type: 'reasoning', text: REASONING, signature: signature(REASONING), at: [] }]
      : (move.parts ?? []);
  const output = [
    ...parts.map((part) => ('text' in part ? part.text : '')),
    ...calls.map(({ argsText }) => argsText),
  ].join('').length;
  const usage = {
    input: Math.ceil(request.text.length / CHARACTERS_PER_TOKEN),
    output: Math.ceil(output / CHARACTERS_PER_TOKEN),
  };
  const { body } = format.reply.write({
    id,
    model: conversation.model ?? '',
    parts: [...parts, ...calls],
    stop: move.stop,
    usage,
  });
  if (!conversation.stream) return { status: 200, body: compactJson(body) };
  const events = format.stream.write(body);
  const frames = format.stream.framing.write(events);
  return { status: 200, body: move.drops ? frames.slice(0, eventsUntilMidCall(format, events)) : frames };
}

/** Reads the request, refuses it if the provider would, and otherwise plays the scenario's next move. */
export async function respond(request: MockRequest, validate: Validate): Promise<MockResponse> {
  const format = await loadFormat(request.format);
  const scenario = scenarioById(request.scenario);
  const body = parseJson(request.text);
  if (!isObject(body)) return refuse(format, { message: 'The body of the request is not a JSON object.' });
  const conversation = format.request.read(body, request.path);
  const isGenuine =
    scenario.needs?.reasoning &&
    ((part: ReasoningPart): boolean => [signature, callSignature].some((sign) => sign(part.text) === part.signature));
  // The mock reasons only before its calls.
  const hadReasoning = scenario.needs?.reasoning && ((part: Part): boolean => part.type === 'call');
  const problem = (await checkRequest(format, body, { url: request.path, isGenuine, hadReasoning, validate })).find(
    isError,
  );
  if (problem) return refuse(format, problem.refusal ?? { message: problem.message });
  if (conversation.turns.length === 0)
    return refuse(format, {
      message: `${format.request.places.history}: at least one message is required`,
      param: format.request.places.history,
    });
  return play(format, scenario, conversation, request, validate);
}
