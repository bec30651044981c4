import { expect, test } from 'vitest';
import { playTemplate } from '../../checks/coder-template/workspace/play.ts';
import { standIns } from '../../checks/coder-template/workspace/stand-ins.ts';
import { parseHcl } from '../../formats/hcl/parse.ts';
import { renderResource } from '../../project/render.ts';
import { imported } from './testing/templates.ts';

const head = (pin) =>
  `terraform {\n  required_providers {\n    coder = { source = "coder/coder", version = "${pin}" }\n  }\n}\n` +
  'resource "coder_agent" "main" {\n  os = "linux"\n  arch = "amd64"\n}\n';
const block = (header, ...lines) => `${header} {\n${lines.join('\n')}\n}\n`;
const codes = (text, pin = '~> 2.0', files = {}) =>
  renderResource(imported({ 'main.tf': head(pin) + text, ...files })).diagnostics.map(({ code }) => code);

const agent = 'agent_id = coder_agent.main.id';
const app = (...lines) => block('resource "coder_app" "a"', agent, ...lines);
const link = (url) => app('slug = "a"', 'external = true', `url = "${url}"`);
const call = (name, ...lines) =>
  block(`module "${name}"`, `source = "registry.coder.com/coder/${name}/coder"`, agent, ...lines);
const preset = (...lines) => block('data "coder_workspace_preset" "p"', 'name = "P"', ...lines);
const cpu = block(
  'data "coder_parameter" "cpu"',
  'name = "cpu"\ntype = "number"\ndefault = 2',
  block('validation', 'min = 1', 'max = 8'),
);
const answers = (text) => cpu + preset(`parameters = { ${text} }`);
const prebuilds = (...lines) => preset(block('prebuilds', 'instances = 1', ...lines));
const schedules = (...crons) =>
  prebuilds(
    block(
      'scheduling',
      'timezone = "UTC"',
      ...crons.map((cron) => block('schedule', `cron = "${cron}"`, 'instances = 2')),
    ),
  );
const devcontainer = (...lines) => block('resource "coder_devcontainer" "d"', agent, ...lines);
const auth = (...lines) => block('data "coder_external_auth" "a"', ...lines);

test.each([
  ['invalid-value', link('localhost:8080'), link('vscode://coder.coder-remote/open')],
  ['required', auth(), auth('id = "github"')],
  ['unknown-attribute', auth('id = "a"', 'optinal = true'), auth('id = "a"', 'optional = true')],
  ['required', devcontainer(), devcontainer('workspace_folder = "/a"')],
  ['unknown-attribute', block('data "coder_task" "t"', 'prompt = "a"'), block('data "coder_task" "t"')],
  ['missing-input', call('git-clone'), call('git-clone', 'url = "a"')],
  ['unknown-input', call('zed', 'version = "~> 1.0"', 'a = 1'), call('zed', 'version = "~> 9.0"', 'a = 1')],
  ['wrong-type', call('code-server', 'port = "high"'), call('code-server', 'port = "80"')],
  ['wrong-type', call('code-server', 'extensions = "a"'), call('code-server', 'extensions = ["a"]')],
  ['duplicate-slug', call('zed') + app('slug = "zed"'), call('zed', 'slug = "z"') + app('slug = "zed"')],
  [
    'duplicate-slug',
    call('zed') + call('code-server', 'slug = "zed"'),
    call('zed', 'count = 0') + app('slug = "zed"'),
  ],
  ['preset-value', answers('cpu = 64'), answers('cpu = 8')],
  ['preset-value', answers('dotfiles_uri = "a"'), answers('dotfiles_uri = "a"') + call('dotfiles')],
  ['preset-value', answers('a = 1'), answers('a = 1') + call('not-listed')],
  [
    'invalid-value',
    prebuilds(block('expiration_policy', 'ttl = 60')),
    prebuilds(block('expiration_policy', 'ttl = 0')),
  ],
  ['invalid-value', schedules('0 8 * * *'), schedules('* 8 * * *')],
  ['schedule-overlap', schedules('* 8-18 * * 1-5', '* 18 * * 5'), schedules('* 8-18 * * 1-5', '* 18 * * 6')],
])('%s (%#)', (code, wrong, nearMiss) => {
  expect(codes(wrong)).toEqual([code]);
  expect(codes(nearMiss)).toEqual([]);
});

test("a block is judged by the release that the template's pin or lock file takes", () => {
  const secret = block('data "coder_secret" "s"', 'file = "~/a"', 'help_message = "A"');
  const lock = {
    '.terraform.lock.hcl': block('provider "registry.terraform.io/coder/coder"', 'version = "2.17.0"'),
  };
  for (const pin of ['~> 2.0', '>= 2.18', '2.15.0']) expect(codes(secret, pin)).toEqual(['not-in-release']);
  expect(codes(secret, '~> 2.17.0')).toEqual([]);
  expect(codes(secret, '~> 2.0', lock)).toEqual([]);
  expect(codes(preset('default = true'), '>= 2.5, < 2.8')).toEqual(['not-in-release']);
});

test('a local module is judged by its variables', () => {
  const files = { 'tool/main.tf': block('variable "size"', 'type = number') };
  const local = (line) => codes(block('module "tool"', 'source = "./tool"', line), '~> 2.0', files);
  expect(local('sise = 1')).toEqual(expect.arrayContaining(['missing-input', 'unknown-input']));
  expect(local('size = 1')).toEqual([]);
});

test("listed modules' parameters and apps are played", () => {
  expect(standIns.filter(({ text }) => parseHcl(text, 'current').error)).toEqual([]);
  const files = [{ path: 'main.tf', text: call('jetbrains', 'options = ["GO", "PY"]') + call('cursor') }];
  const { questions, apps } = playTemplate(files, { answers: { jetbrains_ides: '["GO"]' } });
  expect(questions.map(({ options }) => options.map(({ value }) => value))).toEqual([['GO', 'PY']]);
  expect(apps.map(({ name }) => name.text)).toEqual(['JetBrains GO', 'Cursor Desktop']);
});
