import { bytesOfBase64 } from '../formats/common/files';
import { utf8Decoder, type Framing } from '../formats/framing/framing';
import type { WireFormat } from '../formats/wire-format';

export const framingsOf = (formats: readonly WireFormat[]): Framing[] => formats.map(({ stream }) => stream.framing);

/** A body in base64 as text. A binary stream becomes its events. */
export function textOfBase64(text: string, framings: readonly Framing[]): string | undefined {
  const bytes = bytesOfBase64(text);
  if (!bytes) return undefined;
  const binary = framings.find((framing) => framing.ownsBytes?.(bytes));
  return (binary?.decoder() ?? utf8Decoder())(bytes);
}
