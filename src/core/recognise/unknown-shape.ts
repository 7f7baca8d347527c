import type { WireFormat } from '../formats/wire-format';
import { asText, isObject, type Json, type JsonObject } from '../json/value';
import { allParts, type Part } from '../model/conversation';
import { someObject } from '../readers/frameworks/common/parts';

/** No API spells a role, a key of a message or the type of a part in these ways. */
const FRAMEWORK_WORD = /^(?:tool|function)(?:[A-Z]|-|_results$|_call_results?$)/;
const FRAMEWORK_PART = /^(?:tool|function)(?:[A-Z]|-|_call$)/;

export const partsOfEntry = ({ request }: WireFormat, entry: Json): Part[] =>
  allParts(request.read({ [request.places.history]: [entry] }).turns);

const isNamedByItsKey = (part: JsonObject): boolean =>
  part.type === undefined && Object.entries(part).some(([key, member]) => key.startsWith('tool') && isObject(member));

function isUnknownEntry(entry: JsonObject, format: WireFormat): boolean {
  if ([asText(entry.role), ...Object.keys(entry)].some((word) => FRAMEWORK_WORD.test(word))) return true;
  if (someObject(entry.content, ({ type }) => FRAMEWORK_PART.test(asText(type)))) return true;
  if (someObject(entry.content, isNamedByItsKey))
    return !partsOfEntry(format, entry).some(
      (part) => part.type === 'call' || (part.type === 'result' && part.callId !== ''),
    );
  const hasOtherContent =
    entry.content === undefined && Object.values(entry).some((member) => someObject(member, () => true));
  return (
    hasOtherContent && partsOfEntry(format, entry).every((part) => part.type === 'result' && part.content.length === 0)
  );
}

/** Whether messages that nothing ties to an API only resemble this format's. Its rules would blame them wrongly. */
export const isUnknownShape = (entries: readonly Json[], format: WireFormat): boolean =>
  entries.some((entry) => isObject(entry) && isUnknownEntry(entry, format)) ||
  (entries.length > 0 && entries.every((entry) => isObject(entry) && (entry.role ?? entry.type) === undefined));
