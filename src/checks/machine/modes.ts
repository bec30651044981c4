import { octal } from '../../formats/mode.ts';
import type { Rule } from '../rule.ts';
import { setAt } from '../site.ts';
import type { MachineSubject } from './subject.ts';

/** Modes that people mean, as they type them. 500 is missing because it is also a plain 0764. */
export const usualModes = [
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

function letters(mode: number): string {
  return [...'rwxrwxrwx'].map((letter, index) => (mode & (0o400 >> index) ? letter : '-')).join('');
}
