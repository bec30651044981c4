import { describe, expect, test } from 'vitest';
import { agent, fixed, problemsOf, template } from '../../renderers/coder-template/testing/templates.ts';

const app = (values) => ({ apps: [{ label: 'web', ...values }] });
const script = (values) => ({ scripts: [{ label: 'job', script: 'true', ...values }] });
const parameter = (values) => ({ parameters: [{ label: 'size', ...values }] });
const withAgent = (values) => ({ agents: [{ ...agent, ...values }] });
const option = ['1', '2'].map((value) => ({ name: `${value} cores`, value }));
const url = 'http://localhost:8080';
const reading = { key: 'cpu', script: 'true', interval: 1 };

describe('on provider 2.x', () => {
  test.each([
    ['agent-name agents.0.label', withAgent({ label: 'my_agent' }), withAgent({ label: 'My-Agent2' })],
    [
      'duplicate-name agents.1.label',
      { agents: [agent, { ...agent, label: 'Main' }] },
      { agents: [agent, { ...agent, label: 'db' }] },
    ],
    [
      'required agents.0.arch',
      { agents: [{ label: 'main', os: 'linux' }] },
      { agents: [{ label: 'main' }], compute: { docker: { image: 'a' } } },
    ],
    [
      'invalid-value agents.0.connection_timeout',
      withAgent({ connection_timeout: -1 }),
      withAgent({ connection_timeout: 0 }),
    ],
    [
      'not-on-target agents.0.login_before_ready',
      withAgent({ login_before_ready: false }),
      withAgent({ startup_script_behavior: 'blocking' }),
    ],
    ['deprecated-dir agents.0.dir', withAgent({ dir: '/src' }), {}],
    [
      'duplicate-key agents.0.metadata.1.key',
      withAgent({ metadata: [reading, reading] }),
      withAgent({ metadata: [reading] }),
    ],
    ['app-slug apps.0.slug', app({ slug: 'My_App' }), app({ label: 'My_App' })],
    [
      'duplicate-slug apps.1.slug',
      { apps: [{ label: 'web' }, { label: 'b', slug: 'web' }] },
      { apps: [{ label: 'web' }, { label: 'b', slug: 'web', count: 0 }] },
    ],
    [
      'app-conflict apps.0.command',
      app({ url, command: 'top' }),
      app({ url: { expr: 'null' }, command: 'top' }),
    ],
    [
      'app-conflict apps.0.subdomain',
      app({ command: 'top', subdomain: false }),
      app({ url, subdomain: false }),
    ],
    [
      'invalid-value apps.0.display_name',
      app({ display_name: 'é'.repeat(33) }),
      app({ display_name: 'é'.repeat(32) }),
    ],
    ['hidden-app apps.0.order', app({ hidden: true, order: 1 }), app({ hidden: true })],
    ['unknown-agent apps.0.agent', app({ agent: 'dev' }), app({ agent: 'main' })],
    ['script-never-runs scripts.0.run_on_start', script({ run_on_start: false }), script({ cron: '@daily' })],
    [
      'blocks-without-start scripts.0.start_blocks_login',
      script({ run_on_stop: true, start_blocks_login: true }),
      script({ run_on_start: true, start_blocks_login: true }),
    ],
    [
      'invalid-cron scripts.0.cron',
      script({ cron: '0 0 24 * * *' }),
      script({ cron: 'CRON_TZ=UTC 0 */5 8-18 ? jan,Feb MON-fri' }),
    ],
    ['invalid-cron scripts.0.cron', script({ cron: '0 0 0 * * 7' }), script({ cron: '@every 1h30m' })],
    ['invalid-value env.0.name', { env: [{ name: 'A-B' }] }, { env: [{ name: 'A_B' }] }],
    [
      'default-not-an-option parameters.0.default',
      parameter({ default: '3', option }),
      parameter({ default: '2', option }),
    ],
    [
      'default-not-an-option parameters.0.default',
      parameter({ type: 'list(string)', form_type: 'multi-select', default: '["3"]', option }),
      parameter({ type: 'list(string)', form_type: 'multi-select', default: '["1","2"]', option }),
    ],
    [
      'duplicate-option parameters.0.option.2.value',
      parameter({ option: [...option, { name: 'x', value: '1' }] }),
      parameter({ option }),
    ],
    [
      'option-type parameters.0.option.0.value',
      parameter({ type: 'number', option: [{ name: 'x', value: 'x' }] }),
      parameter({ type: 'number', option }),
    ],
    [
      'invalid-control parameters.0.form_type',
      parameter({ form_type: 'dropdown' }),
      parameter({ form_type: 'dropdown', option }),
    ],
    [
      'invalid-default parameters.0.default',
      parameter({ type: 'number', default: '9', validation: { max: 8 } }),
      parameter({ type: 'number', default: '8', validation: { max: 8 } }),
    ],
    [
      'invalid-default parameters.0.default',
      parameter({ default: 'A', validation: { regex: '^[a-z]$', error: 'e' } }),
      parameter({ default: 'A', validation: { regex: '(?i)^[a-z]$', error: 'e' } }),
    ],
    [
      'invalid-validation parameters.0.validation.min',
      parameter({ default: 'a', validation: { min: 1 } }),
      parameter({ type: 'number', default: '1', validation: { min: 1 } }),
    ],
    [
      'invalid-validation parameters.0.validation.regex',
      parameter({ default: 'a', validation: { regex: 'a(?!b)', error: 'e' } }),
      parameter({ default: 'a!', validation: { regex: 'a\\(?!', error: 'e' } }),
    ],
    [
      'invalid-validation parameters.0.validation.regex',
      parameter({ default: 'a', validation: { regex: '^a\\Z', error: 'e' } }),
      parameter({ default: 'A', validation: { regex: '^\\x{41}$', error: 'e' } }),
    ],
    [
      'invalid-default parameters.0.default',
      parameter({ default: `${'a'.repeat(99)}!`, validation: { regex: '^([[:alpha:]]+)+$', error: 'e' } }),
      parameter({ default: 'a'.repeat(99), validation: { regex: '^([[:alpha:]]+)+$', error: 'e' } }),
    ],
    [
      'invalid-default parameters.0.default',
      parameter({ validation: { regex: '^a+$', error: 'e' } }),
      parameter({ validation: { regex: '^a*$', error: 'e' } }),
    ],
    [
      'invalid-value modules.0.source',
      { modules: [{ label: 'a', source: 'modules/a' }] },
      { modules: [{ label: 'a', source: '../modules/a' }] },
    ],
    [
      'invalid-type variables.0.type',
      { variables: [{ label: 'a', type: { expr: 'set(text)' } }] },
      { variables: [{ label: 'a', type: { expr: 'object({ a = optional(set(string), []) })' } }] },
    ],
    [
      'ephemeral-parameter parameters.0.mutable',
      parameter({ ephemeral: true, default: '' }),
      parameter({ ephemeral: true, default: '', mutable: true }),
    ],
    [
      'duplicate-parameter parameters.1.name',
      { parameters: [{ label: 'a' }, { label: 'b', name: 'a' }] },
      { parameters: [{ label: 'a' }, { label: 'b' }] },
    ],
    [
      'duplicate-metadata metadata.1.resource_id',
      { compute: { docker: { image: 'a' } }, metadata: [{ label: 'a' }, { label: 'b' }] },
      { compute: { docker: { image: 'a' } }, metadata: [{ label: 'a' }] },
    ],
    [
      'module-version modules.0.version',
      { modules: [{ label: 'a', source: '../a', version: '1.0.0' }] },
      { modules: [{ label: 'a', source: 'a/b/c', version: '>= 1.0, < 2' }] },
    ],
    [
      'reserved-name variables.0.label',
      { variables: [{ label: 'version' }] },
      { variables: [{ label: 'release' }] },
    ],
  ])('%s', (problem, wrong, right) => {
    expect(problemsOf(template(wrong))).toEqual([problem]);
    expect(problemsOf(template(right))).toEqual([]);
  });

  test("mending an agent's name takes its references along", () => {
    const values = (name) => ({
      agents: [{ ...agent, label: name }],
      apps: [{ label: 'web', agent: name }],
      locals: [{ label: 'id', value: { expr: `coder_agent.${name}.id` } }],
    });
    expect(fixed(template(values('my_agent')), 'agent-name').values).toEqual(values('my-agent'));
  });

  test('a crontab line that Coder refuses is fixed with seconds', () => {
    expect(fixed(template(script({ cron: '30 2 * * 0' })), 'invalid-cron').values.scripts[0].cron).toBe(
      '0 30 2 * * 0',
    );
  });
});

describe('on provider 0.6', () => {
  test.each([
    [
      'not-on-target scripts',
      script({ run_on_start: true }),
      withAgent({ dir: '/src', login_before_ready: false }),
    ],
    [
      'invalid-value agents.0.startup_script_timeout',
      withAgent({ startup_script_timeout: 0 }),
      withAgent({ startup_script_timeout: 1 }),
    ],
    ['default-or-options parameters.0.default', parameter({ default: '1', option }), parameter({ option })],
    [
      'default-or-options parameters.0.default',
      parameter({}),
      { ...parameter({}), layout: { provider_version: '0.6.20' } },
    ],
    [
      'invalid-validation parameters.0.validation.max',
      parameter({ type: 'number', default: '1', validation: { min: 1 } }),
      parameter({ type: 'number', default: '1', validation: { min: 1, max: 2 } }),
    ],
  ])('%s', (problem, wrong, right) => {
    expect(problemsOf(template(wrong, 'coder-0.6'))).toEqual([problem]);
    expect(problemsOf(template(right, 'coder-0.6'))).toEqual([]);
  });
});
