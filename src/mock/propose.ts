import { loadFormat } from '../core/formats';
import { asObject } from '../core/json/value';
import type { NamedCall, RequestText } from '../core/loop/steps';
import type { Format } from '../core/model/tool';
import type { Validate } from '../core/schema/validate';
import { parseJson } from '../core/text/parse-json';
import { Script } from './script';

const MAX_PROPOSALS = 30;

/** One call to each of the likeliest tools, for a user who plays the model to start from. */
export async function proposeCalls(id: Format, { path, text }: RequestText, validate: Validate): Promise<NamedCall[]> {
  const conversation = (await loadFormat(id)).request.read(asObject(parseJson(text)), path);
  const script = new Script({ ...conversation, toolChoice: undefined }, 0, validate);
  return script.tools.slice(0, MAX_PROPOSALS).flatMap((tool) => script.callsTo(tool).slice(0, 1));
}
