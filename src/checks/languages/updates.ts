import { settingsIn } from '../../machine/languages/choose.ts';
import { tomlValue } from '../../machine/languages/toml.ts';
import { zincatiLanguage } from '../../machine/languages/updates/zincati.ts';
import type { MachineSubject } from '../machine/subject.ts';
import type { Finding, Rule } from '../rule.ts';
import { atKey, type EmbeddedFile, filesOn, isLiteral, isMentioned, lastLine } from './files.ts';

const windowSection = 'updates.periodic.window';

export const incompleteUpdates: Rule<MachineSubject> = {
  code: 'incomplete-updates',
  summary:
    'An update strategy lacks its window or its lock server, a window lacks its start or length, or Zincati has windows but another strategy.',
  effect: 'unit-fails',
  check(subject) {
    const files = filesOn(subject);
    const fragments = files
      .filter(({ language }) => language === zincatiLanguage)
      .sort((a, b) => (a.name < b.name ? -1 : 1));
    const isAllSeen = !subject.isPartial && !subject.mayHaveMore && fragments.every(({ isKnown }) => isKnown);
    return [
      ...fragments.flatMap(incompleteWindows),
      ...(fragments.length > 0 && isAllSeen && !isMentioned(subject, 'zincati/config.d')
        ? zincatiStrategy(fragments)
        : []),
      ...files.filter(({ language }) => language?.name === 'update.conf').flatMap(halfWindow),
    ];
  },
};

function incompleteWindows(file: EmbeddedFile): Finding[] {
  const { needs = [] } = zincatiLanguage.sections.get(windowSection) ?? {};
  const headers = settingsIn(zincatiLanguage, file.text ?? '').headers.filter(
    ({ name }) => name === windowSection,
  );
  return headers.flatMap((header) => {
    const missing = needs
      .flat()
      .find((key) => !file.lines.some((line) => line.header === header && line.key === key));
    if (!missing || !file.isKnown || file.loses(windowSection, [missing])) return [];
    return file.report(header, `This window has no \`${missing}\`. ${zincatiLanguage.refusal.outcome}`);
  });
}

function zincatiStrategy(fragments: EmbeddedFile[]): Finding[] {
  const lines = fragments.flatMap((file) => file.lines);
  const line = lastLine(lines, 'updates', 'strategy');
  const isLost = (section: string): boolean => fragments.some((file) => file.loses(section));
  if (
    (line && !isLiteral(line)) ||
    ['updates', 'updates.periodic', windowSection, 'updates.fleet_lock'].some(isLost)
  )
    return [];
  const strategy = line && tomlValue(line.value);
  const window = lines.find(({ section }) => section === windowSection);
  const { outcome } = zincatiLanguage.refusal;
  if (line && strategy === 'periodic') {
    return window ? [] : atKey(line, `The periodic strategy needs a [[${windowSection}]]. ${outcome}`);
  }
  if (line && strategy === 'fleet_lock' && !lastLine(lines, 'updates.fleet_lock', 'base_url')) {
    return atKey(line, `The fleet_lock strategy needs a base_url in [updates.fleet_lock]. ${outcome}`);
  }
  if (!window || line || lastLine(lines, 'updates', 'enabled')?.value === 'false') return [];
  const message =
    'Windows count only with `strategy = "periodic"` in [updates], so the machine reboots as soon as it has an update.';
  return atKey(window, message).map((found) => ({ ...found, effect: 'no-effect' }));
}

function halfWindow(file: EmbeddedFile): Finding[] {
  const [start, length] = ['START', 'LENGTH'].map((end) =>
    file.lines.find(({ key }) => key.endsWith(`REBOOT_WINDOW_${end}`)),
  );
  const only = start && length ? undefined : (start ?? length);
  if (!only || !file.isKnown || file.loses('')) return [];
  const other = only.key.replace(/[A-Z]+$/, start ? 'LENGTH' : 'START');
  return atKey(only, `A reboot window needs ${other} too. ${file.language?.refusal.outcome}`);
}
