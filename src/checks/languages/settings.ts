import { alternatives } from '../../formats/prose.ts';
import { settingsIn } from '../../machine/languages/choose.ts';
import { inEffect } from '../../machine/languages/ini.ts';
import type { Problem, ProblemCode } from '../../machine/languages/language.ts';
import { problemsIn } from '../../machine/languages/problems.ts';
import type { MachineSubject } from '../machine/subject.ts';
import type { Finding, Rule } from '../rule.ts';
import { type Assembled, assembledOn } from './assembled.ts';
import { type EmbeddedFile, filesOn, lastLine } from './files.ts';

/** A rule for one kind of the problems that a file's text shows by itself. */
function textRule(code: ProblemCode, summary: string, fixes: string): Rule<MachineSubject> {
  const check = (subject: MachineSubject): Finding[] =>
    filesOn(subject).flatMap((file) =>
      problemsOf(file)
        .filter((problem) => problem.code === code)
        .flatMap((problem) =>
          file
            .report(problem, problem.message, problem.fix)
            .map((found) => ({ ...found, effect: problem.effect })),
        ),
    );
  return { code, summary, fixes, check };
}

function problemsOf({ language, text, isAppended }: EmbeddedFile): Problem[] {
  // The end of a file can be read by itself only where each line stands alone.
  return language && text && (!isAppended || language.syntax === 'environment')
    ? problemsIn(language, text)
    : [];
}

export const textRules = [
  textRule(
    'file-syntax',
    'A line of a unit, Quadlet, keyfile, TOML or JSON file can’t be read: a string without quotes, a comma too many, a missing `\\`.',
    'Corrects the line, where only one thing can be meant.',
  ),
  textRule(
    'misspelt-setting',
    'A key or section is a near miss of one that exists, such as `Execstart`. A name that is merely unknown passes.',
    'Corrects the name.',
  ),
  textRule(
    'misplaced-setting',
    'A key is in the wrong section, such as `Restart=` in [Unit], or a section is in the wrong kind of file.',
    'Moves the line to its section.',
  ),
  textRule(
    'invalid-setting',
    'A value isn’t one that its key takes: a word, time span, calendar time, path, address, port or image.',
    'Corrects a near miss.',
  ),
  textRule(
    'trailing-comment',
    'A `# comment` follows a value, and so becomes part of it.',
    'Moves it to a line of its own.',
  ),
  textRule(
    'shell-syntax',
    'A unit’s command has `>`, `|`, `&&`, `$(…)` or `cd`, but no shell reads it.',
    'Runs the command with `/bin/sh -c`.',
  ),
  textRule(
    'unescaped-percent',
    'A `%` that is meant as text, as in `date +%F` or a URL’s `%20`, is read by systemd as a specifier.',
    'Doubles the sign.',
  ),
];

export const missingSetting: Rule<MachineSubject> = {
  code: 'missing-setting',
  summary:
    'A file and its drop-ins lack a key that they can’t do without, such as a service’s `ExecStart=`, a container’s `Image=` or a network’s [Match].',
  check: (subject) => assembledOn(subject).flatMap(missingIn),
};

function missingIn(whole: Assembled): Finding[] {
  const { file, language, lines, parts } = whole;
  const { headers } = settingsIn(language, file.text ?? '');
  // An empty file masks one of the image's, and a unit that only acts on the machine needs no command.
  if (headers.length === 0 || lines.some(({ key }) => key === 'SuccessAction')) return [];
  return [...language.sections].flatMap(([name, { keys, needs = [] }]) => {
    const isVlan = name === 'VLAN' && lastLine(lines, 'NetDev', 'Kind')?.value === 'vlan';
    const header = headers.find((one) => one.name === name);
    const isMatch = name === 'Match' && whole.type === 'network';
    if (!header && language.syntax === 'keyfile') return [];
    const isSet = (key: string): boolean => inEffect(lines, name, key).length > 0;
    const missing = isMatch
      ? !lines.some(({ section }) => section === name) && [...keys.keys()]
      : (isVlan ? [['Id']] : needs).find((group) => !group.some(isSet));
    if (!missing || parts.some((part) => part.loses(name, missing)) || !whole.isComplete()) return [];
    const wanted = alternatives(missing.slice(0, missing.length > 2 ? 2 : 1).map((key) => `\`${key}=\``));
    const message = `${file.name} has no ${wanted} in [${name}]. ${language.refusal.outcome}`;
    return file
      .report(header ?? headers[0] ?? { from: 0, to: 1 }, message)
      .map((found) => ({ ...found, effect: language.refusal.effect }));
  });
}
