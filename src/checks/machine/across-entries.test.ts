import { describeRule, fcos, flatcar } from '../ignition/testing/cases.ts';

const block = (text, depth) => `|\n${text.replace(/^/gm, ' '.repeat(depth))}\n`;
const file = (path, text, more = '') =>
  `    - path: ${path}\n${more && `      ${more}\n`}      contents:\n        inline: ${block(text, 10)}`;
const files = (...items) => `storage:\n  files:\n${items.join('')}`;
const unit = (name, text, target) =>
  `    - name: ${name}\n${target ? '      enabled: true\n' : ''}      contents: ${block(target ? `${text}\n[Install]\nWantedBy=${target}.target` : text, 8)}`;
const units = (...items) => `systemd:\n  units:\n${items.join('')}`;
const service = (lines) =>
  units(unit('app.service', `[Service]\n${lines}\nExecStart=/usr/bin/true`, 'multi-user'));
const container = (lines, folder = '/etc/containers/systemd', target = 'multi-user.target') =>
  file(
    `${folder}/web.container`,
    `[Container]\nImage=docker.io/a/b\n${lines}\n[Install]\nWantedBy=${target}`,
  );

const runs = (text, ...more) =>
  fcos(
    files(file('/opt/job', text, 'mode: 0755'), ...more) +
      units(unit('a.service', '[Service]\nExecStart=/opt/job')),
  );
describeRule(
  'script-interpreter',
  [
    { text: runs('echo hi'), at: 'echo', fix: ['echo hi', '#!/bin/bash\n          echo hi'] },
    { text: runs('#!/usr/bin/env python3'), at: 'python3', says: 'Fedora CoreOS has no python3' },
  ],
  [
    runs('#!/bin/sh'),
    runs('#!/usr/bin/env bash'),
    runs('{{ script }}'),
    runs('#!/usr/bin/python3', file('/opt/setup', 'rpm-ostree install python3')),
    runs('echo hi').replace('ExecStart=', 'ExecStart=/bin/sh '),
  ],
);

const volume = (source, ...more) => fcos(files(container(`Volume=${source}:/x:Z`), ...more));
describeRule(
  'missing-path',
  [
    { text: volume('/var/srv/web'), at: 'Volume', says: "Podman doesn't" },
    { text: volume('/var/data/web'), at: 'Volume' },
    { text: flatcar(service('WorkingDirectory=/opt/app')), at: 'WorkingDirectory' },
    {
      text: fcos(files(container('EnvironmentFile=web.env'), file('/etc/containers/systemd/wep.env', 'A=1'))),
      at: 'EnvironmentFile',
      says: 'Did you mean /etc/containers/systemd/wep.env?',
    },
  ],
  [
    ...['data', '/var/lib/containers', '/home/core', '/home/core/.ssh', '/opt', '/run/a', '%h/a'].map(
      (path) => volume(path),
    ),
    volume('/srv/web', file('/var/srv/web/index.html', 'a')),
    volume('/srv/web', file('/etc/tmpfiles.d/a.conf', 'd /var/srv/web')),
    fcos(files(container('Volume=/srv/web:/x\n[Service]\nExecStartPre=mkdir -p /srv/web'))),
    fcos(files(container('Volume=/srv/web:/x\nVolume=/srv/web/logs:/y'), file('/srv/web/a', 'a'))),
    volume('/var/srv/web') + units(unit('var-srv.mount', '[Mount]\nWhat=nas:/a\nWhere=/var/srv')),
    flatcar(service('EnvironmentFile=-/etc/app.env')),
    flatcar(service('EnvironmentFile=/etc/environment')),
    flatcar(
      `${service('WorkingDirectory=/opt/app')}passwd:\n  users:\n    - {name: a, home_dir: /opt/app}\n`,
    ),
    flatcar(service('WorkingDirectory=/opt/app').replace('true', 'false')),
  ],
);

const timed = (times, lines = 'Type=oneshot', target) =>
  fcos(
    units(
      unit('a.timer', `[Timer]\n${times}`, 'timers'),
      unit('a.service', `[Service]\n${lines}\nExecStart=/usr/bin/true`, target),
    ),
  );
describeRule(
  'idle-timer',
  [
    { text: timed('OnUnitActiveSec=1h'), at: 'OnUnitActiveSec', says: 'never fires' },
    { text: timed('OnCalendar=daily', 'RemainAfterExit=yes'), at: 'RemainAfterExit' },
  ],
  [
    timed('OnBootSec=1m\nOnUnitActiveSec=1h'),
    timed('OnUnitActiveSec=1h', 'Type=oneshot', 'multi-user'),
    timed('OnUnitActiveSec=1h\n[Unit]\nRequires=a.service'),
    timed('OnBootSec=1m', 'RemainAfterExit=yes'),
    timed('OnCalendar=daily', 'RemainAfterExit=yes\n[Unit]\nStopWhenUnneeded=yes\n[Service]'),
  ],
);

const mounts = (lines, label = 'label: data1') =>
  fcos(
    `storage:\n  disks:\n    - device: /dev/sdb\n      partitions:\n        - label: part\n  filesystems:\n    - device: /dev/disk/by-partlabel/part\n      format: xfs\n      ${label}\n${units(unit('var-a.mount', `[Mount]\nWhere=/var/a\n${lines}`))}`,
  );
describeRule(
  'mount-device',
  [
    { text: mounts('What=/dev/disk/by-label/DATA1'), at: 'What', fix: ['DATA1', 'data1'] },
    { text: mounts('What=LABEL=part'), at: 'What', fix: ['LABEL=part', '/dev/disk/by-partlabel/part'] },
    { text: mounts('What=LABEL=data1\nType=ext4'), at: 'Type', fix: ['ext4', 'xfs'] },
  ],
  [
    mounts('What=PARTLABEL=part\nType=auto'),
    mounts('What=LABEL=data2'),
    mounts('What=LABEL=other\nType=ext4'),
    mounts('What=LABEL=part', 'options: [-L, part]'),
  ],
);

const array = (level, devices) =>
  fcos(
    `storage:\n  raid:\n    - name: a\n      level: ${level}\n      devices:\n${[...devices].map((one) => `        - /dev/sd${one}\n`).join('')}`,
  );
describeRule(
  'small-array',
  [{ text: array('raid6', 'bcd'), at: 'level' }],
  [array('raid6', 'bcde'), array('raid5', 'bc')],
);

const network = (line, more) =>
  file('/etc/systemd/network/a.network', `[Match]\nName=eth0\n[Network]\n${line}`, more);
const netdev = file('/etc/systemd/network/b.netdev', '[NetDev]\nName=bond0\nKind=bond');
const profile = (name, lines) =>
  file(`/etc/NetworkManager/system-connections/${name}.nmconnection`, `[connection]\n${lines}`, 'mode: 0600');
const port = (controller) => profile('a', `type=ethernet\nslave-type=bond\nmaster=${controller}`);
const bond = profile('b', 'id=uplink\ntype=bond\ninterface-name=bond0');
describeRule(
  'missing-interface',
  [
    { text: flatcar(files(network('Bond=bond1'), netdev)), at: 'Bond=', fix: ['bond1', 'bond0'] },
    { text: flatcar(files(network('VLAN=office'))), at: 'VLAN=' },
    { text: fcos(files(port('bond1'), bond)), at: 'master', fix: ['bond1', 'bond0'] },
  ],
  [
    flatcar(files(network('Bond=bond0'), netdev)),
    flatcar(files(network('Bond=bond1'), netdev.replace('bond0', '{{ name }}'))),
    fcos(files(port('uplink'), bond)),
    fcos(files(port('bond1'))),
  ],
);
describeRule(
  'networkd-mode',
  [{ text: flatcar(files(network('DHCP=yes', 'mode: 0600'))), at: 'mode', fix: ['0600', '0644'] }],
  [
    flatcar(files(network('DHCP=yes'))),
    flatcar(files(network('DHCP=yes', 'mode: 0640\n      group: {name: systemd-network}'))),
    flatcar(files(file('/etc/systemd/network/a.link', '[Match]\nOriginalName=*', 'mode: 0600'))),
  ],
);

const rootless = (target) => fcos(files(container('User=1', '/etc/containers/systemd/users/1000', target)));
describeRule(
  'system-target',
  [{ text: rootless('multi-user.target'), at: 'WantedBy', fix: ['multi-user', 'default'] }],
  [rootless('multi-user.target default.target'), fcos(files(container('User=1')))],
);

describeRule(
  'port-used-twice',
  [{ text: fcos(files(container('PublishPort=22:22'))), at: 'PublishPort', says: 'sshd' }],
  [
    fcos(files(container('PublishPort=2222:22'))),
    fcos(files(container('PublishPort=22:22'), file('/etc/ssh/sshd_config.d/10-port.conf', 'Port 2222'))),
  ],
);
