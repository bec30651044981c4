import { octal } from '../../formats/mode.ts';
import { rememberLarge } from '../../formats/remember.ts';
import { inEffect } from '../../machine/languages/ini.ts';
import { commandsOf } from '../../machine/languages/systemd/command-line.ts';
import { catalogOf } from '../../machine/units/catalog.ts';
import type { Machine } from '../../schemas/machine.ts';
import type { Rule } from '../rule.ts';
import { setAt } from '../site.ts';
import { type MachineSubject, textsOf } from './subject.ts';

/** Modes that people mean, as they type them. 500 is missing because it is also a plain 0764. */
const usualModes = [
  400, 440, 444, 540, 544, 550, 554, 555, 600, 604, 640, 644, 660, 664, 666, 700, 710, 711, 740, 744, 750,
  751, 754, 755, 764, 770, 774, 775, 777, 1755, 1777, 2750, 2755, 2770, 2775,
];

export const decimalMode: Rule<MachineSubject> = {
  code: 'decimal-mode',
  summary: 'A mode such as 644 has no leading zero, so it is decimal and gives other permissions.',
  fixes: 'Makes it octal.',
  check: ({ machine, siteOf, hasOctalModes }) =>
    machine.entries.flatMap((entry) => {
      const { mode } = entry;
      if (mode === undefined || !usualModes.includes(mode) || (hasOctalModes && mode <= 0o777)) return [];
      const site = siteOf({ of: 'mode', entry });
      const meant = Number.parseInt(String(mode), 8);
      const message = `${mode} is decimal, so ${entry.path} gets the mode ${octal(mode)} (${letters(mode)}). For ${letters(meant)}, write ${octal(meant)}.`;
      return [{ ...site.place, message, fix: setAt(site, `Change it to ${octal(meant)}`, meant) }];
    }),
};

const chmodsIn = rememberLarge((text: string): string[] => text.match(/\bchmod\b.*/g) ?? []);

export const scriptNotExecutable: Rule<MachineSubject> = {
  code: 'script-not-executable',
  effect: 'unit-fails',
  summary: "A unit runs a file whose mode isn't executable, so the unit fails with status 203.",
  fixes: 'Lets those who can read the file run it.',
  check({ machine, siteOf }) {
    const runners = runnersOf(machine);
    const texts = [...machine.units.flatMap(textsOf), ...machine.entries];
    const chmods = texts.flatMap(({ text }) => chmodsIn(text ?? ''));
    const latest = new Map(machine.entries.map((entry) => [entry.path, entry]));
    return [...latest.values()].flatMap((entry) => {
      const { type, path, mode = 0o644 } = entry;
      const runner = runners.get(path);
      if (type !== 'file' || !runner || mode & 0o111 || usualModes.includes(mode)) return [];
      if (chmods.some((line) => line.includes(path.slice(0, path.lastIndexOf('/') + 1)))) return [];
      const site = siteOf({ of: 'mode', entry });
      const runnable = mode === 0 ? 0o755 : mode | 0o100 | ((mode & 0o444) >> 2);
      const outcome = runner.mayFail ? 'that command does nothing' : 'it fails';
      const message = `${runner.unit} runs ${path}, but the mode ${octal(mode)} isn't executable, so ${outcome}.`;
      const fix = setAt(site, `Change the mode to ${octal(runnable)}`, runnable);
      return [{ ...site.place, message, fix, effect: runner.mayFail ? 'no-effect' : 'unit-fails' }];
    });
  },
};

/** For each program, a unit that runs it. With a `-` before the command, the unit goes on if it fails. */
function runnersOf(machine: Machine): Map<string, { unit: string; mayFail: boolean }> {
  const keys = [
    'ExecCondition',
    'ExecStartPre',
    'ExecStart',
    'ExecStartPost',
    'ExecReload',
    'ExecStop',
    'ExecStopPost',
  ];
  const runners = new Map<string, { unit: string; mayFail: boolean }>();
  for (const { name, state, settings } of catalogOf(machine).units.values()) {
    const lines = state === 'masked' ? [] : keys.flatMap((key) => inEffect(settings, 'Service', key));
    for (const { program, prefixes } of lines.flatMap(({ value }) => commandsOf(value)))
      if (runners.get(program)?.mayFail !== false)
        runners.set(program, { unit: name, mayFail: prefixes.includes('-') });
  }
  return runners;
}

function letters(mode: number): string {
  return [...'rwxrwxrwx'].map((letter, index) => (mode & (0o400 >> index) ? letter : '-')).join('');
}
