import { expect, it } from 'vitest';
import { startupOf } from './startup.ts';

const wanted = (target = 'multi-user.target') => `[Install]\nWantedBy=${target}\n`;
const unit = (name, contents, state = undefined) => ({ name, contents, state, dropins: [] });
const file = (path, text = '') => ({ type: 'file', path, text });
const startup = (units, entries = []) =>
  startupOf({ os: 'fcos', userDataFile: '', userDataBytes: 0, users: [], units, entries })
    .map(({ name, when, reason }) => `${name} ${when}: ${reason}`)
    .sort();

it('follows targets, dependencies and triggers', () => {
  expect(
    startup([
      unit('a.service', `[Unit]\nRequires=b.service\n${wanted()}`, 'enabled'),
      unit('b.service', '[Service]'),
      unit('c.timer', wanted('timers.target'), 'enabled'),
      unit('c.service', '[Service]'),
      unit('d.service', wanted()),
      unit('e.service', wanted('d.service'), 'enabled'),
      unit('docker.service', undefined, 'enabled'),
      unit('zincati.service', undefined, 'masked'),
    ]),
  ).toEqual([
    'a.service boot: Wanted by multi-user.target',
    'b.service boot: Needed by a.service',
    'c.service later: Triggered by c.timer',
    'c.timer boot: Wanted by timers.target',
    'd.service never: Not enabled, and nothing needs it',
    'docker.service boot: Enabled',
    "e.service never: Wanted by d.service, which doesn't start",
    'zincati.service never: Masked',
  ]);
});

it("starts an instance by its template's [Install] section, and a unit by a link", () => {
  const link = {
    type: 'link',
    path: '/etc/systemd/system/multi-user.target.wants/b.service',
    source: '../b.service',
  };
  expect(
    startup(
      [unit('a@.service', wanted()), unit('a@1.service', undefined, 'enabled')],
      [file('/etc/systemd/system/b.service'), link],
    ),
  ).toEqual([
    'a@.service later: A template for instances',
    'a@1.service boot: Wanted by multi-user.target',
    'b.service boot: Wanted by multi-user.target',
  ]);
});

it('lists the units that Quadlets generate, with those that they pull in', () => {
  const quadlet = (name, text = '') => file(`/etc/containers/systemd/${name}`, text);
  expect(
    startup(
      [unit('idle.service', undefined, 'enabled')],
      [
        quadlet('app.pod', wanted()),
        quadlet('web.container', '[Container]\nPod=app.pod\nVolume=data.volume:/data\n'),
        quadlet('data.volume'),
        quadlet('idle.container', '[Container]\n'),
        file('/home/core/.config/containers/systemd/own.container', wanted('default.target')),
      ],
    ),
  ).toEqual([
    'app-pod.service boot: Wanted by multi-user.target',
    'data-volume.service boot: Needed by web.service',
    'idle.service never: No [Install] section wants it',
    'own.service later: At login, unless the user lingers',
    'web.service boot: Needed by app-pod.service',
  ]);
});
