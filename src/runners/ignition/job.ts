import { z } from 'zod';
import { hostsSchema, sshSchema } from '../job.ts';

export const systems = {
  flatcar: { name: 'Flatcar', installer: 'flatcar-install', channels: ['stable', 'beta', 'alpha', 'lts'] },
  fcos: { name: 'Fedora CoreOS', installer: 'coreos-installer', channels: ['stable', 'testing', 'next'] },
} as const;

/** No wildcard, which systemctl would expand. */
export const unitNamePattern = /^[\w:.@\\-]{1,250}\.[a-z]+$/;

const os = z.enum(['flatcar', 'fcos']);
const byHost = <Value extends z.ZodType>(value: Value) => z.record(z.string(), value);
/** Each host's Ignition JSON. */
const configs = byHost(z.string());
/** When it was ordered, such as 20260114T093000.123Z. */
const pushId = z.string().regex(/^\d{8}T\d{6}\.\d{3}Z$/);

const base = z.strictObject({ kind: z.literal('ignition'), hosts: hostsSchema, ssh: sshSchema });

const installJob = base
  .extend({
    action: z.literal('install'),
    os,
    configs,
    /** As `look` found them. */
    disks: byHost(
      z.strictObject({ path: z.string().regex(/^\/dev\/\w[\w/-]*$/), fingerprint: z.hash('sha256') }),
    ),
    /** The installer's own choice, if unset. */
    channel: z.string().optional(),
    reboot: z.boolean(),
  })
  .refine(({ os, channel }) => channel === undefined || systems[os].channels.some((one) => one === channel), {
    path: ['channel'],
    message: 'This system has no such channel.',
  });

const pushJob = base.extend({
  action: z.literal('push'),
  id: pushId,
  os: os.optional(),
  configs,
  changes: byHost(
    z.strictObject({
      /** As `compare` found them. */
      differences: z.array(z.strictObject({ name: z.string(), seen: z.string().regex(/^[\w -]{1,120}$/) })),
      restart: z.array(z.string().regex(unitNamePattern)),
    }),
  ),
});

export const ignitionJobSchema = z
  .discriminatedUnion('action', [
    base.extend({ action: z.literal('look') }),
    installJob,
    base.extend({
      action: z.literal('compare'),
      os: os.optional(),
      configs,
      /** The values of secret variables. A file that holds one is shown as a private one is. */
      secrets: z.array(z.string().min(1)).optional(),
    }),
    pushJob,
    base.extend({ action: z.literal('rollback'), id: pushId }),
  ])
  .superRefine((job, context) => {
    for (const [key, table] of Object.entries(job)) {
      if (!['configs', 'disks', 'changes'].includes(key)) continue;
      const lacking = job.hosts.find((host) => !Object.hasOwn(table as object, host));
      if (lacking) context.addIssue({ code: 'custom', path: [key], message: `${lacking} has no entry.` });
    }
  });

export type IgnitionJob = z.infer<typeof ignitionJobSchema>;
export type JobOf<Action extends IgnitionJob['action']> = Extract<IgnitionJob, { action: Action }>;

export function pushIdAt(time: Date): string {
  return time.toISOString().replace(/[-:]/g, '');
}

/** Such as "2026-01-14 09:30:00 UTC". */
export function timeOfPush(id: string): string {
  return id.replace(/^(....)(..)(..)T(..)(..)(..).*/, '$1-$2-$3 $4:$5:$6 UTC');
}
