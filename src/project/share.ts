import { gzipSync } from 'fflate';
import { fromBase64, toBase64, toBytes, toText } from '../formats/bytes.ts';
import { gunzip } from '../formats/gzip/gunzip.ts';
import { isRecord } from '../formats/path.ts';
import { rootField } from '../schemas/definitions.ts';
import { isEmpty } from '../schemas/fit.ts';
import type { Resource } from '../schemas/resource.ts';
import { allFields } from '../schemas/walk.ts';
import { formatVersion, sharePrefix } from './project.ts';
import { type ProjectReading, readProject } from './project-file.ts';

/** Chromium takes addresses of 2 MB, and other browsers fewer. */
export const maxLinkLength = 1_000_000;
const maxUnpackedBytes = 16 * 2 ** 20;

/** A URL fragment that holds a project file with this one resource, gzipped, in URL-safe base64. */
export function shareFragment(resource: Resource): string {
  const file = JSON.stringify({ formatVersion, name: resource.name, resources: [resource] });
  const packed = toBase64(gzipSync(toBytes(file), { level: 9, mtime: 0 }));
  return sharePrefix + packed.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

export function readShareFragment(fragment: string): ProjectReading {
  const packed = fromBase64(fragment.slice(sharePrefix.length).replaceAll('-', '+').replaceAll('_', '/'));
  const unpacked = packed && gunzip(packed, maxUnpackedBytes);
  try {
    return readProject(JSON.parse((unpacked && toText(unpacked)) ?? ''));
  } catch {
    return { problem: 'It is cut short or damaged, or unpacks to more than 16 MB. Ask for the link again.' };
  }
}

const secretTexts: [string, RegExp][] = [
  ['a private key', /-----BEGIN [A-Z ]*PRIVATE KEY/],
  ['a password hash', /\$(1|5|6|2[aby]|y)\$[\w./$=]{16}/],
  [
    'an access token',
    /\b(AKIA[0-9A-Z]{16}|gh[pousr]_\w{30}|github_pat_\w{20}|glpat-[\w-]{20}|xox[abp]-[\w-]{10}|eyJ[\w-]{10,200}\.eyJ)/,
  ],
  ['a password in a URL', /:\/\/[^\s/:@]{1,100}:[^\s/@$]{1,100}@/],
  [
    'a password, token or secret',
    /(passw(or)?d|secret|token|api_?key|access_?key)["']? {0,9}[=:] {0,9}["']?(?!var\.|local\.|data\.|coder_)[\w+/-]{6}/i,
  ],
];
const secretName = /passw(or)?d|secret|token|api_?key|access_?key|private_?key/i;

/** What in a resource looks secret, in words. It errs towards warning. */
export function secretsIn(resource: Resource): string[] {
  const found = allFields(rootField(resource), resource.values, resource.target).flatMap(
    ({ field, value, trail }) => {
      const place = [...trail, field.label].join(' › ');
      if (('secret' in field && field.secret && !isEmpty(value)) || isSecretRow(value)) return [place];
      const text =
        field.control === 'text' || field.control === 'code'
          ? (JSON.stringify(value) ?? '').replaceAll('\\', '')
          : '';
      return secretsInText(text).map((what) => `${place} holds ${what}`);
    },
  );
  // Imported text keeps a secret even after its field is cleared.
  for (const [file, text] of Object.entries({ ...resource.origin?.files, ...resource.drafts })) {
    found.push(...secretsInText(text).map((what) => `The original text of ${file} holds ${what}`));
  }
  return found;
}

function secretsInText(text: string): string[] {
  return secretTexts.filter(([, pattern]) => pattern.test(text)).map(([what]) => what);
}

/** An environment variable or the like, with a telling name and a literal value. */
function isSecretRow(row: unknown): boolean {
  if (!isRecord(row) || !secretName.test(String(row.name ?? row.key ?? ''))) return false;
  return [row.value, row.sample, row.default].some((value) => typeof value === 'string' && value !== '');
}
