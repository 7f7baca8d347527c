import { SCHEMA_KEYS } from '../../formats/common/read-tool';
import { isPresent, type JsonObject } from '../../json/value';
import type { FunctionTool } from '../../model/tool';
import { code } from '../../words';

export const MEANT_AS_SCHEMA = /^(?!output|input_examples|eager_).*(?:par[ae]?m|args|schema)/i;

/** A field of a tool, as it was written, that would otherwise be dropped or misread. */
export function faultIn(
  { schema, extras }: FunctionTool,
  fields: JsonObject,
): { key: string; message: string } | undefined {
  const { description, strict } = fields;
  if (isPresent(description) && typeof description !== 'string')
    return { key: 'description', message: '`description` must be text. In Python, a stray comma makes it a tuple.' };
  if (isPresent(strict) && typeof strict !== 'boolean')
    return { key: 'strict', message: '`strict` must be true or false, without quotes.' };
  const [, second] = ['params', ...SCHEMA_KEYS].filter((key) => isPresent(fields[key]));
  if (second) return { key: second, message: `${code(second)} is a second schema for this tool. Keep one.` };
  const key = Object.keys(extras?.fields ?? {}).find((name) => MEANT_AS_SCHEMA.test(name));
  return schema === undefined && key !== undefined
    ? {
        key,
        message: `${code(key)} is not a key of a tool. Call it \`params\`, or \`parameters\` for a full JSON Schema.`,
      }
    : undefined;
}
