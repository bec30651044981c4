import { toBytes } from '../../../../formats/bytes.ts';
import { decodeDataUrl } from '../../../../formats/data-url.ts';
import { type GoUrl, parseGoUrl } from '../../../../formats/go-url.ts';
import type { Contents } from '../../../../schemas/ignition/butane/contents.ts';
import type { Spec } from '../../../../schemas/ignition/butane/specs.ts';
import type { Report } from '../../report.ts';
import type { Renamed } from '../names.ts';

export type Resource = Renamed<Contents>;

/** Each with the first Ignition 3 minor version that has it. */
const schemes = { http: 0, https: 0, tftp: 0, s3: 0, data: 0, gs: 2, arn: 4 };
const hashes = [
  { name: 'sha512', digits: 128, since: 0 },
  { name: 'sha256', digits: 64, since: 1 },
];

export function checkContents(
  contents: Resource,
  spec: Spec,
  report: Report,
  { hashNeedsSource = true } = {},
): void {
  const { source, compression, httpHeaders, verification } = contents;
  if (compression && compression !== 'gzip') {
    report
      .at('compression')
      .error('invalid-option', `Ignition can't unpack "${compression}". It knows only gzip.`);
  }
  if (source) checkSource(source, spec, report.at('source'));
  if (verification?.hash !== undefined) {
    const at = report.at('verification', 'hash');
    if (hashNeedsSource && source === undefined)
      at.error('hash-without-contents', 'There are no contents for this hash to verify.');
    checkHash(verification.hash, spec, at);
  }
  if (httpHeaders && !/^https?:/i.test(source ?? '')) {
    report
      .at('httpHeaders')
      .error('headers-without-http', 'Headers need a `source` with an http or https URL.');
  }
  report.at('httpHeaders').each(httpHeaders, ({ name, value }, at) => {
    if (!name) at.at('name').error('required', 'A header needs a `name`.');
    if (value === '')
      at.at('value').error('empty-header', "A header's value can't be empty. Fill it in or remove it.");
  });
}

/** Gives the URL where it is valid and has one of the schemes. */
export function checkUrl(text: string, allowed: readonly string[], report: Report): GoUrl | undefined {
  const url = parseGoUrl(text);
  if (url && allowed.includes(url.scheme)) return url;
  if (url)
    report.error(
      'url-scheme',
      `In this spec the URL must start with one of ${allowed.map((scheme) => `${scheme}:`).join(' ')}`,
    );
  else
    report.error(
      'invalid-url',
      "This isn't a valid URL. Look for a space or line break, a stray % or a bad port.",
    );
  return undefined;
}

function checkSource(source: string, spec: Spec, report: Report): void {
  const allowed = Object.entries(schemes).flatMap(([scheme, since]) =>
    spec.ignition >= since ? scheme : [],
  );
  const url = checkUrl(source, allowed, report);
  if (url?.scheme === 'data' && !decodeDataUrl(source)) {
    const forms = 'Write `data:,` and percent-encoded text, or `data:;base64,` and padded base64.';
    report.error('invalid-data-url', `Ignition can't decode this data URL. ${forms}`);
  }
  if (url?.scheme === 'arn' && !isS3Object(url.opaque)) {
    report.error('invalid-arn', 'The ARN must name an S3 object, as in arn:aws:s3:::bucket/key.');
  }
  if (
    (url?.scheme === 's3' || url?.scheme === 'arn') &&
    new URLSearchParams(url.query).get('versionId') === ''
  ) {
    report.error('empty-version-id', '`versionId` has no value. Fill it in or remove it.');
  }
}

function isS3Object(arn: string): boolean {
  const [, resource] = /^[^:]*:s3:[^:]*:[^:]*:(.*)$/.exec(arn) ?? [];
  return resource !== undefined && arn.split('/').length >= (resource.startsWith('accesspoint/') ? 3 : 2);
}

function checkHash(hash: string, spec: Spec, report: Report): void {
  const known = hashes.filter(({ since }) => spec.ignition >= since);
  const used = known.find(({ name }) => hash.startsWith(`${name}-`));
  if (!used) {
    const prefixes = known.map(({ name }) => `\`${name}-\``).join(' or ');
    report.error(
      'invalid-hash',
      `In this spec a hash starts with ${prefixes}, and then has the digest in hex.`,
    );
    return;
  }
  const digits = toBytes(hash).length - used.name.length - 1;
  if (digits !== used.digits)
    report.error(
      'invalid-hash',
      `A ${used.name} digest has ${used.digits} hex digits, but this has ${digits}.`,
    );
}
