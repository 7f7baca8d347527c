import type { SdkLanguage } from '../formats/loop-source';
import type { HttpRequest, WireFormat } from '../formats/wire-format';
import { printJson } from '../json/print';
import { literalsIn } from './literal';

export type Language = SdkLanguage | 'curl';

/** A quoted here-document expands nothing, and no line of printed JSON can be the bare word that ends it. */
export function asCurl({ vendor }: WireFormat, { path, body }: HttpRequest): string {
  const headers = { 'content-type': 'application/json', ...vendor.headers(`$${vendor.keyVariable}`) };
  const options = Object.entries(headers).map(([name, value]) => `  -H "${name}: ${value}" \\\n`);
  // A path may hold the model's name, which is the user's text.
  const inQuotes = path.replace(/["$`\\!]/g, (character) => `%${character.charCodeAt(0).toString(16)}`);
  return `curl "${vendor.shellBaseUrl}${inQuotes}" \\\n${options.join('')}  --data-binary @- <<'JSON'\n${printJson(body)}\nJSON\n`;
}

/** The comment that opens a program. */
export function howToRun(language: SdkLanguage, { vendor }: WireFormat, packages: string): string {
  const [comment, installer] = language === 'typescript' ? ['//', 'npm'] : ['#', 'pip'];
  return `${comment} ${installer} install ${packages}\n${comment} The key comes from ${vendor.keyVariable}.`;
}

/** One request, ready to run: as a curl command, or as a call of the format's official SDK. */
export async function requestAsCode(language: Language, format: WireFormat, request: HttpRequest): Promise<string> {
  if (language === 'curl') return asCurl(format, request);
  const sources = await format.loadCode();
  const source = sources[language];
  const literals = literalsIn(language, source);
  const call = source.call(literals.print(sources.argumentsOf?.(request, language) ?? request.body));
  const opening = howToRun(language, format, source.packages);
  if (language === 'typescript')
    return `${opening}\n${source.imports}\n\n${call}\nconsole.dir(reply, { depth: null });\n`;
  return `${opening}\n${literals.hasBytes ? 'import base64\n\n' : ''}${source.imports}\n\n${call}\nprint(reply)\n`;
}
