import type { Workspace } from './workspace';

export interface Redacted {
  workspace: Workspace;
  /** How many of each kind were taken out. */
  removed: Partial<Record<SecretKind, number>>;
}

export type SecretKind = 'API key' | 'auth header' | 'cookie' | 'password' | 'signature';

const MASK = 'REDACTED';
const SHORTEST_KEY = 8;

/** A quote, which may be escaped for a shell or by being inside a string. */
const Q = String.raw`(?:[\\^]{0,7}["'“”‘’\x60])`;
/** From the end of a name to the start of its value: in a header, in code, in a list of pairs or in a HAR file. */
const IS = String.raw`(?:${Q}\s{0,40},\s{0,40}${Q}value${Q}\s{0,3}:|${Q}?\]?[ \t]{0,3}(?:=>|[:=])|${Q},(?= ?b?${Q})|\t|\n(?=Bearer |Basic ))[ \t]{0,40}(?:b?${Q})?`;
const TOKEN = String.raw`[\w.~+/=|:@*!#-]`;
const NAMED_KEY = String.raw`(?<![a-z])(?:(?:api|access|secret|private|subscription|license)[-_]?key|(?:access|auth|refresh|session|bearer|api|security|id|private|github|slack)[-_]?token|client[-_]?secret)`;
const QUOTED = String.raw`${Q}?[ \t]{0,3}(?:=>|[:=])[ \t]{0,3}${Q}`;

/** Each pattern's first group is kept and the rest of its match is masked. */
const SECRETS: [SecretKind, RegExp][] = [
  [
    'cookie',
    new RegExp(
      String.raw`((?<![a-z])cookie${IS}|\s(?:-b|--cookie) +\$?${Q}?)(?=[^\s=;"'\\]{1,100}=)(?:[^\r\n"'\x60\\^]|\^(?=[^"\r\n])|(?<==)\\{0,3}"[^\s"\\;]{1,4096}\\{0,3}"(?=[;\r\n'"]))+`,
      'gi',
    ),
  ],
  [
    'auth header',
    new RegExp(
      String.raw`((?<![a-z])authorization${IS}(?:(?:Bearer|Basic|Token|Key|Digest|AWS4-HMAC-SHA256) +)?)(?!Bearer\b|Basic\b)(?:Credential=[^\r\n"'\\]+|(?:(?<= (?:Bearer|Basic) |["'](?:Bearer|Basic) |:(?:Bearer|Basic) )|(?=${TOKEN}{0,200}[\d_-]|${TOKEN}{20}))${TOKEN}+)`,
      'gi',
    ),
  ],
  ['auth header', new RegExp(String.raw`(\bBearer +)(?=${TOKEN}{0,200}\d)${TOKEN}{16,}`, 'g')],
  [
    'API key',
    /((?:^|[^\w-]|\\[nrt]))(?:sk-(?=[\w-]{0,200}[A-Z\d])[\w-]{20,}|sk-(?:ant|proj|or|svcacct|admin)-[\w-]{8,}|AIza[\w-]{30,}|(?:gsk_|xai-|pplx-|csk-|hf_|r8_|fw_|nvapi-|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|[sr]k_(?:live|test)_)(?=[\w-]{0,200}[A-Z\d])[\w-]{20,}|A[KS]IA[A-Z\d]{16}|eyJ[\w-]{8,2000}\.[\w-]{8,8000}\.[\w-]{8,})/g,
  ],
  [
    'API key',
    new RegExp(
      String.raw`(${NAMED_KEY}${IS})(?!process\.|os\.|import\.|env\.|args\.|this\.|config\.|(?:string|null|None|true|false|undefined|description|required|type)\b)(?:(?<=["'\x60])|(?=${TOKEN}{0,200}[\d-]|${TOKEN}{20}))${TOKEN}{6,}(?![\w(])`,
      'gi',
    ),
  ],
  ['API key', /([?&](?:key|token|sig|signature|code)=)(?=[\w.%-]{0,200}\d)[\w.%-]{16,}/gi],
  [
    'API key',
    new RegExp(
      String.raw`((?<![a-z])(?:key|token|secret)${QUOTED})(?=[\w-]{0,200}\d)(?=[\w-]{0,200}[a-z])[\w+/=.-]{24,}`,
      'gi',
    ),
  ],
  ['API key', /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----)[\w\s+/=\\]+/g],
  [
    'password',
    new RegExp(String.raw`((?<![a-z])(?:password|passwd)${QUOTED})(?!string\b)[^\s"'\x60\\]+(?=${Q})`, 'gi'),
  ],
  ['password', /(:\/\/[\w.%-]{1,100}:)[^\s@/"']{1,200}(?=@)/g],
  ['password', /(\s(?:-u|--user) +["']?[\w.@-]{0,100}:)[^\s"'$%]+/g],
];

const SIGNATURE = new RegExp(
  String.raw`((?<![a-z])(?:(?:thought_?)?signature|encrypted_\w{1,20})${IS})[\w+/=-]{16,}|((?<![a-z])data${QUOTED})(?=[\w+/=-]{16})(?:(?<=(?:redacted_thinking|encrypted)[^{}]{0,80})[\w+/=-]+|[\w+/=-]+(?=[^\w+/=-][^{}]{0,80}(?:redacted_thinking|encrypted)))`,
  'gi',
);

/** HAR lists each cookie again, as a name and a value. */
const HAR_COOKIES = /"cookies"\s*:\s*\[(?:[^\]"]|"(?:[^"\\]|\\.){0,8192}"){0,100000}/g;
const HAR_VALUE = /("value"\s*:\s*")(?:[^"\\]|\\.)+/g;

type Mask = (kind: SecretKind, whole: string, kept: string) => string;

function mapTexts({ workspace, removed: before }: Redacted, change: (text: string, mask: Mask) => string): Redacted {
  const removed = { ...before };
  const mask: Mask = (kind, whole, kept) => {
    if (whole !== kept + MASK) removed[kind] = (removed[kind] ?? 0) + 1;
    return kept + MASK;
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
    keys
      .filter(({ length }) => length >= SHORTEST_KEY)
      .reduce((result, key) => result.replaceAll(key, () => mask('API key', key, '')), text),
  );

/** Masks what is a secret by its shape or its name. Opaque `signatures` can hold an organisation's id. */
export const redactSecrets = (sofar: Redacted, { signatures }: { signatures: boolean }): Redacted =>
  mapTexts(sofar, (text, mask) => {
    let result = text.replace(HAR_COOKIES, (list) =>
      list.replace(HAR_VALUE, (whole, kept: string) => mask('cookie', whole, kept)),
    );
    for (const [kind, pattern] of SECRETS)
      result = result.replace(pattern, (whole, kept: string) => mask(kind, whole, kept));
    if (!signatures) return result;
    // The mock's own signatures hold nothing, and its checks need them.
    return result.replace(SIGNATURE, (whole, named?: string, data?: string) =>
      /mock\w{14}$/.test(whole) ? whole : mask('signature', whole, named ?? data ?? ''),
    );
  });
