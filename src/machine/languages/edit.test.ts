import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { spliced } from '../../formats/splice.ts';
import { languageOf } from './choose.ts';
import { addition, linesOf, removal } from './edit.ts';
import { quotingOf } from './quoting.ts';

const quadlet = languageOf('/etc/containers/systemd/a.container');
const service = languageOf('/etc/systemd/system/a.service');
const keyfile = languageOf('/etc/NetworkManager/system-connections/a.nmconnection');
const zincati = languageOf('/etc/zincati/config.d/a.toml');
const updateConf = languageOf('/etc/flatcar/update.conf');

const added = (language, text, section, line, nth?) =>
  spliced(text, [addition(language, text, section, [line], nth)]);
const removed = (language, text, address) =>
  spliced(
    text,
    linesOf(language, text, address).map((line) => removal(text, line)),
  );
const readValues = (language, text, address) => linesOf(language, text, address).map(({ value }) => value);

describe('lines of a key', () => {
  it.each(['\n', '\r\n'])('come and go with no other change, in lines that end in %j', (ending) => {
    const text = '# web\n[Container]\nImage = a\n# why\nExec=b \\\n  c\n\n[Install]\n';
    const ended = (lines) => lines.replaceAll('\n', ending);
    expect(added(quadlet, ended(text), 'Container', 'User=z')).toBe(
      ended(text.replace('  c\n', '  c\nUser=z\n')),
    );
    expect(removed(quadlet, ended(text), { section: 'Container', key: 'Exec' })).toBe(
      ended(text.replace('Exec=b \\\n  c\n', '')),
    );
  });

  it('get a missing section, [Unit] at the top and others at the end', () => {
    const named = added(quadlet, '[Container]\nImage=a', 'Unit', 'Description=b');
    expect(added(quadlet, named, 'Service', 'Restart=no')).toBe(
      '[Unit]\nDescription=b\n\n[Container]\nImage=a\n\n[Service]\nRestart=no\n',
    );
  });

  it('count from the empty value that clears a list, or else only the last', () => {
    const dropin = '[Service]\nUser=a\nExecStart=a\nExecStart=\nExecStart=b\nUser=c\n';
    expect(readValues(service, dropin, { section: 'Service', key: 'ExecStart' })).toEqual(['b']);
    expect(readValues(service, dropin, { section: 'Service', key: 'User' })).toEqual(['c']);
  });

  it('start another of TOML’s repeated tables', () => {
    const section = 'updates.periodic.window';
    const toml = `[[${section}]]\nlength_minutes = 1 # short\n`;
    expect(added(zincati, toml, section, 'length_minutes = 3', 1)).toBe(
      `${toml}\n[[${section}]]\nlength_minutes = 3\n`,
    );
  });

  it.each([
    ['updates.enabled = true\n', 'updates.enabled = true\nupdates.strategy = "a"\n'],
    ['updates = { enabled = true }\n', 'updates = { enabled = true, strategy = "a" }\n'],
  ])('join a table that is written %j', (toml, expected) => {
    expect(added(zincati, toml, 'updates', 'strategy = "a"')).toBe(expected);
    expect(removed(zincati, expected, { section: 'updates', key: 'strategy' })).toBe(toml);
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
        const file = added(language, added(language, '', section, `${key}=${value}`), section, 'Next=1');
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
