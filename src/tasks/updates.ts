import { tomlString, tomlValue } from '../machine/languages/toml.ts';
import type { Config } from './core/config.ts';
import { File, filesMatching } from './core/file.ts';
import { type Codec, keySlot } from './core/keys.ts';
import { action, choiceSetting, nameSetting, textSetting, toggleSetting } from './core/settings.ts';
import { checked, firstOf, followedBy, type Slot, strict } from './core/slot.ts';
import type { Entry, Settings, Task } from './core/task.ts';
import { hasMask } from './core/template.ts';

export const updates: Task = {
  id: 'updates',
  title: 'Updates',
  keywords: 'automatic upgrade reboot strategy maintenance window zincati locksmith fleetlock channel',
  entries: (config) => [config.system === 'fcos' ? zincati(config) : locksmith(config)],
};

/** A number or a boolean, which TOML writes without quotes. Anything else would break the whole file. */
const bare: Codec = {
  read: (written) => written,
  write: (text) => (hasMask(text) || /^(true|false|(0|[1-9]\d*)(\.\d+)?)$/.test(text) ? text : undefined),
};

const dayList: Codec = {
  read: (written) => [tomlValue(written) ?? written].flat().join(', '),
  write: (text) => `[${(text.match(/[^\s,]+/g) ?? []).map(tomlString).join(', ')}]`,
};

const window = 'updates.periodic.window';

function zincati(config: Config): Entry {
  // Later files win.
  const files = filesMatching(config, /^\/etc\/zincati\/config\.d\/[^/]+\.toml$/, { blank: '' }).sort(
    (a, b) => (a.path < b.path ? -1 : 1),
  );
  const fileWith = (section: string, key: string): File | undefined =>
    files.findLast((file) => firstOf(keySlot(file, section, key, { codec: bare })));
  const main =
    fileWith('updates', 'strategy') ??
    new File(config, '/etc/zincati/config.d/55-updates-strategy.toml', { blank: '' });
  const key = (section: string, name: string, codec?: Codec): Slot =>
    keySlot(fileWith(section, name) ?? main, section, name, { codec });
  const windowFile = fileWith(window, 'days') ?? main;
  const windowAt = (nth: number) => ({
    days: keySlot(windowFile, window, 'days', { nth, codec: dayList }),
    start: keySlot(windowFile, window, 'start_time', { nth }),
    length: keySlot(windowFile, window, 'length_minutes', { nth, codec: bare }),
  });
  const windows = Array.from({ length: windowFile.countSections(window) }, (_, nth) => windowAt(nth));
  const addWindow = (): void => {
    const { days, start, length } = windowAt(windows.length);
    days.write([windows.length > 0 ? 'Wed' : 'Sat, Sun']);
    start.write(['03:00']);
    length.write(['60']);
  };

  const enabled = key('updates', 'enabled', bare);
  const isOn = firstOf(enabled) !== 'false';
  const lockServer = key('updates.fleet_lock', 'base_url');
  const strategy = followedBy(key('updates', 'strategy'), ([next]) => {
    if (next !== 'periodic') windowFile.removeSections(window);
    else if (windows.length === 0) addWindow();
    if (next !== 'fleet_lock') main.removeSections('updates.fleet_lock');
  });
  const chosen = firstOf(strategy);
  const zone = key('updates.periodic', 'time_zone');
  const windowSettings = windows.flatMap(({ days, start, length }, nth) => {
    const id = nth > 0 ? nth + 1 : '';
    const label = (name: string): string =>
      windows.length > 1 ? `Window ${nth + 1}: ${name.toLowerCase()}` : name;
    const minutes = checked(
      length,
      (text) => /^[1-9]\d*$/.test(text) && Number(text) <= 10080,
      'Enter 1 to 10080 minutes.',
    );
    return [
      [`days${id}`, () => nameSetting(days, { label: label('Days'), widget: 'days' })],
      [`start${id}`, () => nameSetting(start, { label: label('From'), example: '03:00' })],
      [`length${id}`, () => nameSetting(minutes, { label: label('Minutes'), example: '60' })],
      [
        `removeWindow${id}`,
        () =>
          windows.length > 1 &&
          action(`Remove window ${nth + 1}`, () => windowFile.removeSections(window, nth)),
      ],
    ] as const;
  });
  const times = windows.map(
    ({ days, start, length }) => `${firstOf(days)} at ${firstOf(start)} for ${firstOf(length)} min`,
  );
  const howOften = {
    periodic: `reboots ${times.join('; ')}`,
    fleet_lock: 'reboots in turn, by a lock server',
  }[chosen ?? ''];
  return {
    title: 'Updates',
    facts: [isOn ? (howOften ?? (files.length > 0 && 'reboots at once')) : 'off'],
    parts: files.map(({ row }) => row),
    settings: (): Settings => ({
      enabled: toggleSetting(isOn, (on) => enabled.write(on ? [] : ['false']), {
        label: 'Automatic updates',
        common: true,
      }),
      strategy: choiceSetting(
        strategy,
        { immediate: 'At once', periodic: 'In a weekly window', fleet_lock: 'In turn, by a lock server' },
        { label: 'Reboot', default: 'immediate', common: true },
      ),
      ...Object.fromEntries(windowSettings.map(([id, setting]) => [id, setting()])),
      addWindow: chosen === 'periodic' && action('Add a window', addWindow),
      zone:
        chosen === 'periodic' &&
        textSetting(zone, {
          label: 'Time zone',
          default: 'UTC',
          suggestions: ['localtime', ...Intl.supportedValuesOf('timeZone')],
          common: true,
        }),
      lockServer:
        chosen === 'fleet_lock' &&
        textSetting(lockServer, {
          label: 'Lock server',
          example: 'https://fleetlock.example.com/',
          required: true,
        }),
      group: textSetting(key('identity', 'group'), { label: 'Lock group', default: 'default' }),
      wariness: textSetting(
        strict(
          checked(
            key('identity', 'rollout_wariness', bare),
            /^(0(\.\d+)?|1(\.0+)?)$/,
            'Enter a number from 0.0 to 1.0.',
          ),
        ),
        {
          label: 'Wariness',
          example: '0.5',
          help: 'How late in a rollout this machine updates: 0.0 is first, and 1.0 last.',
        },
      ),
    }),
  };
}

function locksmith(config: Config): Entry {
  const file = new File(config, '/etc/flatcar/update.conf', { blank: '', row: { overwrite: true } });
  const key = (name: string): Slot => keySlot(file, '', name);
  const [server, strategy, channel] = [key('SERVER'), key('REBOOT_STRATEGY'), key('GROUP')];
  const length = key('LOCKSMITHD_REBOOT_WINDOW_LENGTH');
  // locksmithd fails on half a window.
  const start = followedBy(key('LOCKSMITHD_REBOOT_WINDOW_START'), ([time]) =>
    length.write(time ? [firstOf(length) ?? '1h'] : []),
  );
  const [isOn, chosen] = [firstOf(server) !== 'disabled', firstOf(strategy)];
  const strategies: Record<string, string> = {
    reboot: 'By itself',
    'etcd-lock': 'In turn, by a lock in etcd',
    off: 'Never by itself',
  };
  return {
    title: 'Updates',
    facts: isOn
      ? [
          firstOf(channel),
          chosen && `reboots ${(strategies[chosen] ?? chosen).toLowerCase()}`,
          firstOf(start) && `${firstOf(start)} for ${firstOf(length)}`,
        ]
      : ['off'],
    parts: [file.row],
    settings: () => ({
      enabled: toggleSetting(isOn, (on) => server.write(on ? [] : ['disabled']), {
        label: 'Automatic updates',
        common: true,
      }),
      strategy: choiceSetting(strategy, strategies, { label: 'Reboot', default: 'reboot', common: true }),
      start: textSetting(start, {
        label: 'Window opens',
        example: 'Sun 03:00',
        help: 'Each week, or with no day, each day. Unset, at any time.',
        common: true,
      }),
      length:
        firstOf(start) !== undefined &&
        textSetting(length, { label: 'Window lasts', example: '1h30m', required: true }),
      channel: textSetting(channel, {
        label: 'Channel',
        default: 'the image’s',
        suggestions: ['stable', 'lts', 'beta', 'alpha'],
        common: true,
      }),
      server:
        isOn &&
        textSetting(checked(server, /^https?:\/\/\S+$/, 'Enter a URL.'), {
          label: 'Update server',
          example: 'https://nebraska.example.com/v1/update/',
        }),
      group: textSetting(key('LOCKSMITHD_GROUP'), { label: 'Lock group' }),
      endpoint: textSetting(key('LOCKSMITHD_ENDPOINT'), { label: 'etcd servers', default: 'this machine’s' }),
    }),
  };
}
