import { fileNameOf, folderOf } from '../../formats/file-path.ts';
import { octal } from '../../formats/mode.ts';
import { rememberLarge } from '../../formats/remember.ts';
import { cleanPath, isInside } from '../../formats/unix-path.ts';
import { inEffect } from '../../machine/languages/ini.ts';
import type { TextFix } from '../../machine/languages/language.ts';
import { commandsOf } from '../../machine/languages/systemd/command-line.ts';
import { hasPlaceholder } from '../../machine/placeholder.ts';
import { catalogOf } from '../../machine/units/catalog.ts';
import type { MachineEntry } from '../../schemas/machine.ts';
import type { Finding, Rule } from '../rule.ts';
import { setAt } from '../site.ts';
import { usualModes } from './modes.ts';
import { pathsOf } from './paths.ts';
import { type MachineSubject, textsOf } from './subject.ts';
import { supplyOf } from './supply.ts';

interface Runner {
  name: string;
  /** What follows goes on if it fails, as with a `-` before a unit's command. */
  mayFail: boolean;
  hasShell: boolean;
}

const chmodsIn = rememberLarge((text: string): string[] => text.match(/\bchmod\b.*/g) ?? []);

export const scriptNotExecutable: Rule<MachineSubject> = {
  code: 'script-not-executable',
  effect: 'unit-fails',
  summary: "A unit or a command runs a file whose mode isn't executable. A unit then fails with status 203.",
  fixes: 'Lets those who can read the file run it.',
  check(subject) {
    const { machine, siteOf, commands = [] } = subject;
    const texts = [...machine.units.flatMap(textsOf), ...machine.entries].map(({ text }) => text);
    const chmods = [...texts, ...commands].flatMap((text) => chmodsIn(text ?? ''));
    return filesThatRun(subject).flatMap(({ entry, runner }) => {
      const { path, mode = 0o644 } = entry;
      if (mode & 0o111 || usualModes.includes(mode) || chmods.some((line) => mayReach(line, path))) return [];
      const site = siteOf({ of: 'mode', entry });
      const runnable = mode === 0 ? 0o755 : mode | 0o100 | ((mode & 0o444) >> 2);
      const fix = setAt(site, `Change the mode to ${octal(runnable)}`, runnable);
      return [{ ...site.place, ...failure(runner, path, `the mode ${octal(mode)} isn't executable`), fix }];
    });
  },
};

export const scriptInterpreter: Rule<MachineSubject> = {
  code: 'script-interpreter',
  effect: 'unit-fails',
  summary:
    "A unit runs a script that doesn't start with `#!`, or whose `#!` line has a Windows line end or names a program that the image lacks, such as Python.",
  fixes: 'Removes what stands before `#!`, or offers a line for Bash.',
  check: (subject) =>
    filesThatRun(subject).flatMap(({ entry, runner }) => {
      const { path, text, change } = entry;
      if (!text?.trim() || text.includes('\0') || change === 'appended' || runner.hasShell) return [];
      const { 0: line = '', index: from = 0 } = /\S.*/.exec(text) ?? {};
      const range = { from, to: from + line.length };
      const site = subject.textSiteOf({ of: 'contents', entry }, text);
      if (site.isSample({ from: 0, to: range.to }) || hasPlaceholder(line.split(' ')[0] ?? '')) return [];
      const report = (reason: string, fix?: TextFix): Finding => {
        const { message, effect } = failure(runner, path, reason);
        return { ...site.finding(range, message, fix), effect };
      };
      if (!line.startsWith('#!')) {
        const splices = [{ from: 0, to: 0, insert: '#!/bin/bash\n' }];
        return report('it has no `#!` line', { title: 'Start it with #!/bin/bash', splices, guess: true });
      }
      if (from > 0)
        return report("`#!` isn't at its very start", {
          title: 'Start it with #!',
          splices: [{ from: 0, to: from, insert: '' }],
        });
      if (text[range.to] === '\r') return report('its `#!` line has a Windows line end');
      const [, program = ''] = /^#! *(?:\S*\/env +)?(\S*)/.exec(line) ?? [];
      const { image, isOpen } = supplyOf(subject);
      const paths = isOpen || !image.lacks.includes(fileNameOf(program)) ? undefined : pathsOf(subject);
      return paths?.lacksProgram(program) && !paths.meantBy(program)
        ? report(`${image.name} has no ${fileNameOf(program)}`)
        : [];
    }),
};

function failure(
  { name, mayFail }: Runner,
  path: string,
  reason: string,
): Pick<Finding, 'message' | 'effect'> {
  return {
    message: `${name} runs ${path}, but ${reason}, so ${mayFail ? 'that command does nothing' : 'it fails'}.`,
    effect: mayFail ? 'no-effect' : 'unit-fails',
  };
}

/** A `chmod` may name a file by its folder, by one further up, or after a `cd` by its name or a pattern. */
function mayReach(chmod: string, path: string): boolean {
  const covers = (word: string): boolean =>
    word.startsWith('/')
      ? isInside(path, cleanPath(word))
      : word.includes('*') || word.endsWith(fileNameOf(path));
  return chmod.includes(folderOf(path)) || chmod.split(/[\s"';]+/).some(covers);
}

function filesThatRun(subject: MachineSubject): { entry: MachineEntry; runner: Runner }[] {
  const runners = runnersOf(subject);
  const latest = new Map(subject.machine.entries.map((entry) => [entry.path, entry]));
  return [...latest.values()].flatMap((entry) => {
    const runner = runners.get(entry.path);
    return entry.type === 'file' && runner ? { entry, runner } : [];
  });
}

const commandKeys = [
  'ExecCondition',
  'ExecStartPre',
  'ExecStart',
  'ExecStartPost',
  'ExecReload',
  'ExecStop',
  'ExecStopPost',
];

/** For each program, what runs it. A unit that fails with it comes before any other. */
function runnersOf({ machine, commands = [] }: MachineSubject): Map<string, Runner> {
  const runners = new Map<string, Runner>();
  for (const command of commands)
    runners.set(/^[^\s;]*/.exec(command)?.[0] ?? '', { name: 'A command', mayFail: true, hasShell: true });
  for (const { name, state, settings } of catalogOf(machine).units.values()) {
    const lines = state === 'masked' ? [] : commandKeys.flatMap((key) => inEffect(settings, 'Service', key));
    for (const { program, prefixes } of lines.flatMap(({ value }) => commandsOf(value)))
      if (runners.get(program)?.mayFail !== false)
        runners.set(program, { name, mayFail: prefixes.includes('-'), hasShell: prefixes.includes('|') });
  }
  return runners;
}
