import { expect, test } from 'vitest';
import { applyEdit } from './editor.ts';
import { openAll } from './open.ts';
import { parseProject } from './project-file.ts';
import { renderResource } from './render.ts';
import { newProject } from './resources.ts';
import { serializeProject } from './stored.ts';

const key = `ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI${'A'.repeat(43)}\n`;
const values = {
  config: {
    variant: 'fcos',
    version: '1.5.0',
    passwd: { users: [{ name: 'ops', ssh_authorized_keys_local: ['ops.pub'] }] },
  },
  localFiles: [{ path: 'ops.pub', text: key }],
};
const alone = newProject('p', [{ kind: 'ignition', name: 'lab', target: 'butane', values }]);
const withHosts = applyEdit(applyEdit(alone, 1, { type: 'add-host' }), 1, { type: 'add-host' });
const renderings = (project) => openAll(project).map((resource) => renderResource(resource));
const problemsIn = (project) => renderings(project).flatMap(({ diagnostics }) => diagnostics);
const usersIn = (project) => renderings(project).map(({ machines }) => machines[0].users.at(-1).name);
const form = (project, id, path, value) =>
  applyEdit(project, id, { type: 'form', operations: [{ path, value }] });

test('hosts stand beside their base, whose output is unchanged', () => {
  expect([...withHosts.files.keys()].sort()).toEqual([
    'lab/config.bu',
    'lab/host-2.bu',
    'lab/host.bu',
    'lab/ops.pub',
  ]);
  expect(problemsIn(withHosts)).toEqual([]);
  const outputOf = (project) => renderings(project)[0].files.find(({ userData }) => userData).text;
  expect(outputOf(withHosts)).toBe(outputOf(alone));
});

test("a host's edit leaves the base alone, and the base's reaches each host, also after a reload", () => {
  const own = form(withHosts, 2, ['config', 'kernel_arguments', 'should_exist'], ['quiet']);
  expect(own.files.get('lab/config.bu').text).toBe(alone.files.get('lab/config.bu').text);
  const { project } = parseProject(serializeProject(own));
  const renamed = form(project, project.resources[0].id, ['config', 'passwd', 'users', 0, 'name'], 'dev');
  expect([usersIn(renamed), problemsIn(renamed)]).toEqual([['dev', 'dev', 'dev'], []]);
});

test("a local file that the base gains later is the hosts' too", () => {
  const withFile = form(withHosts, 1, ['localFiles', 1], { path: 'motd', text: 'Hello\n' });
  const named = form(
    withFile,
    1,
    ['config', 'storage', 'files'],
    [{ path: '/etc/a', contents: { local: 'motd' } }],
  );
  expect(problemsIn(named)).toEqual([]);
  expect(renderings(named)[1].machines[0].entries.map(({ path }) => path)).toContain('/etc/a');
});

test('deleting a host, or the base, leaves the files that the others read', () => {
  for (const id of [1, 2]) {
    const rest = applyEdit(withHosts, id, { type: 'remove' });
    expect([usersIn(rest), problemsIn(rest)]).toEqual([['ops', 'ops'], []]);
  }
});
