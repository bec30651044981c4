import { userInfo } from 'node:os';
import type { Rig } from '../../src/bridge/testing/rig.ts';
import { makeMachine } from '../../src/runners/ignition/testing/machines.ts';

export const appUnit =
  '[Service]\nExecStart=/usr/bin/cat /etc/app.conf\n\n[Install]\nWantedBy=multi-user.target\n';

/** Two scratch machines, and a resource whose nodes table leads to them. */
export function twoNodes(rig: Rig, moreFiles: object[] = []) {
  const hosts = rig.hosts.slice(0, 2);
  const values = {
    config: {
      variant: 'flatcar',
      version: '1.1.0',
      passwd: { users: [{ name: userInfo().username, ssh_authorized_keys: [rig.authority.publicKey] }] },
      storage: {
        files: [
          { path: '/etc/app.conf', contents: { inline: 'listen = ${ip}\npassword = new-secret\n' } },
          { path: '/etc/issue.d/disk.issue', contents: { inline: '${disk}\n' } },
          ...moreFiles,
        ],
      },
      systemd: { units: [{ name: 'app.service', enabled: true, contents: appUnit }] },
    },
    template: {
      enabled: true,
      variables: [{ name: 'ip' }, { name: 'disk' }],
      nodes: hosts.map((host, at) => ({
        name: `node${at + 1}`,
        values: [
          { key: 'ip', value: host },
          { key: 'disk', value: 'any' },
        ],
      })),
    },
  };
  return {
    hosts,
    machines: hosts.map((host) => makeMachine(rig, host)),
    resource: { kind: 'ignition', name: 'nodes', target: 'butane', values },
  };
}
