import { maskSecrets, type Mask, type SecretKind } from '../secrets/secrets';
import { isSecretKey } from '../transport/endpoint';
import type { Workspace } from './workspace';

export interface Redacted {
  workspace: Workspace;
  /** How many of each kind were taken out. */
  removed: Partial<Record<SecretKind, number>>;
}

const MASK = 'REDACTED';

function mapTexts({ workspace, removed: before }: Redacted, change: (text: string, mask: Mask) => string): Redacted {
  const removed = { ...before };
  const mask: Mask = (kind, secret) => {
    if (secret !== MASK) removed[kind] = (removed[kind] ?? 0) + 1;
    return MASK;
  };
  const visit = (value: unknown): unknown => {
    if (typeof value === 'string') return change(value, mask);
    if (Array.isArray(value)) return value.map(visit);
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, visit(member)]));
  };
  return { workspace: visit(workspace) as Workspace, removed };
}

/** Masks the live keys, which may have any shape, wherever they stand. */
export const redactKeys = (workspace: Workspace, keys: readonly string[]): Redacted =>
  mapTexts({ workspace, removed: {} }, (text, mask) =>
    keys.filter(isSecretKey).reduce((result, key) => result.replaceAll(key, () => mask('API key', key)), text),
  );

/** Masks the other secrets. Opaque `signatures` can hold an organisation's id, but the mock's own hold nothing. */
export const redactSecrets = (sofar: Redacted, { signatures }: { signatures: boolean }): Redacted =>
  mapTexts(sofar, (text, mask) =>
    maskSecrets(text, (kind, secret) =>
      kind === 'signature' && (!signatures || /^mock\w{14}$/.test(secret)) ? secret : mask(kind, secret),
    ),
  );
