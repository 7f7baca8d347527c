import { asObject, asText, type JsonObject } from '../../json/value';

// The calls of built-in tools that the client runs, and so must answer.

const NOT_RUN = 'The client did not run this call.';

/** For each type of call, the fields of an answer that does not claim that anything was done. */
const ANSWER_FIELDS = new Map<string, JsonObject>([
  ['apply_patch_call', { status: 'failed', output: NOT_RUN }],
  ['local_shell_call', { output: NOT_RUN }],
  ['shell_call', { output: [{ stdout: '', stderr: NOT_RUN, outcome: { type: 'exit', exit_code: 1 } }] }],
  ['computer_call', { output: { type: 'computer_screenshot', image_url: 'data:image/png;base64,YOUR_SCREENSHOT' } }],
]);

/** The same for the calls whose `execution` says who runs them. */
const CLIENT_ANSWER_FIELDS = new Map<string, JsonObject>([
  ['tool_search_call', { type: 'tool_search_output', execution: 'client', tools: [] }],
  ['video_read_call', { execution: 'client', status: 'completed', output: NOT_RUN }],
  ['video_metadata_call', { execution: 'client', output: NOT_RUN }],
]);

/** A program that made a call needs to be named in its output. */
export const echoedFields = ({ caller }: JsonObject): JsonObject | undefined =>
  asObject(caller).type === 'program' ? { caller } : undefined;

/** The item that answers this one, if it waits for the client. */
export function answerTo(item: JsonObject): JsonObject | undefined {
  const type = asText(item.type);
  if (type === 'mcp_approval_request')
    return { type: 'mcp_approval_response', approval_request_id: item.id, approve: false };
  const isHosted = asText(asObject(item.environment).type).startsWith('container');
  const fields = (item.execution === 'client' ? CLIENT_ANSWER_FIELDS : ANSWER_FIELDS).get(type);
  if (!fields || isHosted) return undefined;
  return { type: `${type}_output`, call_id: item.call_id, ...fields, ...echoedFields(item) };
}

/** The id by which an answer names its call. */
export const answeredId = (item: JsonObject): string =>
  /_output$|_response$/.test(asText(item.type)) ? asText(item.call_id ?? item.approval_request_id ?? item.id) : '';
