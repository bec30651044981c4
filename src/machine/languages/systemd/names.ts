import { toBytes } from '../../../formats/bytes.ts';
import { cleanPath } from '../../../formats/unix-path.ts';

/** What follows a name's last dot: `service` for `app.service`. */
export function suffixOf(name: string): string {
  return /\.([^./]*)$/.exec(name)?.[1] ?? '';
}

/** The name that stands for a path, as `systemd-escape --path` gives it: `var-lib-data` for `/var/lib/data`. */
export function escapePath(path: string): string {
  const escaped = cleanPath(path)
    .slice(1)
    .replace(/^\.|[^\w:./]/gu, (char) =>
      [...toBytes(char)].map((byte) => `\\x${byte.toString(16).padStart(2, '0')}`).join(''),
    );
  return escaped.replaceAll('/', '-') || '-';
}

/** The folders whose drop-ins apply to a unit or a Quadlet, the most specific first. */
export function dropinFolders(name: string): string[] {
  const type = suffixOf(name);
  const [stem = '', instance] = name.slice(0, -type.length - 1).split('@');
  const prefixes = [...stem.matchAll(/-/g)].map(({ index }) => stem.slice(0, index + 1)).reverse();
  const stems = [
    ...(instance ? [`${stem}@`] : []),
    ...prefixes.flatMap((prefix) => (instance === undefined ? [prefix] : [`${prefix}@`, prefix])),
  ];
  return [name, ...stems.map((other) => `${other}.${type}`), type].map((owner) => `${owner}.d`);
}
