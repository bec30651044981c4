import { describe, expect, test } from 'vitest';
import { renderResource } from '../../project/render.ts';
import { fixed, imported, mainOf, problemsOf } from './testing/templates.ts';

const agentWith = (line) =>
  `resource "coder_agent" "main" {\n  os   = "linux"\n  arch = "amd64"\n  ${line}\n}\n`;
const requiring = (version) =>
  `terraform {\n  required_providers {\n    coder = { source = "coder/coder", version = "${version}" }\n  }\n}\n`;
const found = (text) =>
  renderResource(imported(text)).diagnostics.map(({ severity, code, line }) => `${severity} ${code} ${line}`);

describe('in an attribute that the form could not read', () => {
  test.each([
    ['wrong-type 4', 'connection_timeout = "soon"', 'connection_timeout = "30"'],
    ['wrong-type 4', 'connection_timeout = true', 'connection_timeout = null'],
    ['wrong-type 4', 'env = "A=b"', 'env = merge({}, {})'],
    ['wrong-type 4', 'env = ["A=b"]', 'env = null'],
    ['wrong-type 4', 'env { A = "b" }', 'env = { A = "b" }'],
    ['wrong-type 4', 'motd_file = ["a"]', 'motd_file = 1'],
    ['wrong-type 4', 'display_apps = { vscode = true }', 'display_apps { vscode = true }'],
    ['wrong-type 4', 'display_apps { vscode = "yes" }', 'display_apps { vscode = "true" }'],
    ['duplicate-block 5', 'display_apps {}\n  display_apps {}', 'display_apps {}'],
    ['unknown-attribute 4', 'colour = "red"', 'depends_on = []'],
    ['unknown-attribute 4', 'display_apps { count = 1 }', 'count = 1'],
  ])('%s: %s', (problem, line, nearMiss) => {
    expect(found(agentWith(line))).toEqual([`error ${problem}`]);
    expect(found(agentWith(nearMiss))).toEqual([]);
  });

  test('a misspelt name is fixed', () => {
    const resource = fixed(imported(agentWith('startup_scrpt = "x" # why')), 'unknown-attribute');
    expect(mainOf(resource)).toBe(agentWith('startup_script = "x" # why'));
  });

  test('null is as good as unset', () => expect(found(agentWith('dir = null'))).toEqual([]));
});

test.each(['resource "coder_parameter" "a" {}', 'data "coder_ap" "a" {}', 'data "coder_git_auth" "a" {}'])(
  'the provider has no %s',
  (block) => expect(found(`${block}\n${agentWith('')}`)).toEqual(['error unknown-block 1']),
);

test('a lower bound of 2 rules out the attributes of 0.6', () => {
  const text = requiring('>= 2.0') + agentWith('login_before_ready = true');
  expect(found(text)).toEqual(['error not-on-target 9']);
});

test('a newer provider may have more', () => {
  const text = `${agentWith('colour = "red"')}resource "coder_novelty" "a" {}\n`;
  expect(problemsOf(imported(requiring('>= 2.18') + text))).toEqual([]);
  expect(problemsOf(imported(requiring('>= 2.17') + text))).toHaveLength(2);
});
