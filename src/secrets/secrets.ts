export type SecretKind = 'API key' | 'auth header' | 'cookie' | 'password' | 'signature';

/** Gives what stands in for a secret. */
export type Mask = (kind: SecretKind, secret: string) => string;

/** A quote, which may be escaped for a shell or by being inside a string. */
const QUOTE = String.raw`[\\^]{0,7}["'“”‘’\x60]`;
const NAME = String.raw`(?:key|token|secret|passw(?:or)?d|auth(?:orization)?|cookie|credentials?|signature|encrypted_\w{1,20}|appid|organi[sz]ation)`;

/** From the end of a name to its value, in each place where people have the two. */
const JOINTS = [
  String.raw`${QUOTE},\s{0,40}${QUOTE}value${QUOTE}\s?:`, // a HAR file
  String.raw`: ?str(?:ing)? ?=`, // a typed declaration
  String.raw`(?:${QUOTE})?\)?\]? ?(?:\|\||\?\?|or )`, // a fallback
  String.raw`(?:${QUOTE})?\]? {0,3}(?:=>|:|=(?!=))`, // a header, an assignment, JSON
  String.raw`(?<loose>${QUOTE},(?= ?b?${QUOTE})|\t|\n)`, // a pair in a list, a row in DevTools
];

const NAMED_VALUE = new RegExp(
  String.raw`${NAME}(?<joint>${JOINTS.join('|')})[ \t]{0,40}(?:b?(?<quote>${QUOTE}))?`,
  'gi',
);
const WHOLE_NAME = /[\w-]*$/;
const QUOTED_VALUE = /(?:[^\r\n"'“”‘’`\\^]|\^(?!"))*/y;
const BARE_VALUE = /(?:(?:Bearer|Basic|Token|Key) +)?[^\s"'“”‘’`\\^,;&(){}[\]<>]*/iy;
/** A cookie's own value may be in quotes. */
const COOKIE_VALUE =
  /[^\s=;"'\\]{1,100}=(?![=>])(?:[^\r\n"'`\\^]|\^(?!")|(?<==)\\{0,3}"[^\s"\\;]{1,4096}\\{0,3}"(?=[;\r\n'"]))+/y;
const SCHEME = /^(?:Bearer|Basic|Token|Key|Digest|AWS4-HMAC-SHA256) +/i;
const PLACEHOLDER = /^(?:\$\{?[A-Za-z_][\w.]*\}?|%\w+%|\{.*\}|<.*>|\*+|\.{3}|…|string|password|your[-_][a-z_-]+\.?)?$/i;

const SURE_NAME =
  /(?:api|access|secret|private|subscription|license|functions)[-_]?key$|(?:access|auth|refresh|session|bearer|api|security|private)[-_]?token$|secret$|^x-.*(?:key|token)$/i;
const ENVIRONMENT_NAME = /^[A-Z\d_]+_(?:KEY|TOKEN)$/;
const HARMLESS_NAME = /page|cursor|continuation|idempotency|cache|public|sort|partition|primary/i;

/** Long, with digits and letters mixed in one run, as no word or slug is. */
const looksRandom = (value: string): boolean =>
  /^[\da-f-]{32,}$/i.test(value) ||
  value.split(/[^A-Za-z\d+/]/).some((run) => run.length >= 16 && /\d/.test(run) && /[a-z]/i.test(run));

interface Named {
  name: string;
  value: string;
  hasScheme: boolean;
  isQuoted: boolean;
  /** The two may only be neighbours, as in a list of required keys. */
  isLoose: boolean;
}

function kindOf({ name, value, hasScheme, isQuoted, isLoose }: Named): SecretKind | undefined {
  if (PLACEHOLDER.test(value) || HARMLESS_NAME.test(name)) return undefined;
  if (/signature$|^encrypted_/i.test(name))
    return /^[\w+/=-]{16,}$/.test(value) && /\d/.test(value) ? 'signature' : undefined;
  if (hasScheme) return 'auth header';
  // Without quotes, a value with no digit or with a dot is most likely a variable.
  const isLiteral = !isLoose && (isQuoted || (/[\d-]/.test(value) && !/^[A-Za-z_]\w*\./.test(value)));
  if (/passw/i.test(name)) return isLiteral ? 'password' : undefined;
  if (/organi[sz]ation$/i.test(name)) return /^org-\w{8,}$/.test(value) ? 'auth header' : undefined;
  if (/\s/.test(value)) return undefined;
  if (/auth(?:orization)?$/i.test(name)) return looksRandom(value) ? 'auth header' : undefined;
  const isSure = SURE_NAME.test(name) || ENVIRONMENT_NAME.test(name);
  return looksRandom(value) || (isSure && isLiteral && value.length >= 6) ? 'API key' : undefined;
}

function valueAt(pattern: RegExp, text: string, offset: number): string {
  pattern.lastIndex = offset;
  return pattern.exec(text)?.[0] ?? '';
}

/** Masks each value whose name says that it is a secret. */
function maskNamed(text: string, mask: Mask): string {
  let result = '';
  let copied = 0;
  let passed = 0;
  for (const { 0: head, index, groups: { joint = '', quote, loose } = {} } of text.matchAll(NAMED_VALUE)) {
    const start = index + head.length;
    if (index < passed) continue;
    const nameEnd = index + head.indexOf(joint, 3);
    const name = WHOLE_NAME.exec(text.slice(Math.max(0, nameEnd - 60), nameEnd))?.[0] ?? '';
    const isCookie = /cookie$/i.test(name);
    const nearby = text.slice(start, start + 20_000);
    const whole = valueAt(isCookie ? COOKIE_VALUE : quote ? QUOTED_VALUE : BARE_VALUE, nearby, 0);
    const scheme = SCHEME.exec(whole)?.[0] ?? '';
    const value = whole.slice(scheme.length);
    const kind = isCookie
      ? value && 'cookie'
      : kindOf({ name, value, hasScheme: scheme !== '', isQuoted: quote !== undefined, isLoose: loose !== undefined });
    // A short value may hold a name of its own, as a query string does. A long one is not read twice.
    if (kind || (!quote && whole.length > 500)) passed = start + whole.length;
    if (!kind) continue;
    result += text.slice(copied, start + scheme.length) + mask(kind, value);
    copied = start + whole.length;
  }
  return result + text.slice(copied);
}

const KEY_PREFIXES =
  'gsk_|xai-|pplx-|csk-|hf_|r8_|fw_|nvapi-|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|[sr]k_(?:live|test)_|sk-|AIza';

/** Secrets known by their shape or their place. Each pattern's first group stays, and its second is masked if it passes. */
const SHAPES: [SecretKind, RegExp, passes?: (secret: string) => boolean][] = [
  [
    'API key',
    new RegExp(String.raw`(^|[^\w-]|\\[nrt])((?:${KEY_PREFIXES})[\w-]{12,})`, 'g'),
    (key) => /^sk-(?:ant|proj|or|svcacct|admin|test|live)-|[A-Z].*[a-z].*[A-Z]|[A-Za-z\d]{20}/.test(key.slice(0, 200)),
  ],
  ['API key', /(\b)(A[KS]IA[A-Z\d]{16}|eyJ[\w-]{8,2000}\.[\w-]{8,8000}\.[\w-]{8,})/g],
  ['API key', /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----)([\w\s+/=\\]+)/g],
  ['API key', /(hooks\.slack\.com\/services\/|[?&]sig=)([\w/%]{16,})/g],
  ['auth header', /(\bBearer +)([\w.~+/=-]{16,})/g, looksRandom],
  ['cookie', /(\s(?:-b|--cookie) +\$?\^?["']?)([^\s=;"']{1,100}=(?:[^\r\n"'^\\]|\^(?!"))+)/g],
  ['password', /(:\/\/[\w.%-]{1,100}:)([^\s@/"']{1,200})(?=@)/g],
  ['password', /(\s(?:-u|--user) +["']?[\w.@-]{0,100}:)([^\s"'$%]+)/g, (secret) => /\D/.test(secret)],
  ['password', /(\bauth=\(["'][^"'\n]{0,100}["'], ?["'])([^"'\n]+)/g],
  [
    'signature',
    new RegExp(
      String.raw`((?:redacted_thinking|encrypted)[^{}]{0,80}?\bdata(?:${QUOTE})?[:=] ?${QUOTE})([\w+/=-]{16,})`,
      'g',
    ),
  ],
  [
    'signature',
    new RegExp(
      String.raw`(\bdata(?:${QUOTE})?[:=] ?${QUOTE})([\w+/=-]{16,})(?=[^\w+/=-][^{}]{0,80}(?:redacted_thinking|encrypted))`,
      'g',
    ),
  ],
];

/** A HAR file lists each cookie again as a name and a value, and Python takes a dict of them. */
const COOKIE_JAR = /\bcookies["']?\s?[:=]\s?(?:\[[^\]]{0,100000}|\{[^}]{0,100000})/g;
const JAR_VALUE =
  /(["'](?!(?:name|path|domain|expires|sameSite|type|description)["'])[^"'\n]{1,100}["']\s?:\s?(["']))((?:(?!\2)[^\\\n]|\\.)+)/g;

/** The text with everything masked that is a secret by its name, its shape or its place. */
export function maskSecrets(text: string, mask: Mask): string {
  const withoutJars = text.replace(COOKIE_JAR, (jar) =>
    // A schema for an argument named `cookies` is no jar.
    /^[^[{]*\{[^]*\btype["']?:/.test(jar)
      ? jar
      : jar.replace(JAR_VALUE, (_, kept: string, _quote, value: string) => kept + mask('cookie', value)),
  );
  return SHAPES.reduce(
    (result, [kind, pattern, passes]) =>
      result.replace(pattern, (whole, kept: string, secret: string) =>
        passes?.(secret) === false ? whole : kept + mask(kind, secret),
      ),
    maskNamed(withoutJars, mask),
  );
}
