import { select } from '../builders.ts';
import type { Machine } from '../machine.ts';

/** The most user data that each cloud's API takes, in bytes before any base64. */
const clouds = {
  ec2: { label: 'Amazon EC2', bytes: 16_384 },
  azure: { label: 'Azure', bytes: 65_535 },
  digitalocean: { label: 'DigitalOcean', bytes: 65_536 },
  gce: { label: 'Google Compute Engine', bytes: 262_144 },
  hetzner: { label: 'Hetzner Cloud', bytes: 32_768 },
  // Nova counts 65,535 characters of base64.
  openstack: { label: 'OpenStack', bytes: 49_149 },
};

type LimitedCloud = keyof typeof clouds;

export type Cloud = LimitedCloud | 'bare-metal';

const limitLabels = Object.entries(clouds).map(([id, { label, bytes }]) => [
  id,
  `${label} (${String(bytes).replace(/\B(?=(\d{3})+$)/g, ',')} bytes)`,
]);

export const cloud = select([...Object.keys(clouds), 'bare-metal'] as Cloud[], {
  label: 'Size limit',
  help: "The cloud whose limit on user data the result is measured against. It doesn't change any file.",
  optionLabels: { ...Object.fromEntries(limitLabels), 'bare-metal': 'Bare metal or PXE (no limit)' },
});

export function isCloud(id: string | undefined): id is LimitedCloud {
  return id !== undefined && Object.hasOwn(clouds, id);
}

export function userDataLimit(id: string | undefined): Machine['limit'] {
  return isCloud(id) ? { cloud: clouds[id].label, bytes: clouds[id].bytes } : undefined;
}
