import * as z from 'zod';

// The spellings that Zod 4 no longer has. All others mean the same in both versions.

export const ZOD_3_FUNCTIONS = new Map<string, () => z.ZodType>([
  ['ostring', () => z.string().optional()],
  ['onumber', () => z.number().optional()],
  ['oboolean', () => z.boolean().optional()],
]);

type Method = (schema: z.ZodType, args: unknown[]) => z.ZodType;

const eitherVersion =
  (v4: () => z.ZodType, v6: () => z.ZodType): Method =>
  ({ description }, [options]) => {
    const { version } = (options ?? {}) as { version?: string };
    const schema = (version === 'v4' && v4()) || (version === 'v6' && v6()) || z.union([v4(), v6()]);
    return description ? schema.describe(description) : schema;
  };

export const ZOD_3_METHODS = new Map<string, Method>([
  ['ip', eitherVersion(z.ipv4, z.ipv6)],
  ['cidr', eitherVersion(z.cidrv4, z.cidrv6)],
  ['deepPartial', (schema) => z.deepPartial(schema)],
  ['nonstrict', (schema) => (schema as z.ZodObject).loose()],
  ['innerType', (schema) => schema],
]);
