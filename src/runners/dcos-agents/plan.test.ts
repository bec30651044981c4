import { expect, test } from 'vitest';
import { presets } from '../../project/presets/presets.ts';
import { renderResource } from '../../project/render.ts';
import { planInstall, questionsOf, scriptOf } from './plan.ts';

const resourceOf = (id) => presets.find((preset) => preset.id === id).resources[0];
const { values } = resourceOf('dcos-module');
const answers = {
  'agent_ips.0': '192.0.2.1 192.0.2.2',
  dcos_version: '1.12.3',
  bootstrap_private_ip: ' 192.0.2.10 ',
  os_user: 'core',
};

test('each expression that a run needs is a question', () => {
  const questions = questionsOf({ ...values, trigger: [{ expr: 'var.unneeded' }] });
  expect(questions.map(({ key }) => key)).toEqual(Object.keys(answers));
  expect(planInstall(values, { ...answers, os_user: ' ' }).problems).toMatchObject([{ key: 'os_user' }]);
});

test.each([
  ['dcos-install', {}],
  ['dcos-rolling-upgrade', {}],
  ['dcos-module', answers],
])('%s runs the script that it exports', (id, given) => {
  const exported = renderResource(resourceOf(id)).files.find(({ executable }) => executable);
  expect(scriptOf(planInstall(resourceOf(id).values, given).install).text).toBe(exported.text);
});

test.each(['a, b,c', 'a\r\nb\r\n', '["a","b"]', 'tolist([\n  "a",\n  "b",\n])'])(
  'hosts may be given as %j',
  (hosts) => {
    expect(planInstall(values, { ...answers, 'agent_ips.0': hosts }).install?.hosts).toEqual(['a', 'b']);
  },
);

test('numbers and switches are read from text, and a repeated host runs once', () => {
  const asked = { ssh_port: { expr: 'a' }, dcos_skip_checks: { expr: 'b' }, agent_ips: ['a', 'b', 'a'] };
  const { install } = planInstall(
    { ...resourceOf('dcos-install').values, ...asked },
    { ssh_port: '2222', dcos_skip_checks: 'true' },
  );
  expect(install).toMatchObject({
    hosts: ['a', 'b'],
    ssh: { ssh_port: 2222 },
    settings: { dcos_skip_checks: true },
  });
});

test.each([
  ['dcos_version', '1; false', 'dcos_version', /such as 1.12.3/],
  ['agent_ips.0', 'a -oProxyCommand=false', 'agent_ips.0', /^"-oProxyCommand=false": Enter an IP/],
  ['agent_ips.0', 'a 10.0.0.256', 'agent_ips.0', /^"10.0.0.256"/],
  ['agent_ips.0', 'a', 'num_agents', /up to 1,/],
])('%s = %j is a problem at %s', (key, answer, at, message) => {
  expect(planInstall(values, { ...answers, [key]: answer }).problems).toMatchObject([
    { key: at, message: expect.stringMatching(message) },
  ]);
});
