import type { SharedText } from '../secrets/mask-shared';
import { maskText, type MaskOptions } from '../secrets/mask-text';
import type { MaskedText } from '../secrets/secret';

/** What saving and sharing do with whole texts. The page and the worker can each run these. */
export const jobs = {
  ready: (): void => undefined,

  maskCertain: (texts: readonly string[], known: MaskOptions['known']): MaskedText[] =>
    texts.map((text) => maskText(text, { confidence: 'certain', known })),

  // The last check needs all of Decode, which saving does not.
  maskShared: async (texts: readonly string[], options: Omit<MaskOptions, 'confidence'>): Promise<SharedText[]> =>
    (await import('../secrets/mask-shared')).maskShared(texts, options),

  toJson: (value: unknown, indent?: number): Blob => new Blob([JSON.stringify(value, null, indent)]),
};

export type MaskingJobs = typeof jobs;
