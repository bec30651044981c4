import { wordList } from '../../../formats/word-list.ts';
import { type Fault, key, type Language, section, type ValueType } from '../language.ts';
import { tomlString, tomlValue } from '../toml.ts';
import { isTimeZone, oneOf } from '../values.ts';

/** Zincati refuses to start on any value of the wrong type. */
function typed(takes: string, isRight: (value: unknown) => boolean, options?: string[]): ValueType {
  return {
    takes,
    options,
    check(source): Fault | undefined {
      const value = tomlValue(source);
      if (isRight(value)) return undefined;
      const others =
        typeof value === 'string' ? [value, `[${source}]`] : [tomlString(source.replace(/:00$/, ''))];
      return { isFatal: true, instead: others.find((other) => isRight(tomlValue(other))) };
    },
  };
}

function string(takes: string, isRight: (text: string) => boolean): ValueType {
  return typed(`${takes}, in quotes`, (value) => typeof value === 'string' && isRight(value));
}

function whole(least: number, most: number, takes: string): ValueType {
  return typed(takes, (value) => Number.isInteger(value) && Number(value) >= least && Number(value) <= most);
}

const boolean = typed('`true` or `false`', (value) => typeof value === 'boolean', ['true', 'false']);
const url = string('a URL', (text) => text === '' || /^\w+:|\$\{/.test(text));
const strategies = oneOf('immediate periodic fleet_lock');

const strategy: ValueType = {
  ...strategies,
  options: strategies.options?.map(tomlString),
  check(source) {
    const value = String(tomlValue(source));
    const fault = value === '' ? undefined : strategies.check?.(value);
    return fault && { isFatal: true, instead: fault.instead && tomlString(fault.instead) };
  },
};

const isDay = (day: unknown): boolean =>
  /^(mon(day)?|tue|wed(nesday)?|thu(rsday)?|fri(day)?|sat(urday)?|sun(day)?)$/i.test(String(day));
const anyDays = typed(
  'a list of days, such as `["Sat", "Sun"]`',
  (value) => Array.isArray(value) && value.every(isDay),
  ['["Sat", "Sun"]'],
);

const days: ValueType = {
  ...anyDays,
  check(source) {
    const fault = anyDays.check?.(source);
    // Its table of days misspells this one.
    const tuesday = /\btuesday\b/i.exec(source);
    if (!fault || !tuesday) return fault;
    const part = { from: tuesday.index, to: tuesday.index + 7 };
    return { isFatal: true, part, reason: 'Zincati knows Tuesday only as `Tue`.', instead: 'Tue' };
  },
};

const sections = {
  '': section({}),
  updates: section(
    {
      enabled: key(boolean, 'Whether the machine updates by itself.'),
      strategy: key(
        strategy,
        'When it reboots into an update: at once, in a weekly window, or when a lock server allows it.',
      ),
      allow_downgrade: key(boolean, 'Follows the update server back to an older release.'),
    },
    { help: 'Whether and when the machine updates.' },
  ),
  'updates.periodic': section(
    {
      time_zone: key(
        string(
          'a zone such as `Europe/Berlin`, or `localtime`',
          (text) => text === 'localtime' || isTimeZone(text),
        ),
        'The zone of the windows. UTC, if unset.',
      ),
    },
    { help: 'For the periodic strategy.' },
  ),
  'updates.periodic.window': section(
    {
      days: key(days, 'The days on which the window opens.'),
      start_time: key(
        string('a time such as `22:30`', (text) => /^0*(1?\d|2[0-3]):0*[1-5]?\d$/.test(text)),
        'When it opens.',
      ),
      length_minutes: key(
        whole(1, 7 * 24 * 60, 'a number of minutes, up to a week'),
        'How long it stays open.',
      ),
    },
    {
      help: 'One weekly window in which the machine may reboot.',
      repeats: true,
      needs: wordList('days start_time length_minutes').map((name) => [name]),
      mistakenKeys: {
        start: 'start_time',
        length: 'length_minutes',
        duration: 'length_minutes',
        day: 'days',
      },
    },
  ),
  'updates.fleet_lock': section(
    { base_url: key(url, 'The lock server, which lets only a few machines reboot at a time.') },
    { help: 'For the fleet_lock strategy.', mistakenKeys: { url: 'base_url' } },
  ),
  identity: section(
    {
      rollout_wariness: key(
        typed('a number from 0.0 to 1.0', (value) => typeof value === 'number' && value >= 0 && value <= 1),
        'How late in a rollout this machine updates: 0.0 is first, and 1.0 last.',
      ),
      group: key(
        string('letters, digits, `.` and `-`', (text) => /^[a-zA-Z\d.-]*$/.test(text)),
        'The group whose reboot lock it shares.',
      ),
      node_uuid: key(
        string('an id', () => true),
        'What the servers know the machine by. Made from its machine id, if unset.',
      ),
    },
    { help: 'How the machine appears to the update and lock servers.' },
  ),
  cincinnati: section(
    { base_url: key(url, 'The server that offers updates.') },
    { help: 'Where updates are found.' },
  ),
  agent: section({}, { isAlias: true }),
  'agent.timing': section(
    {
      steady_interval_secs: key(
        whole(1, Number.MAX_SAFE_INTEGER, 'a number of seconds'),
        'The pause between checks for an update.',
      ),
    },
    { help: 'How often Zincati looks for updates.' },
  ),
};

export const zincatiLanguage: Language = {
  name: 'Zincati config',
  syntax: 'toml',
  reader: 'Zincati',
  refusal: { effect: 'unit-fails', outcome: 'Zincati fails to start, so the machine gets no updates.' },
  sections: new Map(Object.entries(sections)),
};
