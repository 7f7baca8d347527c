import * as z from 'zod';

/** Both versions are imported as `zod`, so only an old spelling shows that a text is Zod 3. */
export const SIGN_OF_ZOD_3 =
  /["']zod\/v3["']|\b(?:required_error|invalid_type_error|errorMap):|\.nativeEnum\(|zod-to-json-schema/;

/** What means something else in Zod 3. */
export const ZOD_3_MEANINGS = new Map<string, () => z.ZodType>([
  ['any', () => z.any().optional()],
  ['unknown', () => z.unknown().optional()],
  ['date', () => z.iso.datetime({ offset: true })],
]);

// The spellings that Zod 4 no longer has.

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
