import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { remoteProgram } from '../src/bridge/remote-program.ts';
import { withRig } from '../src/bridge/testing/runs.ts';
import { toBytes } from '../src/formats/bytes.ts';
import { importFiles } from '../src/project/import.ts';
import { dcosAgentsPresets } from '../src/project/presets/dcos-agents.ts';
import { renderResource } from '../src/project/render.ts';
import { upgradeResource } from '../src/project/upgrade.ts';
import { agentScript } from '../src/renderers/dcos-agents/script.ts';
import { valuesOn } from '../src/renderers/dcos-agents/testing/values.ts';
import { checkScript } from '../src/runners/dcos-agents/check-script.ts';
import { shellcheck } from './support/shellcheck.ts';
import { createModule, formatProblems, validationErrors } from './support/tofu.ts';

function filesOf(values, target = 'terraform-1.4') {
  const { files } = renderResource({ kind: 'dcos-agents', name: 'agents', target, values });
  return Object.fromEntries(files.map(({ path, text }) => [path, text]));
}

const presets = dcosAgentsPresets.map(({ id, resources: [resource] }) => ({ id, ...resource }));

test.each(presets)('$id passes shellcheck', ({ values, target }) => {
  expect(shellcheck(filesOf(values, target)['private-agent.sh'])).toBe('');
});

test.each(presets.filter(({ target }) => target === 'terraform-1.4'))(
  '$id is formatted and valid',
  ({ values }) => {
    expect(formatProblems(filesOf(values))).toBe('');
    expect(validationErrors(filesOf(values))).toEqual([]);
  },
);

test('fields that hold variables give a folder that is valid by itself', () => {
  const files = filesOf({
    agent_ips: { expr: 'var.ips' },
    bootstrap_private_ip: { parts: ['bootstrap.', { expr: 'var.domain' }] },
    os_user: { expr: 'var.login.user' },
    bastion: { host: { expr: 'var.ips[0]' } },
  });
  expect(formatProblems(files)).toBe('');
  expect(validationErrors(files)).toEqual([]);
});

test('an imported module call upgrades to formatted, valid HCL', () => {
  const values = {
    agent_ips: [{ expr: 'var.ips' }],
    num_agents: 2,
    bootstrap_private_ip: { expr: 'var.ips[0]' },
  };
  const text = `variable "ips" {}\n\n${filesOf(values, 'module-0.11')['main.tf']}`;
  const [imported] = importFiles([{ path: 'main.tf', bytes: toBytes(text) }]).imported;
  const { files } = renderResource(upgradeResource(imported.resource).resource);
  const upgraded = Object.fromEntries(files.map((file) => [file.path, file.text]));
  expect(formatProblems(upgraded)).toBe('');
  expect(validationErrors(upgraded)).toEqual([]);
});

test('tofu fmt leaves seeded random values alone', () => {
  const samples = fc.sample(valuesOn['terraform-1.4'], { seed: 1, numRuns: 100 });
  const files = samples.map((values, index) => [
    `${index}.tf`,
    filesOf({ ...values, file: undefined })['main.tf'],
  ]);
  expect(formatProblems(Object.fromEntries(files))).toBe('');
});

test('every shape of script passes shellcheck', () => {
  const scripts = ['install', 'upgrade', undefined].flatMap((dcos_install_mode) =>
    ['1.8.8', '1.9.0', '1.12.3', undefined].flatMap((dcos_version) =>
      [true, false, undefined].map(
        (dcos_skip_checks) => agentScript({ dcos_install_mode, dcos_version, dcos_skip_checks }).text,
      ),
    ),
  );
  const checks = ['install', 'upgrade'].map((dcos_install_mode) =>
    checkScript({ dcos_install_mode, dcos_version: '1.12.3' }),
  );
  const withPath = agentScript({
    dcos_install_mode: 'upgrade',
    upgrade_path: '/upgrade/5f/dcos_node_upgrade.sh',
  }).text;
  const wrappers = [{}, { changesHost: true, input: new Uint8Array() }].map((parts) =>
    remoteProgram({ text: 'true', ...parts }),
  );
  expect([...new Set([...scripts, withPath, ...checks, ...wrappers])].map(shellcheck).join('')).toBe('');
});

describe('tofu apply over SSH', () => {
  const { rig } = withRig({ sshdConfig: ['LogLevel VERBOSE'] });
  const calls = () => rig.hosts.map((host) => rig.host(host).calls());

  function moduleOf(changes: object, around = '') {
    const { folder, env, remove } = createModule({
      ...filesOf(rig.values(changes)),
      'around.tf': around,
    });
    onTestFinished(remove);
    // Asynchronous, since the bootstrap node is in this process.
    return (...args: string[]) =>
      promisify(execFile)('tofu', ['apply', '-auto-approve', '-no-color', ...args], {
        cwd: folder,
        env: { ...env, SSH_AUTH_SOCK: '' },
      });
  }

  test('installs on each host, and a second run leaves an installed host alone', async () => {
    const apply = moduleOf({});
    await apply();
    expect((await apply('-replace=terraform_data.private_agents[0]')).stdout).toContain('Already installed');
    expect(calls()).toEqual(rig.hosts.map(() => ['dcos_install.sh slave']));
  });

  test('takes expressions, goes through a bastion, and runs again for a new mode or version', async () => {
    const apply = moduleOf(
      {
        agent_role: 'public',
        agent_ips: [{ expr: `["${rig.hosts[0]}", "${rig.hosts[1]}"]` }],
        num_agents: 1,
        dcos_install_mode: { expr: 'var.mode' },
        dcos_version: { expr: 'var.release' },
        dcos_skip_checks: { expr: 'true' },
        depends_on: [{ expr: 'terraform_data.masters.id' }],
        bastion: { host: rig.bastion },
      },
      'resource "terraform_data" "masters" {}\n',
    );
    await apply('-var=mode=install', '-var=release=1.8.4');
    for (const release of ['1.8.8', '1.9.8', '1.10.0', '1.10.0'])
      await apply('-var=mode=upgrade', `-var=release=${release}`);
    const expected = [
      'dcos_install.sh slave_public',
      'dcos_install.sh -d slave_public',
      'dcos_node_upgrade.sh',
      'dcos_node_upgrade.sh --skip-checks',
    ];
    expect(calls()).toEqual([expected, [], []]);
    expect(rig.sshd.log()).toContain(`on ${rig.bastion} port`);
  });

  test("an expression's value can't become shell code", async () => {
    const apply = moduleOf({ num_agents: 1, dcos_version: { expr: 'var.release' } });
    const failure = await apply(`-var=release=1'; touch ~/ran; '$(touch ~/ran)`).catch((error) => error);
    expect(failure.stdout).toContain('Failed: DCOS_VERSION must match');
    expect(rig.host(rig.hosts[0]).has('ran')).toBe(false);
  });

  test('fails where the installer does', async () => {
    rig.host(rig.hosts[0]).behave('exit 3');
    await expect(moduleOf({ num_agents: 1 })()).rejects.toThrow(/status 3/);
  });
});
