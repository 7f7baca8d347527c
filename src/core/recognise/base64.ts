import { bytesOfBase64 } from '../formats/common/files';
import { utf8Decoder } from '../formats/framing/framing';
import type { WireFormat } from '../formats/wire-format';

/** A body in base64 as text. A binary stream becomes its events. */
export function textOfBase64(text: string, formats: readonly WireFormat[]): string | undefined {
  const bytes = bytesOfBase64(text);
  if (!bytes) return undefined;
  const binary = formats.find(({ stream }) => stream.framing.ownsBytes?.(bytes));
  return (binary?.stream.framing.decoder() ?? utf8Decoder())(bytes);
}
