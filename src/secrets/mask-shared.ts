import { decode } from '../core/decode/decoded';
import { toKnown } from './known';
import { maskText, type MaskOptions } from './mask-text';
import type { MaskedText, Secret } from './secret';

export interface SharedText extends MaskedText {
  /** Secrets that Decode can still read in the masked text. It must not be shared while there are any. */
  remaining: Secret[];
}

/** A plain word or a short number may stand somewhere else by chance. */
const DISTINCTIVE = /^.{12}|^(?=.*\d)(?=.*\D).{6}/;
/** Each costs one pass over the texts. */
const MAX_ECHOED = 30;

/** The secrets in what Decode makes of a text. */
async function readableIn(text: string, options: MaskOptions): Promise<Secret[]> {
  if (!/[{(:]/.test(text)) return [];
  const { items } = await decode(text);
  const found = items.flatMap((item) => maskText(JSON.stringify(item), options).secrets);
  return found.filter(({ kind, value }) => kind === 'live key' || !options.kept?.includes(value));
}

function alsoKnowing(options: MaskOptions, secrets: readonly Secret[]): MaskOptions {
  const distinct = [...new Map(secrets.map(({ value, kind }) => [value, kind]))].slice(0, MAX_ECHOED);
  return { ...options, known: [...(options.known ?? []), ...distinct.map(([value, kind]) => toKnown(kind, value))] };
}

/** As a last check, decodes the masked text and looks again. What only shows then is masked by its value. */
async function checked(text: string, options: MaskOptions, masked = maskText(text, options)): Promise<SharedText> {
  const missed = await readableIn(masked.text, options);
  if (missed.length === 0) return { ...masked, remaining: [] };
  const again = maskText(text, alsoKnowing(options, missed));
  return { ...again, remaining: await readableIn(again.text, options) };
}

/** Masks the probable secrets of texts that leave together. A secret named in one place is masked in every place. */
export async function maskShared(
  texts: readonly string[],
  { known, kept }: Omit<MaskOptions, 'confidence'>,
): Promise<SharedText[]> {
  const plain: MaskOptions = { confidence: 'probable', known, kept };
  const first = texts.map((text) => maskText(text, plain));
  const echoed = first
    .flatMap(({ secrets }) => secrets)
    .filter(({ kind, value }) => kind !== 'signature' && DISTINCTIVE.test(value));
  const options = alsoKnowing(plain, echoed);
  const shared: SharedText[] = [];
  for (const [index, text] of texts.entries())
    shared.push(await checked(text, options, echoed.length === 0 ? first[index] : undefined));
  return shared;
}
