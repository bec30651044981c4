import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { cloudInitPresets } from '../src/project/presets/cloud-init.ts';
import { renderResource } from '../src/project/render.ts';
import { chooser, valueFor } from '../src/project/testing/model/operations.ts';
import { validate } from '../src/renderers/cloud-init/validate.ts';
import { validateNetwork } from '../src/renderers/cloud-init/validate-network.ts';
import { configForm } from '../src/schemas/cloud-init/config.ts';
import { cloudInitTarget as target } from '../src/schemas/cloud-init/definition.ts';
import { Config } from '../src/tasks/core/config.ts';
import { tasksFor } from '../src/tasks/tasks.ts';
import { Workbench } from '../src/tasks/testing/workbench.ts';
import { verifyUnits } from './support/file-judges.ts';

const folder = mkdtempSync(join(tmpdir(), 'kindling-cloud-init-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** What `cloud-init schema --config-file` calls, for many files in one process. */
const judge = `
import contextlib, io, json, sys
from cloudinit.config.schema import SchemaValidationError, get_schema, validate_cloudconfig_file
schema = get_schema()
def objection(path):
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            validate_cloudconfig_file(path, schema)
    except SchemaValidationError as error:
        return str(error)
print(json.dumps([objection(path) for path in sys.argv[1:]]))
`;

function judgedBy(program: string, texts: string[]) {
  const paths = texts.map((_, at) => join(folder, `${at}.yaml`));
  for (const [at, path] of paths.entries()) writeFileSync(path, texts[at], { mode: 0o600 });
  const env = { PYTHONPATH: resolve('.tools/cloud-init/usr/lib/python3/dist-packages') };
  return JSON.parse(
    execFileSync('/usr/bin/python3', ['-S', '-c', program, ...paths], {
      env,
      encoding: 'utf8',
      stdio: 'pipe',
    }),
  );
}

function judged(texts: string[]) {
  const objections = judgedBy(judge, texts);
  return texts.map((text, at) => ({
    text,
    theirs: objections[at],
    ours: validate('a', text).diagnostics[0]?.message,
  }));
}

const userDataOf = (resource) =>
  renderResource(resource).files.flatMap(({ userData, text }) => (userData ? text : []));

/** Text that YAML 1.1 reads as something else, unless it is quoted. */
const awkward = [
  'no',
  'On',
  '0644',
  '22:22',
  '1_000',
  '2001-01-01',
  '~',
  '=',
  '<<',
  '1.10',
  'a: b',
  '- a',
  '0x1F',
];
/** cloud-init wants host names and a URL here. */
const formats = { servers: ['a.example.com'], pools: ['b.example.com'], baseurl: 'https://example.com/el9' };

/** A snap user has no name, and 22.4 refuses the list of sudo rules that today's release takes. */
const leftOut = ['snapuser', 'sudo'];

function filled(field, choose) {
  if (field.control === 'list' || field.control === 'map') return [filled(field.item, choose)];
  if (field.control === 'text' && choose.below(3) === 0) return choose.among(awkward);
  if (field.control !== 'group') return valueFor(field, target, choose);
  const children = Object.entries(field.children);
  if (field.choices)
    return Object.fromEntries([choose.among(children)].map(([key, child]) => [key, filled(child, choose)]));
  const isNeeded = (key, at) =>
    at === 0 || field.children[key].required || ['value', 'baseurl'].includes(key);
  const chosen = children.filter(
    ([key], at) => !leftOut.includes(key) && (isNeeded(key, at) || choose.below(3) === 0),
  );
  const values = Object.fromEntries(
    chosen.map(([key, child]) => [key, formats[key] ?? filled(child, choose)]),
  );
  return field.label === 'Password' ? { name: values.name, type: 'text', password: 'no' } : values;
}

const seeded = Array.from({ length: 60 }, (_, seed) => {
  const values = filled(configForm, chooser(seed + 1));
  return userDataOf({ kind: 'cloud-init', name: 'a', target, values })[0];
});

it('accepts every preset, and what seeded form values give', () => {
  const presets = cloudInitPresets.flatMap(({ resources }) => resources.flatMap(userDataOf));
  expect(presets).toHaveLength(3);
  expect(judged([...presets, ...seeded]).filter(({ theirs, ours }) => theirs || ours)).toEqual([]);
});

const sound = `#cloud-config
package_upgrade: true
packages:
  - git
ssh_authorized_keys:
  - key
users:
  - name: a
    shell: /bin/sh
    lock_passwd: false
write_files:
  - path: /a
    permissions: "0644"
    encoding: b64
    defer: true
runcmd:
  - ls
bootcmd:
  - pwd
timezone: UTC
power_state:
  mode: reboot
  timeout: 5
`.split('\n');

it('agrees on seeded slips', () => {
  const choose = chooser(17);
  const slips = Array.from({ length: 150 }, () => {
    const at = 1 + choose.below(sound.length - 2);
    const line = sound[at];
    // 22.4 lets unknown keys pass at the top level, and today's release doesn't.
    const isKeySlip = /^ .*:/.test(line) && choose.below(3) === 0;
    const value = choose.among([
      ...awkward.filter((word) => !/^(=|<<)$/.test(word)),
      'y',
      '1e3',
      '[]',
      '{a: b}',
      '"yes"',
    ]);
    const slipped = isKeySlip ? line.replace(':', 'x:') : line.replace(/(?<=[-:] )[^:]+$/, value);
    return sound.with(at, slipped).join('\n');
  });
  const results = judged([...new Set(slips), sound.slice(1).join('\n')]);
  expect(results.filter(({ theirs, ours }) => Boolean(theirs) !== Boolean(ours))).toEqual([]);
  expect(new Set(results.map(({ theirs }) => Boolean(theirs))).size).toBe(2);
});

/** cloud-init's own reader, and netplan's, to which it hands the file on Ubuntu and Debian. */
const networkJudge = `
import ctypes, glob, json, sys, yaml
from cloudinit.net.network_state import parse_net_config_data
load = lambda name: ctypes.CDLL(glob.glob(f'.tools/netplan/usr/lib/*/{name}')[0])
load('libyaml-0.so.2')
netplan = load('libnetplan.so.0*')
netplan.netplan_parser_new.restype = netplan.netplan_state_new.restype = ctypes.c_void_p
def accepts(path):
    try:
        parse_net_config_data(yaml.safe_load(open(path))['network'], skip_broken=False)
    except Exception:
        return False
    parser, state = ctypes.c_void_p(netplan.netplan_parser_new()), ctypes.c_void_p(netplan.netplan_state_new())
    error = ctypes.byref(ctypes.c_void_p())
    return bool(netplan.netplan_parser_load_yaml(parser, path.encode(), error)
                and netplan.netplan_state_import_parser_results(state, parser, error))
print(json.dumps([accepts(path) for path in sys.argv[1:]]))
`;

it('agrees with cloud-init and netplan on a network config, and on each slip in it', () => {
  const device = (key, value) => [{ key, value }];
  const network = {
    isNested: true,
    ethernets: [
      ...device('eth0', { match: { macaddress: '52:54:00:12:34:56' }, 'set-name': 'lan0', mtu: 9000 }),
      ...device('eth1', { optional: true }),
    ],
    bonds: device('bond0', {
      interfaces: ['eth0'],
      parameters: { mode: '802.3ad', 'mii-monitor-interval': '100' },
    }),
    bridges: device('br0', { interfaces: ['eth1'], dhcp4: true, dhcp6: false }),
    vlans: device('vlan10', {
      id: 10,
      link: 'bond0',
      addresses: ['10.0.0.2/24', '2001:db8::2/64'],
      routes: [{ to: '0.0.0.0/0', via: '10.0.0.1', metric: 5 }],
      nameservers: { addresses: ['10.0.0.53'], search: ['home.arpa'] },
    }),
  };
  const lines = userDataOf({ kind: 'cloud-init', name: 'a', target, values: { network } })[1].split('\n');
  const slips = lines.flatMap((line, at) => {
    const value = /(?<=[-:] )[^ ]+$/;
    const slipped = ['"5000"', 'eth9', '10.0.0.300', '[a]'].map((wrong) => line.replace(value, wrong));
    const isKey = /^ {6,}[- ]*[a-z\d-]+:/.test(line);
    return [...slipped, isKey ? line.replace(':', 'x:') : line].map((one) => lines.with(at, one).join('\n'));
  });
  const texts = [...new Set([lines.join('\n'), ...slips])];
  const results = judgedBy(networkJudge, texts).map((theirs, at) => ({
    theirs,
    ours: validateNetwork('a', texts[at]).length === 0,
    slip: texts[at].split('\n').find((line, number) => line !== lines[number]),
  }));
  expect(results[0]).toEqual({ theirs: true, ours: true });
  expect(results.filter(({ theirs, ours }) => theirs !== ours)).toEqual([]);
  expect(results.filter(({ theirs }) => !theirs).length).toBeGreaterThan(50);
});

it('accepts all that the tasks write, as do netplan and systemd', () => {
  const bench = new Workbench('#cloud-config\nlocale: C\n');
  for (const task of tasksFor('cloud-init'))
    for (const { label } of task.starters?.(new Config(bench.resource)) ?? []) bench.add(task.id, label);
  const login = { keys: ['ssh-ed25519 AAAA a: b'], password: '$2b$12$abc', overSsh: true };
  bench
    .set('identity', { hostname: 'no', zone: 'Europe/Berlin', servers: 'a.example.com, 192.0.2.1' })
    .set('logins', login)
    .set('logins', { name: 'on', ...login, groups: 'docker, adm' }, 1)
    .set('network', { addresses: '10.0.0.2/24, 2001:db8::2/64', gateway: '10.0.0.1, 2001:db8::1' })
    .set('network', { dns: '10.0.0.53', search: 'home.arpa' })
    .set('network', { mac: '52:54:00:12:34:56' }, 1)
    .set('packages', { names: 'git, 0x1F', upgrade: true, reboot: true })
    .set('containers', { image: 'docker.io/a/b', ports: '22:22' })
    .set('services', { command: '/bin/date +%F' }, 3)
    .set('disks', { device: '/dev/vdb', format: 'xfs', options: 'noatime' });
  const [userData, network] = userDataOf(bench.resource);
  expect(judged([userData])).toEqual([{ text: userData, theirs: null }]);
  // cloud-init puts it under this key for netplan.
  expect(judgedBy(networkJudge, [`network:\n${network.replace(/^/gm, '  ')}`])).toEqual([true]);
  const units = { 'sysinit.target': '[Unit]\nDefaultDependencies=no\n' };
  for (const name of ['job.service', 'job.timer', 'setup.service', 'startup.service', 'daemon.service'])
    units[name] = bench.file(name).replace(/\/usr\/local\/bin\/\w+/, '/bin/true');
  expect(verifyUnits(units)).toBe('');
});
