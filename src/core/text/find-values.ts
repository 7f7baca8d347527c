import type { Document } from './document';
import { wholeText } from './excerpt';
import { scan, type ScanListener } from './scan';

const OPENS_AS_YAML = /^(?:\s*(?:#.*|---|```\w*)\r?\n){0,50}\s*(?:- +)?[A-Za-z_$][\w$-]*:(?:[ \t]|\r?\n)/;
const YAML_TOOL_KEY = /^[ \t]*(?:- +)?(?:name|role|properties|type):(?: +[^\r\n,{]*[^\s,{])?.*(?<![,{\r])\r?$/m;
const OPENS_A_BLOCK = /^\s*[{[]|^(?:data|event):/m;

const looksLikeYaml = (head: string): boolean =>
  OPENS_AS_YAML.test(head) && YAML_TOOL_KEY.test(head) && !OPENS_A_BLOCK.test(head);

async function readAsYaml(text: string): Promise<Document> {
  // The YAML parser is as large as the rest of the page, so it loads on first use.
  const { readYaml } = await import('./yaml');
  return readYaml(text);
}

/** Reports each value in text of any supported form. Rejects only with `LimitError`. */
export async function findValues(text: string, listener: ScanListener): Promise<void> {
  if (looksLikeYaml(text.slice(0, 2000))) listener.value(await readAsYaml(text));
  else scan(wholeText(text), listener);
}
