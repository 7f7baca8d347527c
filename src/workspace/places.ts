import { startsWith, type Path } from '../core/json/path';
import { count } from '../core/words';
import type { PlacedSecret } from './mask';

/** The first that fits is used. A text of several lines is named with its line. */
const PLACES: [prefix: Path, name: string, hasLines?: boolean][] = [
  [['setup', 'tools'], 'the tools', true],
  [['setup', 'handlers'], 'the handlers', true],
  [['setup', 'history'], 'the conversation', true],
  [['setup', 'message'], 'the message'],
  [['decode', 'paste'], 'the paste', true],
  [['decode'], 'a result in Decode'],
  [['run', 'setup'], 'what the run was started with'],
  [['note'], 'the note'],
];

export function placeOf({ path, line }: PlacedSecret): string {
  const step = path[0] === 'run' && path[1] === 'tape' ? path[3] : undefined;
  if (typeof step === 'number') return `step ${step + 1} of the run`;
  const [, name = 'the settings', hasLines] = PLACES.find(([prefix]) => startsWith(path, prefix)) ?? [];
  return hasLines ? `line ${line} of ${name}` : name;
}

const MAX_NAMED = 3;

/** Such as "the API key in line 3 of the handlers". */
export function listSecrets(secrets: readonly PlacedSecret[]): string {
  const all = [...new Set(secrets.map((secret) => `the ${secret.kind} in ${placeOf(secret)}`))];
  const more = all.length > MAX_NAMED ? [count(all.length - MAX_NAMED, 'other')] : [];
  return new Intl.ListFormat('en').format([...all.slice(0, MAX_NAMED), ...more]);
}
