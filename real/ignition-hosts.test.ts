import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { pushIdAt } from '../src/runners/ignition/job.ts';
import { scripts } from '../src/runners/ignition/scripts.ts';
import { elevated } from '../src/runners/ignition/session.ts';
import { makeMachine, type ScratchMachine } from '../src/runners/ignition/testing/machines.ts';
import { fileWith, withMachine } from '../src/runners/ignition/testing/runs.ts';
import { shellcheck } from './support/shellcheck.ts';

test('every script passes shellcheck', () => {
  expect([...Object.values(scripts), elevated('true')].map(shellcheck).join('')).toBe('');
});

const { rig, machine, visit, forFirst } = withMachine();
const owned = { user: { id: 1234 }, group: { id: 4321 } };
const unit = '[Service]\nExecStart=/bin/true\n[Install]\nWantedBy=multi-user.target\n';
const config = JSON.stringify({
  ignition: { version: '3.3.0' },
  storage: {
    directories: [{ path: '/srv/data', mode: 0o750, ...owned }, { path: '/srv/plain' }],
    files: [
      fileWith('/srv/data/deep/er/secret', 'x', { mode: 0o400, ...owned }),
      fileWith('/srv/tool', Uint8Array.of(0, 255, 10, 0), { mode: 0o755, group: { id: 7 } }),
      fileWith("/srv/it's ü $(x) *", '\ufeffa\r\n\n', { append: [{ source: 'data:,more' }] }),
      { path: '/srv/empty' },
    ],
    links: [{ path: '/srv/link', target: '../no where' }],
  },
  systemd: {
    units: [
      {
        name: 'app.service',
        enabled: true,
        contents: unit,
        dropins: [{ name: 'a.conf', contents: '[Unit]\n' }],
      },
      { name: 'off.service', enabled: false, contents: unit },
      { name: 'noisy.service', mask: true },
    ],
  },
});

function boot({ home, root, put, write }: ScratchMachine) {
  put('etc/selinux/config', 'SELINUXTYPE=targeted\n');
  write('programs/setfiles', '#!/bin/sh\n');
  write('config.ign', config);
  const files = ['-config-cache', join(home, 'config.ign'), '-state-file', join(home, 'state')];
  execFileSync(
    '/usr/lib/dracut/modules.d/30ignition/ignition',
    ['-platform', 'file', '-stage', 'files', '-root', root, ...files, '-log-to-stdout'],
    { env: { PATH: `${join(home, 'programs')}:/usr/sbin:/usr/bin` } },
  );
  execFileSync('systemctl', ['--root', root, 'preset-all'], { stdio: 'pipe' });
}

const treeOf = ({ root }: ScratchMachine) =>
  execFileSync(
    'bash',
    ['-c', `find srv etc/systemd/system -printf '%p %y %m %U %G %l\\n' -type f -exec cksum {} + | sort`],
    {
      cwd: root,
      encoding: 'utf8',
    },
  );

test('a host that the real Ignition has set up has no differences', async () => {
  boot(machine);
  expect((await visit('compare', { configs: forFirst(config) })).findings.differences).toEqual([]);
});

test('a push to an empty host leaves what the real Ignition does', async () => {
  const booted = makeMachine(rig, rig.hosts[1]);
  boot(booted);
  const { findings } = await visit('compare', { configs: forFirst(config) });
  const differences = findings.differences.map(({ name, seen }) => ({ name, seen }));
  const changes = forFirst({ differences, restart: [] });
  expect(await visit('push', { id: pushIdAt(new Date()), configs: forFirst(config), changes })).toMatchObject(
    { state: 'done' },
  );
  expect(treeOf(machine)).toBe(treeOf(booted));
});
