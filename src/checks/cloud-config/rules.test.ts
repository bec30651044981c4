import { describe, expect, it } from 'vitest';
import {
  imported,
  problemsOf,
  resourceOf,
  sourcesOf,
} from '../../importers/cloud-config/testing/resources.ts';
import { applyFix } from '../../project/testing/edit.ts';
import { describeRule } from './testing/cases.ts';

/** The files once the first problem with this code is fixed, which must clear it. */
function fixed(texts, code) {
  const resource = imported(texts);
  const mended = applyFix(resource, problemsOf(resource, code)[0].fix);
  expect(problemsOf(mended, code)).toEqual([]);
  return Object.values(sourcesOf(mended))[0];
}

describeRule('address-on-bare-metal', {
  mistakes: [[{ cloud: 'bare-metal', flannel: { interface: '$public_ipv4' } }, ['flannel', 'interface']]],
  nearMisses: [
    { cloud: 'ec2', flannel: { interface: '$public_ipv4' } },
    { cloud: 'bare-metal', write_files: [{ path: '/a', content: '\\$public_ipv4' }] },
  ],
});

describeRule('service-not-shipped', {
  mistakes: [
    [{ etcd2: { enabled: true } }, ['etcd2', 'enabled']],
    [{ units: [{ name: 'fleet.service', enable: true }] }, ['units', 0]],
  ],
  nearMisses: [
    { etcd2: { enabled: false } },
    { units: [{ name: 'etcd2.service', command: 'start', content: '[Service]' }] },
  ],
});

it('offers the upgrade for etcd2, but not on the 2016 target', () => {
  const values = { etcd2: { enabled: true, name: 'a' } };
  expect(problemsOf(resourceOf(values), 'service-not-shipped')[0].fix.upgrade).toBe(true);
  expect(problemsOf(resourceOf(values), 'deprecated-key')[0].fix.upgrade).toBe(true);
  expect(problemsOf(resourceOf(values, 'module-2016'), 'service-not-shipped')).toEqual([]);
});

describeRule('ignored-by-module', {
  target: 'module-2016',
  mistakes: [
    ['fleet', 'etcd_cafile', '/ca'],
    ['locksmith', 'reboot-strategy', 'off'],
    ['etcd2', 'peer-trusted-ca-file', '/ca'],
    ['flannel', 'etcd-prefix', '/net'],
  ].map(([section, key, value]) => [{ [section]: { [key]: value } }, [section, key]]),
  nearMisses: [
    { etcd2: { 'peer-trusted-ca-file': '/ca', 'trusted-ca-file': '/ca' } },
    { flannel: { 'etcd-prefix': '/coreos.com/network' } },
  ],
});

describe('imported text', () => {
  const header = '#cloud-config\n';
  const file = (keys) => `${header}write_files:\n  - path: /a # kept\n    ${keys}\n`;

  it.each([
    ['hostname: a\n', `${header}hostname: a\n`],
    ['\n# Workers.\n# cloud-config\nhostname: a\n', `${header}# Workers.\nhostname: a\n`],
    ['\uFEFF#cloud-config\r\nhostname: a\r\n', '#cloud-config\r\nhostname: a\r\n'],
  ])('gets its header: %j', (before, after) => {
    expect(fixed(before, 'missing-header')).toBe(after);
  });

  it.each([
    [
      'coreos:\n  write_files:\n    - path: /a\n      content: |\n        a\n\n          b\n',
      'write_files:\n  - path: /a\n    content: |\n      a\n\n        b\n',
    ],
    [
      'coreos:\n  write_files:\n  - path: /a\n  units: []',
      'coreos:\n  units: []\nwrite_files:\n- path: /a\n',
    ],
    [
      'write_files:\n- path: /a\ncoreos:\n  units: []\n  write_files:\n    - path: /b',
      'write_files:\n- path: /a\n- path: /b\ncoreos:\n  units: []\n',
    ],
    [
      'coreos:\n  write-files:\n  - path: /a\nwrite_files:\n    - path: /b\n',
      'write_files:\n    - path: /b\n    - path: /a\n',
    ],
  ])('has its files moved out of coreos: %j', (before, after) => {
    expect(fixed(header + before, 'misplaced-key')).toBe(header + after);
  });

  it.each([
    ['484', 'invalid-value', '"0744"'],
    ['420', 'rewritten-permissions', '"0644"'],
  ])('gets back the permissions that became %s', (before, code, after) => {
    expect(fixed(file(`permissions: ${before}`), code)).toBe(file(`permissions: ${after}`));
    expect(problemsOf(imported(file('permissions: "0420"')), code)).toEqual([]);
  });

  it.each([
    ['false', '', '"off"'],
    ['best-effort', '', 'reboot'],
    ['best-effort', '  etcd2: {}\n', 'etcd-lock'],
  ])('gets a strategy in place of %s', (before, more, after) => {
    const text = (strategy) => `${header}coreos:\n${more}  update:\n    reboot-strategy: ${strategy}\n`;
    expect(fixed(text(before), 'invalid-option')).toBe(text(after));
  });

  it('has an encoded file with an address written plainly', () => {
    const encoded = (text) => file(`encoding: b64\n    content: ${btoa(text)}`);
    expect(fixed(encoded('ip=$public_ipv4'), 'address-in-encoded-file')).toBe(
      file('content: ip=$public_ipv4'),
    );
    expect(problemsOf(imported(encoded('ip=$other')), 'address-in-encoded-file')).toEqual([]);
  });

  it('is told of a repeated key, but not of one that overrides a merge', () => {
    expect(problemsOf(imported(`${header}users: []\nusers: []\n`), 'repeated-key')).toMatchObject([
      { line: 3 },
    ]);
    expect(
      problemsOf(imported(`${header}users:\n- &a {name: a}\n- {<<: *a, name: b}\n`), 'repeated-key'),
    ).toEqual([]);
  });

  it.each([
    ['  enable_update = true\n', ''],
    ['  etcd2_initial-advertise-peer-url = "a"\n', '  etcd2_initial-advertise-peer-urls = "a"\n'],
  ])('loses the variable that the module lacks: %j', (before, after) => {
    const call = (line) => `module "a" {\n  source = "./coreos-user-data"\n${line}}\n`;
    expect(fixed({ 'main.tf': call(before) }, 'unknown-variable')).toBe(call(after));
  });
});
