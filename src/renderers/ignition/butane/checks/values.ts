import { toBytes } from '../../../../formats/bytes.ts';
import { cleanPath } from '../../../../formats/unix-path.ts';
import type { Report } from '../../report.ts';

export function checkPath(path: string | undefined, report: Report): void {
  if (!path) {
    report.error('required', 'An absolute path is required here.');
    return;
  }
  const value = cleanPath(`/${path}`);
  if (value === path) return;
  const fix = { title: `Change to ${value}`, value };
  if (path.startsWith('/'))
    report.error('unclean-path', `Write "${path}" in its shortest form, "${value}".`, { fix });
  else report.error('relative-path', `"${path}" must be absolute, starting with a slash.`, { fix });
}

export function checkLabel(label: string | undefined, kind: string, limit: number, report: Report): void {
  const size = toBytes(label ?? '').length;
  if (size > limit)
    report.error('label-too-long', `${kind} labels hold ${limit} bytes, but this has ${size}.`);
}
