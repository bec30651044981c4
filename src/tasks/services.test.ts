import { expect, test } from 'vitest';
import { calendarOf, inWords, scheduleExamples } from './schedule.ts';
import { changesOf, Workbench, withFiles } from './testing/workbench.ts';

test('schedules go to words and back, and uneven steps have no words', () => {
  expect(scheduleExamples.map(calendarOf)).toEqual([
    '*:0/15',
    'hourly',
    '*-*-* 03:00',
    'Mon..Fri 08:30',
    'Sun 03:00',
    '*-*-1 03:00',
  ]);
  expect(scheduleExamples.map(calendarOf).map(inWords)).toEqual(scheduleExamples);
  expect([inWords('*:0/7'), calendarOf('every 90 minutes')]).toEqual(['*:0/7', 'every 90 minutes']);
});

test.each([
  ['daily at 3am', '*-*-* 03:00'],
  ['every day at 12am', '*-*-* 00:00'],
  ['every Sunday at 12:15 PM', 'Sun 12:15'],
  ['every weekday at 6:30pm', 'Mon..Fri 18:30'],
  ['every day at 13pm', 'every day at 13pm'],
])('the schedule "%s" is %s', (words, calendar) => {
  expect(calendarOf(words)).toBe(calendar);
});

test.each(['fcos', 'flatcar'])('%s: a job is renamed with its timer and its script', (system) => {
  const bench = Workbench.empty(system)
    .add('services', 'Script on a schedule')
    .set('services', { name: 'backup', schedule: 'every Sunday at 04:00' });
  expect(bench.source()).not.toContain('job');
  expect([bench.file('backup.timer'), bench.problems]).toEqual([
    expect.stringContaining('OnCalendar=Sun 04:00\n'),
    [],
  ]);
  expect(bench.set('services', { schedule: 'often' }).errors('services')).toEqual(['schedule']);
  expect(bench.set('services', { schedule: undefined }).source()).not.toContain('.timer');
});

test('a command is text, unless it already draws on systemd', () => {
  const unit = (command) =>
    withFiles('fcos', { '/etc/systemd/system/a.service': `[Service]\nExecStart=${command}\nNice=5\n` });
  const [plain, drawing] = [unit('date'), unit('echo %n')];
  expect(changesOf(plain, () => plain.set('services', { command: 'date "+%F $x"' }))).toEqual([
    '- ExecStart=date',
    '+ ExecStart=date "+%%F $$x"',
  ]);
  expect(plain.values('services').command).toBe('date "+%F $x"');
  expect(drawing.set('services', { command: 'echo %n %H' }).file('a.service')).toContain('=echo %n %H\n');
  for (const command of ['a\nUser=root', 'a \\', 'a "b'])
    expect(() => plain.set('services', { command })).toThrow();
});

test('units that share a line are renamed and removed within it', () => {
  const bench = withFiles('fcos', {
    '/etc/systemd/system/a.service': '[Service]\nExecStart=date\n',
    '/etc/systemd/system/b.service':
      '[Unit]\nAfter=network-online.target a.service c.service\nRequires=a.service c.service\n',
  });
  bench.set('services', { name: 'z' }).set('services', { after: 'z.service' }, 1);
  expect(bench.file('b.service')).toBe('[Unit]\nAfter=network-online.target z.service\nRequires=z.service\n');
});

test('a job takes its script along, though the name of another starts with its own', () => {
  const bench = Workbench.empty('flatcar').add('services', 'Script on a schedule');
  bench.add('services', 'Script on a schedule').remove('services', 0);
  expect(bench.source().match(/(?<=path: ).*/g)).toEqual(['/opt/bin/job2']);
});
