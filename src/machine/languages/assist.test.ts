import { describe, expect, it } from 'vitest';
import { helpAt, suggestionsAt, tokensIn } from './assist.ts';
import { blocksIn } from './blocks.ts';
import { guessLanguage, languageOf } from './choose.ts';

const service = languageOf('/etc/systemd/system/a.service');
const zincati = languageOf('/etc/zincati/config.d/a.toml');

describe('suggestionsAt', () => {
  const at = (language, marked) => suggestionsAt(language, marked.replace('‸', ''), marked.indexOf('‸'));
  const inserts = (language, marked) => at(language, marked)?.items.map(({ insert }) => insert);

  it('offers the section’s keys, but none that is set and can’t repeat', () => {
    const keys = inserts(service, '[Service]\nExecStart=a\n‸\nType=simple\n[Install]\n');
    expect(keys).toEqual(expect.arrayContaining(['ExecStart=', 'Restart=', '[Unit]']));
    for (const unwanted of ['Type=', 'WantedBy=', 'CPUShares=', '[Install]'])
      expect(keys).not.toContain(unwanted);
  });

  it('replaces the whole of a key, and keeps its value', () => {
    expect(at(service, '[Service]\nRes‸tat=no')).toMatchObject({ from: 10, to: 16, typed: 'Res' });
    expect(inserts(service, '[Service]\nRes‸tat=no')).toContain('Restart');
  });

  it('offers values, for the last word of a list', () => {
    expect(inserts(service, '[Service]\nRestart=‸')).toContain('on-failure');
    expect(at(service, '[Install]\nWantedBy=a.target mu‸').typed).toBe('mu');
  });

  it('writes TOML as TOML', () => {
    expect(inserts(zincati, '[upd‸')).toContain('[[updates.periodic.window]]');
    expect(inserts(zincati, '[updates]\nstr‸')).toContain('strategy = ');
    expect(inserts(zincati, '[updates]\nstrategy = ‸')).toContain('"periodic"');
  });

  it.each(['[Service]\n# Res‸', '[Service]\nExecStart=a \\\n  Res‸', '[Service]\nExecStart=a ‸'])(
    'is quiet in %j',
    (marked) => {
      expect(at(service, marked)).toBeUndefined();
    },
  );
});

it('explains a key and a section, and nothing else', () => {
  const text = '[Service]\nRestartSec=5\nFuture=1';
  expect([2, 12, 21, 25].map((offset) => helpAt(service, text, offset)?.title)).toEqual([
    '[Service]',
    'RestartSec',
    undefined,
    undefined,
  ]);
});

it('colours what systemd reads as a comment or replaces, and no more', () => {
  const text = '[Service]\nExecStart=a %i \\\n; why\n  b=${C} # no\nType=$D';
  expect(tokensIn(service, text).map(({ from, to }) => text.slice(from, to))).toEqual([
    '[Service]',
    'ExecStart',
    '%i',
    '; why',
    '${C}',
    'Type',
  ]);
});

it('finds the blocks of a config that doesn’t parse', () => {
  const yaml = `storage:
  files:
  - contents:
      inline: |
        [Container]
        path: /no
    user:
      name: core
    path: "/etc/containers/systemd/a.container" # why
  - path: /etc/motd
    contents:
      inline: |
        hello
systemd:
  units: {
    - name: a.timer
      dropins:
        - name: b.conf
          contents: |
%{ if c }
            [Timer]
%{ endif }
    - name: c.network
      content: |-
        `;
  expect(
    blocksIn(yaml.split('\n')).map(({ language, firstLine, margin }) => [language.name, firstLine, margin]),
  ).toEqual([
    ['Quadlet container', 4, 8],
    ['systemd timer', 19, 12],
    ['networkd .network', 24, 8],
  ]);
});

it.each([
  ['files/web.network', '[Network]', 'Quadlet network'],
  ['lan.network', '[Match]', 'networkd .network'],
  ['units/a.service.d/b.conf', '', 'systemd service'],
  ['55.toml', '[updates]', 'Zincati config'],
  ['config.toml', '', 'TOML'],
  ['update.conf', '', 'update.conf'],
  ['motd', '', undefined],
])('guesses the language of %s', (name, text, language) => {
  expect(guessLanguage(name, text)?.name).toBe(language);
});
