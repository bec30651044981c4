import { expect, it } from 'vitest';
import { cloudConfigPresets } from '../../../project/presets/cloud-config.ts';
import { renderResource } from '../../../project/render.ts';
import { upgradeResource } from '../../../project/upgrade.ts';
import {
  imported,
  problemsOf,
  publicKey,
  resourceOf,
  textsOf,
} from '../../cloud-config/testing/resources.ts';

function upgraded(values, target?) {
  const { resource, notes } = upgradeResource(resourceOf(values, target));
  expect(problemsOf(resource)).toEqual([]);
  const { machines = [] } = renderResource(resource);
  const [{ entries = [], units = [], users = [] } = {}] = machines;
  return {
    resource,
    machines,
    users,
    files: Object.fromEntries(entries.map((entry) => [entry.path, entry])),
    units: Object.fromEntries(units.map((unit) => [unit.name, unit])),
    dropped: notes.filter(({ outcome }) => outcome === 'dropped').map(({ what }) => what),
  };
}

const service = (line) => `[Service]\n${line}\n`;

it.each(cloudConfigPresets)('upgrades $id to Butane for Flatcar', ({ resources: [{ values, target }] }) => {
  expect(upgraded(values, target).resource).toMatchObject({
    kind: 'ignition',
    values: { config: { variant: 'flatcar' } },
  });
});

it('carries over users, and joins the keys of core', () => {
  const { users, dropped } = upgraded({
    ssh_authorized_keys: [publicKey],
    users: [
      { name: 'core', groups: ['docker'] },
      { name: 'deploy', passwd: '$6$a$b', 'coreos-ssh-import-github': 'deploy' },
    ],
  });
  expect(users).toMatchObject([
    { name: 'core', sshKeys: [publicKey], groups: ['docker'] },
    { name: 'deploy', hasPassword: true },
  ]);
  expect(dropped).toEqual(['coreos-ssh-import-github of deploy']);
});

it('carries over files with their modes, owners and bytes', () => {
  const { files } = upgraded({
    hostname: 'a',
    write_files: [
      {
        path: 'opt/a',
        permissions: 0o750,
        owner: 'core:500',
        encoding: 'b64',
        content: btoa('$public_ipv4'),
      },
      { path: '/opt/b', encoding: 'base64', content: btoa('\0\xff') },
    ],
  });
  expect(files).toMatchObject({
    '/etc/hostname': { text: 'a\n' },
    '/opt/a': { mode: 0o750, user: 'core', group: '500', text: '$public_ipv4' },
    '/opt/b': { mode: 0o644, size: 2 },
  });
});

it('turns commands into what starts at boot', () => {
  const { units, files, dropped } = upgraded({
    units: [
      { name: 'a.timer', command: 'start', content: '[Timer]\nOnBootSec=1' },
      { name: 'b.service', command: 'stop' },
      { name: 'c.service', command: 'reload' },
      { name: 'd.service', content: '[Service' },
      { name: 'e.network', runtime: true, content: '[Match]\n' },
    ],
  });
  expect(units['a.timer']).toMatchObject({
    state: 'enabled',
    contents: '[Timer]\nOnBootSec=1\n\n[Install]\nWantedBy=timers.target\n',
  });
  expect(units['b.service'].state).toBe('disabled');
  expect(Object.keys(files)).toEqual(['/etc/systemd/system/d.service', '/etc/systemd/network/e.network']);
  expect(dropped).toEqual(['command: reload of c.service']);
});

it("takes addresses from the cloud's metadata", () => {
  const { units, files, dropped } = upgraded({
    cloud: 'gce',
    write_files: [{ path: '/etc/a', content: '$private_ipv4 \\$public_ipv4' }],
    units: [
      { name: 'a.service', content: service('ExecStart=/a \\\n $public_ipv4 ${COREOS_PRIVATE_IPV4}') },
      { name: 'a.socket', content: '[Socket]\nListenStream=$public_ipv4:80\n' },
    ],
  });
  expect(units['a.service'].contents).toContain(' ${COREOS_GCE_IP_EXTERNAL_0} ');
  expect(units['a.service'].dropins[0].contents).toContain('EnvironmentFile=/run/metadata/flatcar');
  expect(files['/etc/a'].text).toBe('@PRIVATE_IPV4@ $public_ipv4');
  expect(files['/etc/environment'].text).toBe('COREOS_PRIVATE_IPV4=@PRIVATE_IPV4@\n');
  expect(units['fill-addresses.service'].contents).toContain(
    's/@PRIVATE_IPV4@/${COREOS_GCE_IP_LOCAL_0}/g "/etc/a"',
  );
  expect(dropped).toEqual(['$public_ipv4 in a.socket']);
});

it("gives the module's defaults their successors, and drops fleet", () => {
  const { units, files, dropped } = upgraded(
    { units: [{ name: 'a.service', content: '[Unit]\nAfter=etcd2.service\n' }] },
    'module-2016',
  );
  expect(Object.keys(units)).toEqual(['a.service', 'etcd-member.service', 'flanneld.service']);
  expect(units['a.service'].contents).toContain('After=etcd-member.service');
  expect(units['flanneld.service'].dropins[0].contents).toContain('10.1.0.0/16');
  expect(files['/etc/flatcar/update.conf'].text).toBe('GROUP=stable\nREBOOT_STRATEGY="etcd-lock"\n');
  expect(dropped).toEqual(['fleet and fleet.service']);
});

it("makes template variables of a call's expressions, and leaves other text as it was", () => {
  const { resource } = upgraded(
    { hostname: { expr: 'var.host' }, write_files: [{ path: '/a', content: '${HOME}' }] },
    'module-2016',
  );
  expect(resource.values.template.variables).toEqual([{ name: 'host', value: { expr: 'var.host' } }]);
  expect(textsOf(resource)['config.yaml']).toMatch(/ \$\{host\}\n[\s\S]*\$\$\{HOME\}/);
});

it('keeps variables and nodes', () => {
  const template = {
    enabled: true,
    variables: [{ name: 'name', value: { expr: 'each.key' } }],
    nodes: [{ name: 'a' }, { name: 'b' }],
  };
  expect(upgraded({ hostname: '${name}', template }).machines.map(({ entries }) => entries[0].text)).toEqual([
    'a\n',
    'b\n',
  ]);
});

it('upgrades what a text template renders to, and says so', () => {
  const { files, dropped } = upgraded({
    text: '#cloud-config\n%{ if true }hostname: a%{ endif }\n',
    template: { enabled: true },
  });
  expect(files['/etc/hostname'].text).toBe('a\n');
  expect(dropped).toEqual(['The template']);
});

it("leaves a text template alone while it can't be rendered", () => {
  const values = { text: '#cloud-config\n%{ if named }hostname: a%{ endif }\n', template: { enabled: true } };
  expect(upgradeResource(resourceOf(values))).toEqual({
    notes: [expect.objectContaining({ why: expect.stringContaining('samples') })],
  });
});

it("says when etcd's container can't see its certificates", () => {
  const reported = (path) =>
    upgradeResource(resourceOf({ etcd2: { 'cert-file': path } })).notes.some(({ what }) =>
      what.includes(path),
    );
  expect(reported('/etc/ssl/etcd/a.pem')).toBe(true);
  expect(reported('/etc/ssl/certs/a.pem')).toBe(false);
});

it("leaves the user's Terraform code working, and adds the new config beside it", () => {
  const brought = {
    'config.yaml': '#cloud-config\nhostname: ${name}\n',
    'main.tf': `resource "aws_instance" "a" {\n  user_data = templatefile("config.yaml", { name = "a" })\n}\n`,
    'providers.tf': 'terraform {\n  required_providers {\n    aws = { source = "hashicorp/aws" }\n  }\n}\n',
  };
  const { resource, notes } = upgradeResource(imported(brought));
  const texts = textsOf(resource);
  expect(problemsOf(resource)).toEqual([]);
  expect(texts).toMatchObject({ 'config.yaml': brought['config.yaml'], 'main.tf': brought['main.tf'] });
  expect(texts['ignition.tf']).toMatch(/data "ct_config".*config\.bu/s);
  expect(texts['providers.tf'].match(/required_providers|hashicorp\/aws|poseidon\/ct/g)).toHaveLength(3);
  expect(notes.map(({ outcome }) => outcome)).not.toContain('dropped');
});

it('declares no local twice, and says when the new block has to repeat', () => {
  const upgradeOf = (repeat, value) =>
    upgradeResource(
      imported({
        'config.yaml': '#cloud-config\nhostname: ${name}\n',
        'main.tf': `locals {\n  nodes = { a = { ip = "x" } }\n}\nresource "aws_instance" "a" {\n  ${repeat}\n  user_data = templatefile("config.yaml", { name = ${value}, ip = each.value.ip })\n}\n`,
      }),
    );
  const { resource } = upgradeOf('for_each = local.nodes', 'join("-", keys(local.nodes))');
  expect(
    Object.values(textsOf(resource))
      .join('')
      .match(/\bnodes +=/g),
  ).toHaveLength(1);
  expect(textsOf(resource)['a.ign']).toContain('data:,a%0A');
  expect(upgradeOf('count = 2', '"n${count.index}"').notes).toContainEqual(
    expect.objectContaining({ what: 'The variables name, ip' }),
  );
});
