import { lineStart, newlineOf } from '../../formats/lines.ts';
import { wordList } from '../../formats/word-list.ts';
import { unitFolder } from '../../machine/languages/choose.ts';
import { parseEnvironment } from '../../machine/languages/environment.ts';
import { inEffect, valueRange } from '../../machine/languages/ini.ts';
import type { TextFix } from '../../machine/languages/language.ts';
import { dropinsAmong } from '../../machine/languages/quadlet/generator.ts';
import { commandsOf } from '../../machine/languages/systemd/command-line.ts';
import { wordsOf } from '../../machine/languages/words.ts';
import type { MachineSubject } from '../machine/subject.ts';
import type { Finding, Rule } from '../rule.ts';
import { type Assembled, unitsOn } from './assembled.ts';
import { atKey, filesOn, isLiteral, type Line, lastLine } from './files.ts';

/** Services of the images that run one long command, and whose command people replace. */
const shippedDaemons = new Set(
  wordList(`docker containerd sshd sshd@ getty@ serial-getty@ etcd-member flanneld locksmithd update-engine zincati chronyd
    ntpd podman rpm-ostreed NetworkManager systemd-networkd systemd-resolved systemd-timesyncd`),
);

export const refusedService: Rule<MachineSubject> = {
  code: 'refused-service',
  summary:
    'A service has several `ExecStart=` without `Type=oneshot`, as when a drop-in doesn’t clear the first, or is a oneshot with `Restart=always`.',
  fixes: 'Clears the earlier command, or changes the type or the restart.',
  effect: 'unit-fails',
  check: (subject) => [
    ...unitsOn(subject)
      .filter(({ type }) => type === 'service')
      .flatMap(ownService),
    ...shippedServices(subject),
  ],
};

function ownService(service: Assembled): Finding[] {
  const { file, lines, parts } = service;
  const type = lastLine(lines, 'Service', 'Type');
  if ((type && !isLiteral(type)) || parts.some((part) => part.loses('Service', ['Type']))) return [];
  if (type?.value === 'oneshot') {
    const restart = lastLine(lines, 'Service', 'Restart');
    if (!restart || !/^(always|on-success)$/.test(restart.value) || !service.isComplete()) return [];
    const fix = {
      title: 'Change it to on-failure',
      splices: [{ ...valueRange(restart), insert: 'on-failure' }],
      guess: true,
    };
    return restart.file.report(
      restart,
      `A service of Type=oneshot can’t have Restart=${restart.value}, so systemd refuses ${file.name}.`,
      fix,
    );
  }
  const starts = inEffect(lines, 'Service', 'ExecStart');
  const [first, second = first] = starts;
  if (
    !first ||
    !second ||
    starts.flatMap(({ value }) => commandsOf(value)).length < 2 ||
    !service.isComplete()
  )
    return [];
  if (second.file !== first.file) return addedCommand(second, file.name);
  const at = lineStart(first.file.text ?? '', first.from);
  const splices = [
    type
      ? { ...valueRange(type), insert: 'oneshot' }
      : { from: at, to: at, insert: `Type=oneshot${newlineOf(first.file.text ?? '')}` },
  ];
  const fix =
    !type || type.file === first.file ? { title: 'Make it Type=oneshot', splices, guess: true } : undefined;
  const why = starts.length > 1 ? 'a second ExecStart=' : 'a second command, after the `;`';
  return atKey(
    second,
    `${file.name} has ${why}, which only Type=oneshot allows, so systemd refuses it.`,
    fix,
  );
}

function shippedServices(subject: MachineSubject): Finding[] {
  const files = filesOn(subject).filter(({ path }) => path.startsWith('/etc/systemd/system/'));
  const names = new Set(files.flatMap(({ path }) => /([^/]+\.service)\.d\//.exec(path)?.[1] ?? []));
  return [...names].flatMap((name) => {
    const isShipped = shippedDaemons.has(name.replace(/(?<=@).*|\.service$/, ''));
    if (!isShipped || subject.isPartial || files.some((file) => file.name === name)) return [];
    const dropins = dropinsAmong(files)(name);
    const lines = dropins.flatMap((dropin) => dropin.lines);
    const starts = lines.filter(({ section, key }) => section === 'Service' && key === 'ExecStart');
    const isCleared =
      starts.some(({ value }) => value === '') || lastLine(lines, 'Service', 'Type')?.value === 'oneshot';
    return starts[0] && !isCleared && dropins.every(({ isKnown }) => isKnown)
      ? addedCommand(starts[0], name)
      : [];
  });
}

function addedCommand(line: Line, service: string): Finding[] {
  const fix: TextFix = {
    title: 'Clear the first with an empty ExecStart=',
    splices: [{ from: line.from, to: line.from, insert: `ExecStart=${newlineOf(line.file.text ?? '')}` }],
  };
  return atKey(
    line,
    `This adds a second ExecStart= to ${service} and doesn’t replace the first, so systemd refuses the service.`,
    fix,
  );
}

export const variableAsProgram: Rule<MachineSubject> = {
  code: 'variable-as-program',
  summary: 'A command starts with one of the unit’s variables, which systemd replaces only in the arguments.',
  effect: 'unit-fails',
  check: (subject) =>
    unitsOn(subject).flatMap(({ lines, file }) =>
      lines.flatMap((line) => {
        const [written, name] = (line.key.startsWith('Exec') && /^\$\{?(\w+)\}?/.exec(line.value)) || [];
        // Any other name may be a placeholder.
        const sets = ({ key, value }: Line): boolean =>
          key === 'Environment' && wordsOf(value).some(({ text }) => text.startsWith(`${name}=`));
        if (!written || !lines.some(sets)) return [];
        return atKey(
          line,
          `systemd doesn’t replace \`${written}\` in a program’s name, so ${file.name} fails. Write the path, or put /usr/bin/env in front.`,
        );
      }),
    ),
};

export const exportInEnvironmentFile: Rule<MachineSubject> = {
  code: 'export-in-environment-file',
  summary: 'A line of a unit’s `EnvironmentFile=` starts with `export`, so systemd skips it.',
  fixes: 'Removes the word.',
  effect: 'no-effect',
  check(subject) {
    const files = filesOn(subject);
    const read = new Set(
      files
        .filter(({ path, language }) => unitFolder.test(path) || language?.syntax === 'quadlet')
        .flatMap(({ lines }) => inEffect(lines, 'Service', 'EnvironmentFile'))
        .map(({ value }) => value.replace(/^-/, '')),
    );
    // Shells read this one too, and many units name it only for the addresses that the platform writes there.
    read.delete('/etc/environment');
    return files
      .filter(({ path }) => read.has(path))
      .flatMap((file) =>
        parseEnvironment(file.text ?? '').settings.flatMap(({ key, from }) => {
          const [word] = /^export\s+/.exec(key) ?? [];
          if (!word) return [];
          const range = { from, to: from + word.length };
          const message = `systemd reads ${file.name} with no shell, and skips a line that starts with \`export\`, so ${key.slice(word.length)} isn’t set.`;
          // A script that sources the file may need the word.
          const guess = files.some(
            ({ text }) => text?.includes(`. ${file.path}`) || text?.includes(`source ${file.path}`),
          );
          return file.report(range, message, {
            title: 'Remove export',
            splices: [{ ...range, insert: '' }],
            guess,
          });
        }),
      );
  },
};
