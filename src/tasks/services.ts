import type { Path } from '../formats/path.ts';
import { runSyntax } from '../machine/languages/command-options.ts';
import { isCalendarTime } from '../machine/languages/systemd/calendar.ts';
import { commandsOf } from '../machine/languages/systemd/command-line.ts';
import { freeUnitName } from './containers/containers.ts';
import { File, filesMatching } from './core/file.ts';
import { commandCodec, keySlot } from './core/keys.ts';
import { commandIn } from './core/options.ts';
import {
  choiceSetting,
  codeSetting,
  listSetting,
  nameSetting,
  textSetting,
  toggleSetting,
} from './core/settings.ts';
import { checked, firstOf, replaceIn, type Slot, single } from './core/slot.ts';
import { countedIfAny, type Entry, type Task } from './core/task.ts';
import {
  afterNetwork,
  atBoot,
  enabledSetting,
  environmentOf,
  environmentSetting,
  isEnabled,
  orderSetting,
  restartPolicies,
  setEnabled,
  unitFolder,
  unitName,
} from './core/units.ts';
import { etcdUnit } from './etcd.ts';
import { calendarOf, inWords, scheduleExamples } from './schedule.ts';

export const services: Task = {
  id: 'services',
  title: 'Services and timers',
  keywords: 'systemd unit daemon script shell run once boot cron job schedule backup timer mask disable',
  entries(config) {
    const isOurs = (name: string): boolean => name !== etcdUnit;
    const own = filesMatching(config, /^\/etc\/systemd\/system\/[^/]+\.service$/);
    const timers = filesMatching(config, /^\/etc\/systemd\/system\/[^/]+\.timer$/);
    const plain = own.filter((file) => isOurs(file.name) && !commandIn(file, runSyntax));
    const adjusted = config.rows(config.at('systemd', 'units')).flatMap((row) => {
      const file = new File(config, unitFolder + config.text([...row, 'name']));
      const isShipped =
        file.row && file.hasLanguage && !file.hasText && config.get([...row, 'contents_local']) === undefined;
      return isShipped && isOurs(file.name) ? [shippedUnit(file, row)] : [];
    });
    const lone = timers.filter(({ stem }) => !plain.some((file) => file.stem === stem));
    return [...plain.map(service), ...lone.map(loneTimer), ...adjusted];
  },
  starters(config) {
    const add = (stem: string, body: (name: string) => string, enabled?: true): File => {
      const name = freeUnitName(config, stem);
      const file = new File(config, `${unitFolder}${name}.service`, { row: enabled && { enabled } });
      file.text = `[Unit]\n${afterNetwork}${body(name)}${enabled ? `\n${atBoot}` : ''}`;
      return file;
    };
    const script = (name: string): string => {
      const file = new File(
        config,
        `${config.system === 'flatcar' ? '/opt/bin' : '/usr/local/bin'}/${name}`,
        {
          row: { mode: 0o755 },
        },
      );
      if (!file.row) file.text = '#!/bin/bash\nset -euo pipefail\n';
      return `\n[Service]\nType=oneshot\nExecStart=${file.path}\n`;
    };
    // A stamp, since ConditionFirstBoot= gives a script that fails no second try.
    const once = (name: string): string =>
      `ConditionPathExists=!/var/lib/${name}.done\n${script(name)}ExecStartPost=/usr/bin/touch /var/lib/${name}.done\nRemainAfterExit=yes\n`;
    return [
      {
        label: 'Script on a schedule',
        add: () => scheduleOf(add('job', script)).write(['every day at 03:00']),
      },
      { label: 'Script that runs once', add: () => add('setup', once, true) },
      {
        label: 'Script at each boot',
        add: () => add('startup', (name) => `${script(name)}RemainAfterExit=yes\n`, true),
      },
      { label: 'Service', add: () => add('daemon', () => '\n[Service]\nRestart=on-failure\n', true) },
    ];
  },
};

function timerOf({ config, stem }: File): File {
  return new File(config, `${unitFolder}${stem}.timer`, {
    blank: '[Timer]\nPersistent=true\n\n[Install]\nWantedBy=timers.target\n',
    row: { enabled: true },
  });
}

function scheduleOf(file: File): Slot {
  const calendar = keySlot(timerOf(file), 'Timer', 'OnCalendar');
  const slot = single(
    () => firstOf(calendar) && inWords(firstOf(calendar) ?? ''),
    (words) => calendar.write([...(words ? [calendarOf(words)] : []), ...calendar.read().slice(1)]),
  );
  return checked(
    slot,
    (words) => isCalendarTime(calendarOf(words)),
    'Enter words such as `every day at 03:00` or `every 15 minutes`, or a time as `OnCalendar=` takes it.',
  );
}

function scheduleSetting(file: File, common: boolean) {
  return textSetting(scheduleOf(file), {
    label: 'Schedule',
    example: 'every day at 03:00',
    suggestions: scheduleExamples,
    common,
  });
}

function service(file: File): Entry {
  const { config } = file;
  const key = (name: string): Slot => keySlot(file, 'Service', name);
  const commands = keySlot(file, 'Service', 'ExecStart', { codec: commandCodec });
  const timer = timerOf(file);
  const words = commands
    .read()
    .flatMap(commandsOf)
    .flatMap(({ program, words }) => [program, words[1]?.text ?? '']);
  const script =
    words.map((path) => new File(config, path)).find(({ text }) => text.startsWith('#!')) ??
    words
      .slice(0, 1)
      .map((path) => new File(config, path))
      .find(({ hasText }) => hasText);
  const isOwnScript =
    script &&
    filesMatching(config, /./)
      .filter(({ text }) => mentions(text, script.path))
      .every(({ path }) => path === file.path || path === script.path);
  const name = unitName(file, (next, old) => {
    if (isOwnScript && script.name === old && script.part?.type === 'file') {
      const path = script.path;
      script.moveTo(path.slice(0, -old.length) + next);
      replaceIn(commands, path, script.path);
    }
    const stamp = (stem: string): string => `/var/lib/${stem}.done`;
    file.text = file.text.replaceAll(stamp(old), () => stamp(next));
  });
  const schedule = firstOf(scheduleOf(file));
  const isOnce = /^Condition(FirstBoot=(true|yes)|PathExists=!)/m.test(file.text);
  return {
    title: file.stem,
    facts: [
      schedule ?? (isEnabled(file) && (isOnce ? 'once' : 'at boot')),
      firstOf(keySlot(file, 'Unit', 'Description')) ?? firstOf(commands),
    ],
    parts: [
      file.row,
      config.unit(file.name),
      timer.row,
      config.unit(timer.name),
      isOwnScript ? script.row : undefined,
    ],
    settings: () => ({
      name: nameSetting(name, { label: 'Name' }),
      schedule: scheduleSetting(file, timer.hasText),
      script: script && codeSetting(script, { label: 'Script', language: 'shell', common: true }),
      command:
        commands.read().length <= 1 &&
        textSetting(commands, {
          label: 'Command',
          example: '/opt/bin/app --port 8080',
          help: 'No shell reads it, so `|`, `>` and `$` are plain text.',
          required: !firstOf(key('ExecStop')),
          common: true,
        }),
      commands:
        commands.read().length > 1 &&
        listSetting(commands, { label: 'Command' }, { label: 'Commands', common: true }),
      enabled: enabledSetting(file, true),
      description: textSetting(keySlot(file, 'Unit', 'Description'), { label: 'Description' }),
      restart: choiceSetting(
        key('Restart'),
        firstOf(key('Type')) === 'oneshot'
          ? { 'on-failure': restartPolicies['on-failure'] }
          : restartPolicies,
        { label: 'Restart' },
      ),
      user: textSetting(key('User'), { label: 'Runs as', default: 'root' }),
      folder: textSetting(key('WorkingDirectory'), { label: 'Working folder', default: '/' }),
      after: orderSetting(file),
      environment: environmentSetting(environmentOf(file), false),
    }),
  };
}

/** `/opt/bin/job2` is no mention of `/opt/bin/job`. */
function mentions(text: string, path: string): boolean {
  return text
    .split(path)
    .slice(1)
    .some((rest) => !/^[\w-]/.test(rest));
}

/** A timer for a container, or for a service that the image has. */
function loneTimer(file: File): Entry {
  return {
    title: file.name,
    facts: [firstOf(scheduleOf(file))],
    parts: [file.row, file.config.unit(file.name)],
    settings: () => ({
      schedule: scheduleSetting(file, true),
      enabled: toggleSetting(isEnabled(file), (isOn) => setEnabled(file, isOn, 'timers.target'), {
        label: 'Enabled',
        common: true,
      }),
    }),
  };
}

/** A unit of the image, which the config enables, masks or gives drop-ins. */
function shippedUnit(file: File, row: Path): Entry {
  const { config, name } = file;
  const dropins = filesMatching(config, /\.d\/[^/]+\.conf$/).filter(({ path }) =>
    path.startsWith(`${file.path}.d/`),
  );
  const enabled = config.get([...row, 'enabled']);
  const state =
    config.get([...row, 'mask']) === true
      ? 'masked'
      : enabled === undefined
        ? undefined
        : enabled
          ? 'enabled'
          : 'disabled';
  const setState = (next: string | undefined): void => {
    config.set([...row, 'mask'], next === 'masked' || undefined);
    config.set([...row, 'enabled'], { enabled: true, disabled: false }[next ?? '']);
  };
  const variables =
    dropins.find((dropin) => firstOf(environmentOf(dropin))) ??
    new File(config, `${file.path}.d/10-environment.conf`, { blank: '' });
  return {
    title: name,
    facts: [state, countedIfAny(dropins.length, 'drop-in')],
    parts: [row, ...dropins.map((dropin) => dropin.row)],
    settings: () => ({
      state: choiceSetting(
        single(() => state, setState),
        { enabled: 'Starts at boot', disabled: 'Doesn’t start at boot', masked: 'Never starts (masked)' },
        { label: 'State', default: 'As the image has it' },
      ),
      environment: name.endsWith('.service') && environmentSetting(environmentOf(variables)),
    }),
  };
}
