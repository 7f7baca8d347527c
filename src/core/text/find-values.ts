import { wholeText } from './excerpt';
import { YAML_FENCE } from './landmarks';
import { scan, type ScanListener } from './scan';

const OPENS_AS_YAML = /^(?:\s*(?:#.*|---|```\w*)\r?\n){0,50}\s*(?:- +)?[A-Za-z_$][\w$-]*:(?:[ \t]|\r?\n)/;
const YAML_TOOL_KEY = /^[ \t]*(?:- +)?(?:name|role|properties|type):(?: +[^\r\n,{]*[^\s,{])?.*(?<![,{\r])\r?$/m;
/** In YAML a bracket can open a line only under a key, so it is indented. */
const NOT_YAML = /^(?:[{[]|data:|event:)/m;

function looksLikeYaml(head: string): boolean {
  const [beforeBrackets = ''] = head.split(/^ +[{[]/m, 1);
  return OPENS_AS_YAML.test(head) && YAML_TOOL_KEY.test(beforeBrackets) && !NOT_YAML.test(head);
}

/** Reports each value in text of any supported form. Rejects only with `LimitError`. */
export async function findValues(text: string, listener: ScanListener): Promise<void> {
  const hasFence = text.includes('```y') && YAML_FENCE.test(text);
  if (!hasFence && !looksLikeYaml(text.slice(0, 2000).replaceAll('\u00a0', ' ')))
    return scan(wholeText(text), listener);
  // The YAML parser is as large as the rest of the page, so it loads on first use.
  const { readYaml } = await import('./yaml');
  if (hasFence) scan(wholeText(text), listener, { readYaml });
  else listener.value(readYaml(wholeText(text), { start: 0, end: text.length }));
}
