import { compactJson } from '../json/print';
import { asText, isObject, type JsonObject } from '../json/value';
import { parseJson } from '../text/parse-json';

const LEAD = 'Constraints: ';

/** A description that ends with the keywords a provider would not take, so that the model still sees them. */
export function describeConstraints(description: string, constraints: JsonObject): string {
  return `${description}${description && '\n'}${LEAD}${compactJson(constraints)}`;
}

/** The reverse: a schema with the constraints in its description put back. */
export function restoreConstraints(node: JsonObject): JsonObject {
  const description = asText(node.description);
  const start = description.lastIndexOf('\n') + 1;
  const constraints = description.startsWith(LEAD, start) && parseJson(description.slice(start + LEAD.length));
  return isObject(constraints) ? { ...node, ...constraints, description: description.slice(0, start).trimEnd() } : node;
}
