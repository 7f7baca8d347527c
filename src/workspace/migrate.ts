import { isObject, type Json, type JsonObject } from '../core/json/value';

// A saved state may be damaged or a stranger's. What has the wrong shape is passed on as it is, for the schema to refuse.

/** The object with one of its members changed, if that is an object or is left out. */
function withMember(object: JsonObject, key: string, change: (member: JsonObject) => JsonObject): JsonObject {
  const { [key]: member = {} } = object;
  return isObject(member) ? { ...object, [key]: change(member) } : object;
}

/** In version 1, Strict was on unless it had been turned off. */
const switchesFromVersion1 = ({ strict = true, ...rest }: JsonObject): JsonObject => ({ ...rest, strict });

const setupFromVersion1 = (setup: JsonObject): JsonObject => withMember(setup, 'switches', switchesFromVersion1);

const runFromVersion1 = (run: JsonObject): JsonObject =>
  run.setup ? withMember(run, 'setup', setupFromVersion1) : run;

const fromVersion1 = (state: JsonObject): JsonObject =>
  withMember(withMember(state, 'setup', setupFromVersion1), 'run', runFromVersion1);

/** The first takes version 1 to version 2, and so on. */
const MIGRATIONS = [fromVersion1];

export const VERSION = MIGRATIONS.length + 1;

/** Brings a saved state up to the current version. Gives nothing if it is of no version that there has been. */
export function migrate(version: unknown, state: Json): JsonObject | undefined {
  if (typeof version !== 'number' || !Number.isInteger(version) || version < 1 || !isObject(state)) return undefined;
  return MIGRATIONS.slice(version - 1).reduce((older, step) => step(older), state);
}
