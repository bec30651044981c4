import { expect, test } from 'vitest';
import { changesOf, Workbench, withFiles } from './testing/workbench.ts';

test('a weekly window comes and goes with its strategy', () => {
  const bench = Workbench.empty('fcos').set('updates', { strategy: 'periodic', days: 'Sun', length: '90' });
  expect(bench.file('.toml')).toBe(
    '[updates]\nstrategy = "periodic"\n\n[[updates.periodic.window]]\ndays = ["Sun"]\nstart_time = "03:00"\nlength_minutes = 90\n',
  );
  expect([bench.lines('updates'), bench.problems]).toEqual([
    ['Updates: reboots Sun at 03:00 for 90 min'],
    [],
  ]);
  for (const wrong of [{ start: '25:00' }, { length: 'an hour' }, { days: 'Caturday' }])
    expect(() => bench.set('updates', wrong)).toThrow();
  expect(bench.set('updates', { strategy: undefined }).source()).toBe(Workbench.empty('fcos').source());
});

test('windows are added and removed one by one', () => {
  const bench = Workbench.empty('fcos').set('updates', { strategy: 'periodic', zone: 'Europe/Berlin' });
  expect(bench.values('updates')).not.toHaveProperty('removeWindow');
  bench
    .set('updates', { addWindow: true, start2: '12:00' })
    .set('updates', { addWindow: true, days3: 'Fri' });
  expect([bench.lines('updates'), bench.problems]).toEqual([
    ['Updates: reboots Sat, Sun at 03:00 for 60 min; Wed at 12:00 for 60 min; Fri at 03:00 for 60 min'],
    [],
  ]);
  bench.set('updates', { removeWindow2: true }).set('updates', { removeWindow: true });
  expect(bench.file('.toml')).toBe(
    '[updates]\nstrategy = "periodic"\n\n[updates.periodic]\ntime_zone = "Europe/Berlin"\n\n[[updates.periodic.window]]\ndays = ["Fri"]\nstart_time = "03:00"\nlength_minutes = 60\n',
  );
});

test('each key changes in the file that has it', () => {
  const bench = withFiles('fcos', {
    '/etc/zincati/config.d/51-a.toml': '[identity]\nrollout_wariness = 0.5 # Middling.\n',
    '/etc/zincati/config.d/55-b.toml': 'updates.strategy = "fleet_lock"\n',
  });
  expect(changesOf(bench, () => bench.set('updates', { wariness: '1.0' }))).toEqual([
    '- rollout_wariness = 0.5 # Middling.',
    '+ rollout_wariness = 1.0 # Middling.',
  ]);
  const lockServer = 'https://a.example/"\\\n';
  expect(bench.set('updates', { lockServer }).values('updates').lockServer).toBe(lockServer.trim());
});

test('Flatcar never gets half a window', () => {
  const bench = Workbench.empty('flatcar').set('updates', { start: 'Sun 03:00' });
  expect(bench.file('update.conf')).toBe(
    'LOCKSMITHD_REBOOT_WINDOW_START="Sun 03:00"\nLOCKSMITHD_REBOOT_WINDOW_LENGTH=1h\n',
  );
  expect(bench.problems).toEqual([]);
  expect(bench.set('updates', { length: 'long' }).errors('updates')).toEqual(['length']);
  expect(bench.set('updates', { start: undefined }).file('update.conf')).toBeUndefined();
});
