import { type Disk, type Drift, describeDisk, type Survey } from '../../runners/ignition/findings.ts';

export function diskLines(disk: Disk): string[] {
  const notes = [
    ...disk.links,
    ...(disk.contents.length > 0 ? disk.contents : ['No partition or filesystem']),
  ];
  return [
    `  ${describeDisk(disk)}${disk.use ? ` (in use: ${disk.use})` : ''}`,
    ...notes.map((note) => `    ${note}`),
  ];
}

export function surveyLines({
  system,
  architecture,
  isLive,
  installers,
  disks,
  interfaces,
}: Survey): string[] {
  return [
    `  ${system.name}, ${architecture}${isLive ? ', running from memory' : ''}`,
    `  Installers: ${installers.join(', ') || 'none'}`,
    ...disks.flatMap(diskLines),
    ...interfaces.map(({ name, mac, addresses }) => `  ${[name, mac ?? [], addresses].flat().join(' ')}`),
  ];
}

export function driftLines({ differences, reinstallOnly }: Drift): string[] {
  return [
    ...(differences.length === 0 ? ['  No differences.'] : []),
    ...differences.flatMap(({ name, summary, obstacle, diff = [] }) => [
      `  ${name}: ${summary}${obstacle ? `. It can't be pushed. ${obstacle}` : ''}`,
      ...diff.map((line) => `    ${line}`),
    ]),
    ...(reinstallOnly.length > 0 ? ['  Not compared, and applied only by a reinstall:'] : []),
    ...reinstallOnly.map((part) => `    ${part}`),
  ];
}
