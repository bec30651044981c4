import { userInfo } from 'node:os';
import { beforeEach } from 'vitest';
import { withRig } from '../../../bridge/testing/runs.ts';
import { ignitionJobSchema } from '../job.ts';
import { makeMachine, type ScratchMachine } from './machines.ts';

/** Ignition JSON that lets the present user in. */
export const configWith = (parts: object = {}) =>
  JSON.stringify({
    ignition: { version: '3.3.0' },
    passwd: { users: [{ name: userInfo().username, sshAuthorizedKeys: ['ssh-ed25519 AAAA'] }] },
    ...parts,
  });

export const fileWith = (path: string, contents: string | Uint8Array, more: object = {}) => ({
  path,
  overwrite: true,
  contents: { source: `data:;base64,${Buffer.from(contents).toString('base64')}` },
  ...more,
});

/** A rig whose first host is a scratch machine, and ways to run a job there. */
export function withMachine() {
  const { rig, startOrder } = withRig();
  const machine = {} as ScratchMachine;
  beforeEach(() => void Object.assign(machine, makeMachine(rig, rig.hosts[0])));

  function start(action: string, fields: object = {}, parallel = 1) {
    const { os_user, ssh_port, identity_file } = rig.values();
    const ssh = { os_user, ssh_port, identity_file };
    const job = ignitionJobSchema.parse({ kind: 'ignition', action, hosts: [rig.hosts[0]], ssh, ...fields });
    return startOrder({ name: 'nodes', job, parallel });
  }

  async function visit<Findings>(action: string, fields: object = {}) {
    const run = start(action, fields);
    await run.ended;
    const [host] = rig.hosts;
    return { ...run.status().hosts[0], findings: run.findingsOf(host) as Findings, run };
  }

  return { rig, machine, start, visit, forFirst: <Value>(value: Value) => ({ [rig.hosts[0]]: value }) };
}
