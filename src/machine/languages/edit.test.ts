import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { languageOf } from './choose.ts';
import { readValues, withValues } from './edit.ts';
import { quotingOf } from './quoting.ts';

const quadlet = languageOf('/etc/containers/systemd/a.container');
const service = languageOf('/etc/systemd/system/a.service');
const keyfile = languageOf('/etc/NetworkManager/system-connections/a.nmconnection');
const zincati = languageOf('/etc/zincati/config.d/a.toml');
const updateConf = languageOf('/etc/flatcar/update.conf');
const ports = { section: 'Container', key: 'PublishPort' };

describe('withValues', () => {
  const text =
    '# web\n[Container]\nImage = a\nPublishPort=1:1\n# admin\nPublishPort=2:2\nExec=b \\\n  c\n\n[Install]\n';

  it.each([
    ['Image', ['z'], ['Image = a', 'Image = z']],
    ['Exec', ['z'], ['b \\\n  c', 'z']],
    ['Exec', [], ['Exec=b \\\n  c\n', '']],
    ['User', ['z'], ['  c\n', '  c\nUser=z\n']],
    ['PublishPort', ['2:2'], ['PublishPort=1:1\n', '']],
    ['PublishPort', ['1:1', '3:3', '2:2'], ['1:1\n', '1:1\nPublishPort=3:3\n']],
  ])('sets %s to %j', (key, values, [before, after]) => {
    for (const ending of ['\n', '\r\n']) {
      const edited = withValues(
        quadlet,
        text.replaceAll('\n', ending),
        { section: 'Container', key },
        values,
      );
      expect(edited).toBe(text.replace(before, after).replaceAll('\n', ending));
    }
  });

  it('adds a missing section, [Unit] at the top and others at the end', () => {
    const named = withValues(quadlet, '[Container]\nImage=a', { section: 'Unit', key: 'Description' }, ['b']);
    expect(withValues(quadlet, named, { section: 'Service', key: 'Restart' }, ['no'])).toBe(
      '[Unit]\nDescription=b\n\n[Container]\nImage=a\n\n[Service]\nRestart=no\n',
    );
  });

  it('keeps the empty value that clears a list, and lets no overridden value come back', () => {
    const dropin = '[Service]\nUser=a\nExecStart=\nExecStart=b\nUser=c\n';
    expect(withValues(service, dropin, { section: 'Service', key: 'ExecStart' }, ['z'])).toBe(
      dropin.replace('=b', '=z'),
    );
    expect(withValues(service, dropin, { section: 'Service', key: 'User' }, [])).toBe(
      '[Service]\nExecStart=\nExecStart=b\n',
    );
  });

  it('edits one of TOML’s repeated tables, and adds another', () => {
    const section = 'updates.periodic.window';
    const toml = `[[${section}]]\nlength_minutes = 1 # short\n`;
    const first = withValues(zincati, toml, { section, key: 'length_minutes', nth: 0 }, ['2']);
    expect(withValues(zincati, first, { section, key: 'length_minutes', nth: 1 }, ['3'])).toBe(
      `[[${section}]]\nlength_minutes = 2 # short\n\n[[${section}]]\nlength_minutes = 3\n`,
    );
  });

  it.each([
    ['updates.enabled = true\n', 'updates.enabled = true\nupdates.strategy = "a"\n'],
    ['updates = { enabled = true }\n', 'updates = { enabled = true, strategy = "a" }\n'],
  ])('adds to a table that is written %j', (toml, expected) => {
    const address = { section: 'updates', key: 'strategy' };
    expect(withValues(zincati, toml, address, ['"a"'])).toBe(expected);
    expect(withValues(zincati, expected, address, [])).toBe(toml);
  });

  it('gives any list, and touches no other line', () => {
    const list = fc.array(fc.constantFrom('1:1', '2:2', '3:3', '4:4'), { maxLength: 5 });
    fc.assert(
      fc.property(list, list, fc.boolean(), (before, after, endsLine) => {
        const start =
          ['[Container]', ...before.flatMap((port) => ['# why', `PublishPort=${port}`])].join('\n') +
          (endsLine ? '\n' : '');
        const edited = withValues(quadlet, start, ports, after);
        expect(readValues(quadlet, edited, ports)).toEqual(after);
        const others = (text) => text.split('\n').filter((line) => line && !line.startsWith('PublishPort'));
        expect(others(edited)).toEqual(others(start));
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

describe('quotingOf', () => {
  const text = fc.string({ unit: fc.constantFrom(...'%$"\'\\ \n\t#;=`{}hné'), minLength: 1 });

  it.each([
    [service, 'Service', 'ExecStart', true],
    [service, 'Service', 'Environment', true],
    [service, 'Unit', 'Description', false],
    [quadlet, 'Container', 'Environment', true],
    [quadlet, 'Container', 'HealthCmd', false],
    [keyfile, 'wifi', 'ssid', true],
    [zincati, 'identity', 'group', true],
    [updateConf, '', 'MACHINE_ALIAS', true],
  ])('keeps text as text: %#', (language, section, key, takesAll) => {
    const address = { section, key };
    const { write, read } = quotingOf(language, address);
    fc.assert(
      fc.property(text, (typed) => {
        const value = write(typed);
        expect(value !== undefined || !takesAll).toBe(true);
        fc.pre(value !== undefined);
        const file = withValues(
          language,
          withValues(language, '', address, [value]),
          { section, key: 'Next' },
          ['1'],
        );
        expect(readValues(language, file, address).map(read)).toEqual([[typed]]);
        expect(readValues(language, file, { section, key: 'Next' })).toEqual(['1']);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  it('has no text for a value that systemd completes', () => {
    expect(quotingOf(quadlet, { section: 'Container', key: 'Volume' }).read('%h/data:/data')).toBeUndefined();
    expect(
      quotingOf(service, { section: 'Service', key: 'ExecStart' }).read('/bin/a $OPTIONS'),
    ).toBeUndefined();
  });
});
