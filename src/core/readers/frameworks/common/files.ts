import { kindOfMedia, readFileUrl } from '../../../formats/common/files';
import type { FilePart } from '../../../model/conversation';
import type { Field } from './field';

const FILE = /^(?:input_)?(?:image|image_url|image-data|file|file-data|audio|document|media|blob|uri)$/;

/** An attachment, if the block is one and holds an address, or contents with their type. */
export function readFile(block: Field): FilePart | undefined {
  const type = block.get('type').text;
  if (!FILE.test(type)) return undefined;
  const fields = block.get('source').or(block);
  const held = fields.get('url', 'uri', 'image_url', 'image', 'data', 'base64', 'content');
  const value = held.get('url', 'data').or(held).text;
  const named = fields.get('mediaType', 'mimeType', 'mime_type', 'media_type').text || undefined;
  const file: Pick<FilePart, 'url' | 'data' | 'mediaType'> = /^\w+:/.test(value) ? readFileUrl(value) : { data: value };
  const mediaType = file.mediaType ?? named;
  if (!value || (!mediaType && !file.url) || fields.get('type').text === 'text') return undefined;
  return {
    type: 'file',
    kind: type.includes('image') ? 'image' : kindOfMedia(mediaType),
    ...file,
    mediaType,
    at: block.at,
  };
}
