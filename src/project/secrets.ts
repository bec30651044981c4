import { fromBase64, toText } from '../formats/bytes.ts';
import { gunzip } from '../formats/gzip/gunzip.ts';
import { isRecord } from '../formats/path.ts';
import { isEmpty } from '../schemas/fit.ts';
import type { Resource } from '../schemas/resource.ts';
import { allFields } from '../schemas/walk.ts';
import { rootField } from './kinds/definitions.ts';

const secretWord =
  'passw(or)?d|passphrase|secret|token|credentials?|(api|access|auth|private|preshared|encryption)[_-]?key|psk';
const secretName = new RegExp(secretWord, 'i');
/** What follows a name where it is code, a path or a switch, and so no secret itself. */
const notALiteral = String.raw`[$%{<\[|>]|/|(var|local|data|each|module)\.|coder_|(true|false|null)\b|\w+\(`;

const secretTexts: [string, RegExp][] = [
  ['a private key', /-----BEGIN [A-Z ]*PRIVATE KEY|\bclient-key-data["']?: *["']?[\w+/]{16}|AGE-SECRET-KEY-/],
  ['a password hash', /\$(1|5|6|2[aby]|y)\$[\w./$=]{16}/],
  [
    'an access token',
    /\b(AKIA[0-9A-Z]{16}|gh[pousr]_\w{30}|github_pat_\w{20}|glpat-[\w-]{20}|xox[abp]-[\w-]{10}|tskey-[\w-]{10}|eyJ[\w-]{10,200}\.eyJ)|\b(Bearer|Basic) +(?![$%])[\w.~+/=-]{12}/,
  ],
  ['a password in a URL', /:\/\/[^\s/:@]{1,100}:[^\s/@$]{1,100}@/],
  ["a registry's login", /["']auth["'] *: *["'][\w+/=]{8}/],
  [
    'a password, token or secret',
    new RegExp(
      String.raw`(${secretWord})(_?key(_base)?)?["']? {0,9}[=:] {0,9}["']?(?!${notALiteral})[^\s"']{6}`,
      'i',
    ),
  ],
];

const dataUrl = /data:[\w/;=+-]{0,80},[\w+/=%.~!*()$&:@-]{16,}/g;
const maxUnpackedBytes = 2 ** 20;

/** What in a resource looks secret, in words. It errs towards warning. */
export function secretsIn(resource: Resource): string[] {
  const kinds = new Set<string>();
  const inFields = allFields(rootField(resource), resource.values, resource.target).flatMap(
    ({ field, value, trail }) => {
      const place = [...trail, field.label].join(' › ');
      const found = field.control === 'text' || field.control === 'code' ? secretsInText(textOf(value)) : [];
      for (const what of found) kinds.add(what);
      if (('secret' in field && field.secret && !isEmpty(value)) || isSecretRow(value)) return [place];
      return found.map((what) => `${place} holds ${what}`);
    },
  );
  // Comments, parts that have no form and the files that came along go into a link too.
  const inFiles = Object.entries(resource.parsed?.files ?? {}).flatMap(([file, text]) =>
    secretsInText(text)
      .filter((what) => !kinds.has(what))
      .map((what) => `${file} holds ${what}`),
  );
  return [...inFields, ...inFiles];
}

const secretFile =
  /(^|\/)(\.env(\.(?!example|sample)[^/]+)?|\.envrc|\.netrc|id_(rsa|ecdsa|ed25519))$|\.(tfvars(\.json)?|key|p12|pfx)$/;

/** Whether a file is of a kind that holds secrets, or seems to hold one. */
export function mayHoldSecrets(path: string, text = ''): boolean {
  return secretFile.test(path) || secretsInText(text).length > 0;
}

function textOf(value: unknown): string {
  if (typeof value === 'string') return value;
  return isRecord(value) && Array.isArray(value.parts) ? value.parts.map(textOf).join('$') : '';
}

function secretsInText(text: string): string[] {
  const texts = [text, ...Array.from(text.matchAll(dataUrl), ([url]) => textOfDataUrl(url))];
  return secretTexts.filter(([, pattern]) => texts.some((one) => pattern.test(one))).map(([what]) => what);
}

function textOfDataUrl(url: string): string {
  const data = url
    .slice(url.indexOf(',') + 1)
    .replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
  const bytes = url.includes(';base64,') ? fromBase64(data) : undefined;
  return bytes ? (toText(gunzip(bytes, maxUnpackedBytes) ?? bytes) ?? '') : data;
}

/** An environment variable or the like, with a telling name and a literal value. */
function isSecretRow(row: unknown): boolean {
  if (!isRecord(row) || !secretName.test(String(row.name ?? row.key ?? ''))) return false;
  return [row.value, row.sample, row.default].some((value) => typeof value === 'string' && value !== '');
}
