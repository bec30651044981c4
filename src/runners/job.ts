import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { z } from 'zod';
import { toBytes } from '../formats/bytes.ts';
import { hostCheck, identityFileCheck, portCheck, userCheck } from '../schemas/ssh.ts';
import type { Job } from './runner.ts';

export const mostHosts = 1000;

export const hostsSchema = z
  .array(hostCheck)
  .min(1, 'Add at least one host.')
  .max(mostHosts, `A run takes at most ${mostHosts} hosts.`)
  .refine((hosts) => new Set(hosts).size === hosts.length, 'List each host once.');

export const sshSchema = z.strictObject({
  os_user: userCheck,
  ssh_port: portCheck.optional(),
  identity_file: identityFileCheck.optional(),
  bastion: z
    .strictObject({ host: hostCheck, user: userCheck.optional(), port: portCheck.optional() })
    .optional(),
});

export type SshSettings = z.infer<typeof sshSchema>;

/**
 * The same for two parsed jobs that would do the same to a host of one name. Who logs in makes no
 * difference, but a port or a bastion does: it decides which machine the name leads to.
 */
export function jobDigest({ hosts: _hosts, ssh, ...work }: Job): string {
  const route = [ssh.ssh_port, ssh.bastion?.host, ssh.bastion?.port];
  const entries = Object.entries(work).sort(([a], [b]) => a.localeCompare(b, 'en'));
  return digestOf(toBytes(JSON.stringify([route, entries])));
}

/** As `sha256sum` prints it. */
export function digestOf(bytes: Uint8Array): string {
  return bytesToHex(sha256(bytes));
}
