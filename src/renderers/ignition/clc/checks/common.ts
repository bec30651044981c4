import { toBytes } from '../../../../formats/bytes.ts';
import { decodeDataUrl } from '../../../../formats/data-url.ts';
import { parseGoUrl } from '../../../../formats/go-url.ts';
import { alternatives } from '../../../../formats/prose.ts';
import type { ClcVerification } from '../../../../schemas/ignition/clc/ignition.ts';
import type { Report } from '../../report.ts';
import type { Dialect } from '../dialects.ts';
import { respellUrl } from '../go-text.ts';
import { readUnescaped } from '../layout.ts';
import { hashOf } from '../translate.ts';

export function checkAbsolute(value: string | undefined, dialect: Dialect, report: Report): void {
  if (value?.startsWith('/')) {
    checkUnescaped(value, dialect, report);
  } else if (value) {
    report.error('relative-path', `"${value}" must be an absolute path, starting with /.`);
  } else {
    report.error(
      'required',
      `\`${report.path.findLast((step) => typeof step === 'string')}\` needs an absolute path.`,
    );
  }
}

export function checkUrl(value: string | undefined, dialect: Dialect, report: Report): void {
  if (!value) return;
  const url = parseGoUrl(value);
  if (!url) {
    report.error('invalid-url', "This isn't a URL. Look for a space in the host, a bad port or a stray %.");
  } else if (!dialect.urlSchemes.includes(url.scheme)) {
    const schemes = alternatives(dialect.urlSchemes.map((scheme) => `${scheme}:`));
    report.error('invalid-url', `Ignition 2.${dialect.spec} fetches only URLs that start with ${schemes}`);
  } else if (url.scheme === 'data' && !decodeDataUrl(dialect.spec === 0 ? respellUrl(value) : value)) {
    report.error(
      'invalid-url',
      'Write a data URL as `data:,` with percent-encoded text, or as `data:;base64,`.',
    );
  } else if (
    url.scheme === 's3' &&
    dialect.spec === 3 &&
    new URLSearchParams(url.query).get('versionId') === ''
  ) {
    report.error('invalid-url', 'Give `versionId` a value, or leave it out.');
  } else if (dialect.spec === 0 && /^[^/]*\/\/[^/?#]*@/.test(value)) {
    report.error('invalid-url', 'Provider 0.2 crashes on a URL with a user name in it. Use a later one.');
  } else if (dialect.spec === 0) {
    checkUnescaped(respellUrl(value), dialect, report);
  }
}

export function checkVerification(verification: ClcVerification | undefined, report: Report): void {
  if (!hashOf(verification)) return;
  const { function: algorithm, sum = '' } = verification?.hash ?? {};
  const digits = toBytes(sum).length;
  if (algorithm !== 'sha512') {
    report.at('hash', 'function').error('invalid-hash', 'Ignition 2 can verify only with sha512.');
  } else if (digits !== 128) {
    report.at('hash', 'sum').error('invalid-hash', `A SHA-512 sum has 128 digits, and this has ${digits}.`);
  }
}

function checkUnescaped(value: string, dialect: Dialect, report: Report): void {
  if (dialect.spec === 0 && readUnescaped(value) === undefined) {
    const message =
      "Provider 0.2 can't write a quote, a backslash or a control character here. Use a later one.";
    report.error('unwritable-text', message);
  }
}
