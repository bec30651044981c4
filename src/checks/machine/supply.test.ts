import { expect, it } from 'vitest';
import { renderSources } from '../../project/render.ts';
import { applyFix } from '../../project/testing/edit.ts';
import {
  describeRule,
  fcos,
  file,
  flatcar,
  imported,
  inline,
  problemsOf,
  unit,
} from '../ignition/testing/cases.ts';

const block = (lines) => lines.map((line) => `  ${line}`);
const service = (...lines) => unit('app.service', 'enabled: true', 'contents: |', ...block(lines));
const runs = (...lines) => service('[Service]', ...lines, '[Install]', 'WantedBy=multi-user.target');
const needs = (line) =>
  service('[Unit]', line, '[Service]', 'ExecStart=/usr/bin/true', '[Install]', 'WantedBy=multi-user.target');
const text = (path, ...lines) => file(path, 'contents:', '  inline: |', ...block(block(lines)));
const timer = '    - name: backup.timer\n      contents: |\n        [Timer]\n        Unit=zincati.service\n';
const extension = file('/etc/flatcar/enabled-sysext.conf', ...inline('podman'));
const quadlet = text('/etc/containers/systemd/app.container', '[Container]', 'Image=docker.io/a');

describeRule(
  'missing-unit',
  [
    { text: fcos(unit('dokcer.service', 'enabled: true')), at: 'dokcer', fix: ['dokcer', 'docker'] },
    {
      text: fcos(unit('backpu.timer', 'enabled: true') + timer),
      at: 'backpu',
      fix: [
        '    - name: backpu.timer\n      enabled: true\n    - name: backup.timer\n',
        '    - name: backup.timer\n      enabled: true\n',
      ],
    },
    { text: fcos(unit('locksmithd.service', 'enabled: true')), at: 'locksmithd', says: "is Flatcar's" },
    {
      text: flatcar(service('[Install]', 'WantedBy=multiuser.target')),
      at: 'WantedBy',
      fix: ['multiuser', 'multi-user'],
    },
    { text: flatcar(needs('Requires=postgres.service')), at: 'Requires', says: 'fails to start' },
    {
      text: fcos(unit('backup.timer', 'contents: |', '  [Timer]', '  OnCalendar=daily')),
      at: 'backup.timer',
      says: 'nothing to trigger',
    },
  ],
  [
    fcos(unit('locksmithd.service', 'mask: true')),
    fcos(unit('serial-getty@ttyS0.service', 'enabled: true')),
    flatcar(needs('After=firewalld.service')),
    flatcar(needs('Requires=docker.service dev-sdb.device')),
    flatcar(unit('podman.socket', 'enabled: true') + extension),
    fcos(unit('app.service', 'enabled: true') + quadlet),
  ],
);

describeRule(
  'generated-unit-enabled',
  [
    {
      text: fcos(quadlet + unit('app.service', 'enabled: true')),
      at: 'app.service',
      fix: ['docker.io/a\n', 'docker.io/a\n\n          [Install]\n          WantedBy=multi-user.target\n'],
    },
  ],
  [fcos(quadlet), fcos(quadlet + unit('app.service', 'mask: true'))],
);

describeRule(
  'missing-program',
  [
    { text: fcos(runs('ExecStart=/usr/bin/python3 -m http.server')), at: 'python3' },
    {
      text: flatcar(file('/opt/bin/app.sh', 'mode: 0755') + runs('ExecStart=/opt/bin/app')),
      at: 'ExecStart',
      fix: ['=/opt/bin/app', '=/opt/bin/app.sh'],
    },
  ],
  [
    fcos(runs('ExecStart=/usr/bin/jq')),
    fcos(runs('ExecStart=-/opt/bin/app')),
    fcos(file('/var/usrlocal/bin/app', 'mode: 0755') + runs('ExecStart=/usr/local/bin/app')),
    flatcar(runs('ExecStartPre=/usr/bin/tar xf /var/app.tar -C /opt', 'ExecStart=/opt/bin/app')),
    fcos(runs('ExecStartPre=/usr/bin/rpm-ostree install -A python3', 'ExecStart=/usr/bin/python3')),
  ],
);

describeRule(
  'missing-user',
  [{ text: fcos(runs('User=cor', 'ExecStart=/usr/bin/true')), at: 'User=', fix: ['=cor', '=core'] }],
  [
    fcos(runs('User=chrony')),
    fcos(runs('User=app', 'DynamicUser=yes')),
    fcos(file('/etc/sysusers.d/app.conf') + runs('User=app')),
  ],
);

describeRule(
  'other-system',
  [
    { text: fcos(file('/etc/systemd/network/a.network')), at: 'a.network', says: 'NetworkManager' },
    { text: flatcar(quadlet), at: 'app.container', says: 'enabled-sysext.conf' },
  ],
  [
    fcos(file('/etc/systemd/network/a.link')),
    flatcar(quadlet + extension.replace('storage:\n  files:\n', '')),
  ],
);

const lines = ['[Container]', 'Image=docker.io/a'];
it.each([
  [
    'unit-type',
    'error',
    unit('app.container', 'enabled: true', 'contents: |', ...block(lines)),
    text('/etc/containers/systemd/app.container', ...lines),
  ],
  ['unused-key', 'warning', 'hostname: edge\n', file('/etc/hostname', ...inline('edge'))],
])("gives Butane's %s %s a fix that writes a file", (code, severity, before, after) => {
  const resource = imported(fcos(before));
  const [found, ...others] = problemsOf(resource, code);
  expect([found.severity, others]).toEqual([severity, []]);
  expect(renderSources(applyFix(resource, found.fix))[0].text).toBe(
    fcos(after).replace('      contents:', '      mode: 0644\n      contents:'),
  );
});

it('moves a Quadlet beside the files and units that are there', () => {
  const quadletUnit = '    - name: app.container\n      contents: |\n        [Container]\n';
  const [files, units] = [file('/etc/a'), unit('docker.service', 'enabled: true')];
  const resource = imported(fcos(units + quadletUnit + files));
  const moved =
    '    - path: /etc/containers/systemd/app.container\n      mode: 0644\n      contents:\n        inline: |\n          [Container]\n';
  expect(renderSources(applyFix(resource, problemsOf(resource, 'unit-type')[0].fix))[0].text).toBe(
    fcos(units + files.replace('    - path', `${moved}    - path`)),
  );
});
