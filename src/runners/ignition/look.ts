import { counted } from '../../formats/prose.ts';
import type { Host, Outcome } from '../runner.ts';
import { type Disk, diskSize, type Survey } from './findings.ts';
import { type Records, runScript } from './session.ts';

export async function look(host: Host): Promise<Outcome> {
  const { records, failure } = await runScript(host, 'look', []);
  if (failure) return failure;
  const survey = surveyOf(records);
  return {
    state: 'done',
    message: `${survey.system.name}, ${counted(survey.disks.length, 'disk')}`,
    findings: survey,
  };
}

export function surveyOf(records: Records): Survey {
  const linesOf = (name: string): string[] =>
    new TextDecoder().decode(records.attachment(name)).match(/.+/g) ?? [];
  const release = new Map(
    linesOf('os-release').map((line) => line.replace(/["']/g, '').split('=', 2) as [string, string]),
  );
  const wordsOf = (name: string): string[][] => linesOf(name).map((line) => line.trim().split(/\s+/));
  const addresses = new Map(wordsOf('addresses').map(([name, , ...found]) => [name, found]));
  const push = records.text('push');
  return {
    lastPush: push ? { id: push, paths: records.names('pushed') } : undefined,
    system: { id: release.get('ID') ?? 'linux', name: (release.get('PRETTY_NAME') ?? 'Linux').slice(0, 100) },
    architecture: records.text('architecture') ?? '',
    isLive: records.has('live'),
    boot: records.text('boot') ?? '',
    installers: records.all('installer').flat(),
    disks: records.all('disk').map(([path = '', fingerprint = '', ...use]) => ({
      path,
      fingerprint,
      use: use.join(' ') || undefined,
      links: records.all('link').flatMap(([disk, ...link]) => (disk === path ? link.join(' ') : [])),
      ...readRows(linesOf(path.replace(/.*\//, '')).map(readPairs)),
    })),
    interfaces: wordsOf('links')
      .filter(([name]) => name !== 'lo')
      .map(([name = '', , mac]) => ({
        // A VLAN is listed with its parent, as eth0.10@eth0.
        name: name.replace(/@.*/, ''),
        mac: mac?.includes(':') ? mac : undefined,
        addresses: addresses.get(name)?.filter((word) => word.includes('/')) ?? [],
      })),
  };
}

type Row = Partial<Record<string, string>>;

function readRows(rows: Row[]): Pick<Disk, 'bytes' | 'model' | 'serial' | 'contents'> {
  const [disk = {}] = rows;
  const contents = rows
    .filter((row) => row !== disk || row.FSTYPE)
    .map(({ NAME, SIZE, FSTYPE, LABEL, PARTLABEL }) => {
      const label = LABEL ?? PARTLABEL;
      return [NAME, diskSize(Number(SIZE)), FSTYPE, label && `"${label}"`].filter(Boolean).join(' ');
    });
  return { bytes: Number(disk.SIZE ?? 0), model: disk.MODEL, serial: disk.SERIAL, contents };
}

/** A row of `lsblk --pairs`, which writes each unsafe byte as \xNN. */
function readPairs(line: string): Row {
  const decode = (escapes: string): string =>
    new TextDecoder().decode(
      Uint8Array.from(escapes.split('\\x').slice(1), (hex) => Number.parseInt(hex, 16)),
    );
  return Object.fromEntries(
    [...line.matchAll(/(\w+)="([^"]*)"/g)].map(([, name, value = '']) => [
      name,
      value.replace(/(\\x[0-9a-f]{2})+/gi, decode).trim() || undefined,
    ]),
  );
}
