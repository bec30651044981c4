import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { inEffect, parseIni, valueRange } from './ini.ts';
import { quadletsOf } from './quadlet/generator.ts';
import { commandsOf } from './systemd/command-line.ts';
import { dropinFolders, escapePath } from './systemd/names.ts';
import { quoteWord, wordsOf } from './words.ts';

const valuesOf = (text, syntax?) => parseIni(text, syntax).settings.map(({ value }) => value);

describe('parseIni', () => {
  it('joins continued lines as each program does', () => {
    const text = '[A]\nK=one\\\n# note\n  two\\\n\nL=three\n';
    expect(valuesOf(text)).toEqual(['one   two', 'three']);
    expect(valuesOf(text, 'quadlet')).toEqual(['onetwoL=three']);
    expect(valuesOf(text, 'keyfile')).toEqual(['one\\', 'three']);
  });

  it.each(['\n', '\r\n'])('places each word of a continued value, with %j', (newline) => {
    const text = ['\uFEFF[Service]', ' ExecStart = /bin/a \\', '; note', '   "b c" d  ', ''].join(newline);
    const [setting] = parseIni(text).settings;
    const ranges = wordsOf(setting.value).map((word) => valueRange(setting, word));
    expect(ranges.map(({ from, to }) => text.slice(from, to))).toEqual(['/bin/a', '"b c"', 'd']);
    expect(text.slice(setting.from, setting.to)).toMatch(/^ExecStart.*d$/s);
  });

  it('keeps what it cannot read', () => {
    const { strays } = parseIni('A=1\n[B\n[C]\nword\n=x\n');
    expect(strays.map(({ fault }) => fault)).toEqual(['no-section', 'bad-header', 'no-equals', 'no-equals']);
  });

  it('lets an empty value drop those before it', () => {
    const { settings } = parseIni('[A]\nK=1\nK=\nK=2\n[B]\nK=3\n[A]\nK=4');
    expect(inEffect(settings, 'A', 'K').map(({ value }) => value)).toEqual(['2', '4']);
  });
});

it('quotes any word so that it is read back', () => {
  const word = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: fc.constantFrom(...'\\"\' \nx;') }));
  fc.assert(
    fc.property(fc.array(word), (words) => {
      expect(wordsOf(words.map(quoteWord).join(' ')).map(({ text }) => text)).toEqual(words);
    }),
    { seed: 1 },
  );
});

it('splits commands at a lone semicolon', () => {
  const commands = commandsOf('-/bin/a "x ; y" \\; ; @b c');
  expect(commands.map(({ prefixes, program, words }) => [prefixes, program, words.length])).toEqual([
    ['-', '/bin/a', 3],
    ['@', 'b', 2],
  ]);
});

it('names units after paths, and finds their drop-in folders', () => {
  expect(['/', '/var/lib/my-data/', '/.a/é b'].map(escapePath)).toEqual([
    '-',
    'var-lib-my\\x2ddata',
    '\\x2ea-\\xc3\\xa9\\x20b',
  ]);
  expect(dropinFolders('a-b.service')).toEqual(['a-b.service.d', 'a-.service.d', 'service.d']);
});

it('gives the service of each Quadlet, and what starts it', () => {
  const quadlets = quadletsOf([
    { path: '/etc/containers/systemd/web.container', text: '[Container]\nImage=x\n' },
    { path: '/etc/containers/systemd/container.d/boot.conf', text: '[Install]\nWantedBy=a.target b.target' },
    { path: '/etc/containers/systemd/app/data@.volume' },
    { path: '/etc/containers/systemd/users/1000/db.pod', text: '[Pod]\nServiceName=base' },
    { path: '/var/home/core/.config/containers/systemd/own.container' },
    { path: '/etc/container/systemd/lost.container' },
  ]);
  expect(quadlets.map(({ service, user, wantedBy }) => [service, user, wantedBy])).toEqual([
    ['web.service', undefined, ['a.target', 'b.target']],
    ['data-volume@.service', undefined, []],
    ['base.service', '1000', []],
    ['own.service', 'core', []],
  ]);
});
