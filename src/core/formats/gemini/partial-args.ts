import { asText, getOwn, isObject, setOwn, type Json, type JsonObject } from '../../json/value';
import { field } from './keys';

// Vertex can stream a call's arguments as values at JSON paths.

type Join = (sofar: string, fragment: string) => string;

const STEP = /\.([^.[]+)|\[(\d*)\]|\[['"](.*?)['"]\]/g;

/** `[]` marks the end of a list, and is read as the step -1. */
const stepsOf = (jsonPath: string): (string | number)[] =>
  [...jsonPath.matchAll(STEP)].map(([, key, index, quoted]) => key ?? quoted ?? Number(index || -1));

function placed(
  holder: Json | undefined,
  [step, ...rest]: (string | number)[],
  valueFor: (old: Json | undefined) => Json,
): Json {
  if (step === undefined) return valueFor(holder);
  if (typeof step === 'string') {
    const object = isObject(holder) ? holder : {};
    setOwn(object, step, placed(getOwn(object, step), rest, valueFor));
    return object;
  }
  const list = Array.isArray(holder) ? holder : [];
  // An index past the end adds one item, so that a stray one cannot make a huge list.
  const index = Math.min(step, list.length);
  if (index >= 0) list[index] = placed(list[index], rest, valueFor);
  return list;
}

/** Adds one piece to `args`, in place. Strings at one path are joined. */
export function addPartialArg(args: JsonObject, piece: JsonObject, join: Join): void {
  const text = field(piece, 'stringValue');
  placed(args, stepsOf(asText(field(piece, 'jsonPath'))), (old) =>
    typeof text === 'string'
      ? join(asText(old), text)
      : (field(piece, 'numberValue') ?? field(piece, 'boolValue') ?? null),
  );
}
