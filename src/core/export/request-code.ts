import type { HttpRequest, WireFormat } from '../formats/wire-format';
import { printJson, PYTHON_WORDS } from '../json/print';

// The user's text reaches code only through `printJson`, as a string literal, and never as a name or a comment.

export type Language = 'typescript' | 'python' | 'curl';

/** `__proto__` as a plain key would set the prototype of an object literal. */
export function typescriptKey(key: string): string {
  if (key === '__proto__') return '["__proto__"]';
  return /^[A-Za-z_]\w*$/.test(key) ? key : JSON.stringify(key);
}

/** A quoted here-document expands nothing, and no line of printed JSON can be the bare word that ends it. */
export function asCurl({ vendor }: WireFormat, { path, body }: HttpRequest): string {
  const headers = { 'content-type': 'application/json', ...vendor.headers(`$${vendor.keyVariable}`) };
  const options = Object.entries(headers).map(([name, value]) => `  -H "${name}: ${value}" \\\n`);
  // A path may hold the model's name, which is the user's text.
  const inQuotes = path.replace(/["$`\\!]/g, (character) => `%${character.charCodeAt(0).toString(16)}`);
  return `curl "${vendor.shellBaseUrl}${inQuotes}" \\\n${options.join('')}  --data-binary @- <<'JSON'\n${printJson(body)}\nJSON\n`;
}

/** One request, ready to run: as a curl command, or as a call of the format's official SDK. */
export async function requestAsCode(language: Language, format: WireFormat, request: HttpRequest): Promise<string> {
  if (language === 'curl') return asCurl(format, request);
  const sources = await format.loadCode();
  const { install, imports, call } = sources[language];
  const given = sources.argumentsOf?.(request, language) ?? request.body;
  const { keyVariable } = format.vendor;
  if (language === 'typescript')
    return `// ${install}\n// The key comes from ${keyVariable}.\n${imports}\n\n${call(printJson(given, { key: typescriptKey }))}\nconsole.dir(reply, { depth: null });\n`;
  return `# ${install}\n# The key comes from ${keyVariable}.\n${imports}\n\n${call(printJson(given, { words: PYTHON_WORDS, indent: '    ' }))}\nprint(reply)\n`;
}
