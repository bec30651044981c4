import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import {
  agent,
  imported,
  mainOf,
  problemsOf,
  template,
} from '../../renderers/coder-template/testing/templates.ts';
import { coderTemplateUpgrader } from './upgrader.ts';

function upgrade(resource) {
  const { target, values, parsed, notes } = coderTemplateUpgrader.upgrade(resource);
  return {
    upgraded: { ...resource, target, values, parsed },
    notes: notes.map(({ outcome, what }) => `${outcome} ${what}`),
  };
}

test('an imported template keeps its text, and its hand-written blocks follow', async () => {
  const resource = imported(readFileSync(new URL('fixtures/old/main.tf', import.meta.url), 'utf8'));
  expect(problemsOf(resource)).toEqual([]);
  const { upgraded, notes } = upgrade(resource);
  expect(problemsOf(upgraded)).toEqual([]);
  await expect(mainOf(upgraded)).toMatchFileSnapshot('golden/upgraded.tf');
  expect(notes).toEqual([
    'changed The provider version',
    'changed data.coder_workspace.me.owner',
    'changed data.coder_workspace.me.owner_email',
    'changed startup_script and startup_script_timeout of the agent dev',
    'changed login_before_ready of the agent dev',
    'changed name of the app web',
    'changed relative_path of the app web',
    'dropped feature_use_managed_variables',
  ]);
});

test.each([
  [false, 'blocking'],
  [true, 'non-blocking'],
  [{ expr: '1 > 2' }, { expr: '(1 > 2) ? "non-blocking" : "blocking"' }],
])('login_before_ready %j becomes a behavior', (login_before_ready, startup_script_behavior) => {
  const { upgraded } = upgrade(template({ agents: [{ ...agent, login_before_ready }] }, 'coder-0.6'));
  expect(upgraded.values).toEqual({ agents: [{ ...agent, startup_script_behavior }] });
});

test('a timeout with no script is reported as dropped', () => {
  const { upgraded, notes } = upgrade(
    template({ agents: [{ ...agent, shutdown_script_timeout: 9 }] }, 'coder-0.6'),
  );
  expect(upgraded.values).toEqual({ agents: [agent] });
  expect(notes).toContain('dropped shutdown_script_timeout of the agent main');
});

test('there is nothing after 2.x', () => expect(coderTemplateUpgrader.upgrade(template({}))).toBeUndefined());
