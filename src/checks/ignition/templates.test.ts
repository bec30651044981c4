// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are Terraform templates
import { describe, expect, it } from 'vitest';
import { renderResource } from '../../project/render.ts';
import { applyFix } from '../../project/testing/edit.ts';
import { file, flatcar, imported, inline, listed, problemsOf, resourceOf, unit } from './testing/cases.ts';

const templateOf = (values) => ({
  enabled: true,
  variables: Object.entries(values).map(([name, value]) => ({ name, value })),
});

describe('multi-line-value', () => {
  const pem = '-----BEGIN CERTIFICATE-----\nabc\n-----END CERTIFICATE-----\n';
  const block = (line) => flatcar(file('/etc/a', ...inline('|'), `    ${line}`));
  const fixesOf = (resource) => renderResource(resource).diagnostics.filter(({ fix }) => fix);
  const written = (resource) => renderResource(resource).machines[0].entries[0].text;

  it.each([
    [block('${cert}'), block('${indent(10, cert)}')],
    [block('${indent(4, cert)}'), block('${indent(10, cert)}')],
    [block('${ chomp(cert) }'), block('${ indent(10, chomp(cert)) }')],
    [flatcar(file('/etc/a', ...inline('"${cert}"'))), block('${indent(10, cert)}')],
  ])('is the one problem with a fix in %j', (text, expected) => {
    const resource = resourceOf({ text, template: templateOf({ cert: pem }) });
    const [found, ...others] = fixesOf(resource);
    expect(found.message).toContain('indent()');
    expect(others).toEqual([]);
    const fixed = applyFix(resource, found.fix);
    expect(fixed.values).toEqual({ ...resource.values, text: expected });
    expect(written(fixed)).toBe(pem);
    expect(fixesOf(fixed)).toEqual([]);
  });

  it.each(['${cert}', '${cert}\n'])('is fixed in a form that holds %j', (text) => {
    const { config } = imported(block('a')).values;
    config.storage.files[0].contents.inline = text;
    const resource = resourceOf({ config, template: templateOf({ cert: pem }) });
    const [found] = fixesOf(resource);
    expect(found.path).toEqual(['config', 'storage', 'files', 0, 'contents', 'inline']);
    const fixed = applyFix(resource, found.fix);
    expect(fixed.values.config.storage.files[0].contents.inline).toBe('${indent(10, cert)}\n');
    expect(written(fixed)).toBe(pem);
  });

  it('is advice where the YAML happens to stay valid', () => {
    const resource = resourceOf({ text: block('${a}'), template: templateOf({ a: 'one\n# two\n' }) });
    expect(problemsOf(resource, 'multi-line-value')).toMatchObject([{ severity: 'advice', line: 8 }]);
  });

  it.each([
    [block('${a}'), 'one line\n'],
    [block('${indent(10, a)}'), pem],
    [`${block('b')}\${a}`, unit('a.service')],
  ])('lets %j pass', (text, a) => {
    const resource = resourceOf({ text, template: templateOf({ a }) });
    expect(renderResource(resource).diagnostics.map(({ code }) => code)).toEqual(['no-login']);
  });
});

describe('in a template', () => {
  it('a fix leaves the template values in the text', () => {
    const text = flatcar(
      unit('a.service', 'enabled: true', 'contents: |', '  [Service]', '  ExecStart=${command}'),
    );
    const template = templateOf({ command: '/bin/true' });
    for (const values of [{ text }, imported(text).values]) {
      const resource = resourceOf({ ...values, template });
      const fixed = applyFix(resource, problemsOf(resource, 'no-install-section')[0].fix);
      expect(renderResource(fixed).files[0].text).toContain('ExecStart=${command}\n\n        [Install]\n');
    }
  });

  it('a value that comes from a variable is not overwritten', () => {
    const text = flatcar(file('/etc/a', 'mode: ${mode}'));
    const [found] = problemsOf(resourceOf({ text, template: templateOf({ mode: '644' }) }), 'decimal-mode');
    expect(found).toMatchObject({ line: 6 });
    expect(found.fix).toBeUndefined();
  });

  it('advice goes on while a sample is missing', () => {
    const text = flatcar(file('/etc/hosts', ...inline('${hosts}')));
    const resource = resourceOf({ text, template: { enabled: true, variables: [{ name: 'hosts' }] } });
    const fixed = applyFix(resource, problemsOf(resource, 'needs-overwrite')[0].fix);
    expect(fixed.values.text).toBe(text.replace('/etc/hosts\n', '/etc/hosts\n      overwrite: true\n'));
  });

  it('a directive in a unit hides no [Install] section while a sample is missing', () => {
    const lines = [
      '[Service]',
      'ExecStart=/bin/true',
      '%{ if a }',
      'User=a',
      '%{ endif }',
      '[Install]',
      'WantedBy=a.target',
    ];
    const text = flatcar(
      unit('a.service', 'enabled: true', 'contents: |', ...lines.map((line) => `  ${line}`)),
    );
    const resource = resourceOf({ text, template: { enabled: true, variables: [{ name: 'a' }] } });
    expect(renderResource(resource).diagnostics.map(({ code }) => code)).toEqual(['needs-sample']);
  });

  const withNodes = (text, ...values) => {
    const nodes = values.map((value, at) => ({ name: `node-${at}`, values: [{ key: 'value', value }] }));
    return resourceOf(
      { text, template: { enabled: true, variables: [{ name: 'value' }], nodes } },
      'ct-0.11',
    );
  };

  it('advice names the nodes that it is about', () => {
    const resource = withNodes(file('${value}/a'), '/opt', '/usr');
    expect(problemsOf(resource, 'read-only-path')).toMatchObject([
      { message: expect.stringMatching(/^On node-1:/) },
    ]);
  });

  it('two nodes may not share an etcd name', () => {
    const text = 'etcd:\n  name: ${value}\n  discovery: https://example.com/a\n';
    expect(problemsOf(withNodes(text, 'a', 'a'), 'etcd-shared-name')).toMatchObject([{ line: 2 }]);
    expect(problemsOf(withNodes(text, 'a', 'b'), 'etcd-shared-name')).toEqual([]);
  });
});

describe('snippet-overrides', () => {
  const overrides = (text, snippet, dialect = flatcar, target = 'ct-0.14') =>
    problemsOf(
      resourceOf({ text: dialect(text), snippets: [{ text: dialect(snippet) }] }, target),
      'snippet-overrides',
    );
  const holding = (text) => file('/etc/a', ...inline(text));
  const dropin = (name, text) =>
    unit('a.service', 'dropins:', `  - name: ${name}`, `    contents: "#${text}"`);

  it.each([
    [holding('a'), holding('b')],
    [holding('a'), listed('storage', 'links', 'path: /etc/a', 'target: /b')],
    [unit('a.service', 'contents: "#a"'), unit('a.service', 'contents: "#b"')],
    [dropin('a.conf', 'a'), dropin('a.conf', 'b')],
  ])('finds %j under %j, in both dialects', (text, snippet) => {
    const found = [
      { file: 'snippet-1.yaml', message: expect.stringContaining('config.yaml:'), related: [['text']] },
    ];
    expect(overrides(text, snippet)).toMatchObject(found);
    expect(overrides(text, snippet, (body) => body, 'ct-0.11')).toMatchObject(found);
  });

  it.each([
    [holding('a'), holding('a')],
    [holding('a'), file('/etc/a', 'mode: 0600')],
    [holding('a'), file('/etc/a', 'append:', '  - inline: b')],
    [unit('a.service', 'contents: "#a"'), unit('a.service', 'enabled: false')],
    [dropin('a.conf', 'a'), dropin('b.conf', 'b')],
  ])('lets %j pass under %j', (text, snippet) => {
    expect(overrides(text, snippet)).toEqual([]);
  });
});
