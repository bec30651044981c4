import { expect, test } from 'vitest';
import { renderResource } from '../../project/render.ts';
import { applyFix } from '../../project/testing/edit.ts';

const sound = { agent_ips: ['a', 'b'], num_agents: 2, bootstrap_private_ip: '192.0.2.10' };
const resourceWith = (changes, target = 'module-0.11') => ({
  kind: 'dcos-agents',
  name: 'agents',
  target,
  values: { ...sound, ...changes },
});
const problemsOf = (resource) => renderResource(resource).diagnostics;
const upgrade = (dcos_version) => ({ dcos_install_mode: 'upgrade', dcos_version });
const source = 'dcos-install-private-agents-remote-exec/null';

test.each([
  {
    code: 'dcos-repeated-host',
    mistake: { agent_ips: ['a', 'b', 'a'], num_agents: { expr: 'var.n' } },
    nearMiss: { agent_ips: ['a', 'aa'] },
    mended: { num_agents: { expr: 'var.n' } },
  },
  {
    code: 'dcos-unused-hosts',
    mistake: { num_agents: 1 },
    nearMiss: { num_agents: { expr: '1' } },
    mended: {},
  },
  {
    code: 'dcos-too-few-hosts',
    mistake: { num_agents: 3 },
    nearMiss: { num_agents: 3, agent_ips: ['a', { expr: 'var.more' }] },
    mended: {},
  },
  {
    code: 'dcos-checks-not-skipped',
    mistake: { ...upgrade('1.9.8'), dcos_skip_checks: true },
    nearMiss: { ...upgrade('1.10.0'), dcos_skip_checks: true },
    mended: upgrade('1.9.8'),
  },
  {
    code: 'dcos-module-namespace',
    mistake: { module_source: `terraform-dcos/${source}` },
    nearMiss: { module_source: `dcos-terraform/${source}` },
    mended: {},
  },
])('$code', ({ code, mistake, nearMiss, mended }) => {
  const problems = problemsOf(resourceWith(mistake));
  expect(problems).toMatchObject([{ code }]);
  expect(problemsOf(resourceWith(nearMiss))).toEqual([]);
  const fixed = applyFix(resourceWith(mistake), problems[0].fix);
  expect([fixed.target, fixed.values]).toEqual([resourceWith(mended).target, resourceWith(mended).values]);
  expect(problemsOf(fixed)).toEqual([]);
});

test('dcos-ignored-by-module', () => {
  const bastion = { bastion: { host: 'c' }, os_user: 'core' };
  expect(problemsOf(resourceWith(bastion))).toMatchObject([
    { code: 'dcos-ignored-by-module', fix: { upgrade: true } },
  ]);
  expect(problemsOf(resourceWith({ ssh_port: 22 }))).toEqual([]);
  expect(problemsOf(resourceWith(bastion, 'terraform-1.4'))).toEqual([]);
});

test('dcos-no-upgrade', () => {
  expect(problemsOf(resourceWith(upgrade('1.1')))).toMatchObject([
    { code: 'dcos-no-upgrade', severity: 'error' },
  ]);
  expect(problemsOf(resourceWith(upgrade('1.11')))).toEqual([]);
});
