import { rememberByText, rememberEach } from '../../formats/remember.ts';
import { settingsIn } from './choose.ts';
import { addition, removal } from './edit.ts';
import { change, type DraftProblem, explainFault } from './findings.ts';
import { type Header, keyRange, type Setting } from './ini.ts';
import { keyIn, type Language, type Problem, type Section, type TextFix } from './language.ts';
import { nearMiss } from './near-miss.ts';
import { touchesPlaceholder, withoutTemplateLines } from './placeholders.ts';
import { brokenCommand, syntaxProblems } from './syntax-problems.ts';

/** A file with more is hardly in this language at all. */
const mostProblems = 20;

const reviewerOf = rememberEach((language: Language) => rememberByText((text) => review(language, text)));

/** The mistakes that one file shows by itself, in the order of its text. What is merely unknown is no mistake. */
export function problemsIn(language: Language, text: string): Problem[] {
  return reviewerOf(language)(text);
}

function review(language: Language, text: string): Problem[] {
  const settled = withoutTemplateLines(text);
  // Each branch of a template may repeat a key, or close a bracket.
  if (settled !== text && (language.syntax === 'json' || language.syntax === 'toml')) return [];
  return new Review(language, settled).problems();
}

class Review {
  constructor(
    private readonly language: Language,
    private readonly text: string,
  ) {}

  problems(): Problem[] {
    const { headers, settings } = settingsIn(this.language, this.text);
    const faulty = new Map<Setting, DraftProblem>();
    for (const setting of settings) {
      const finding = faulty.size < mostProblems && this.checkSetting(setting);
      if (finding) faulty.set(setting, finding);
    }
    const sound = settings.filter((setting) => !faulty.get(setting)?.loses && setting.value !== '');
    const findings = [...headers.flatMap((header) => this.checkHeader(header) ?? []), ...faulty.values()];
    return [
      ...syntaxProblems(this.language, this.text),
      ...findings.map((finding) => this.concluded(finding, sound)),
    ]
      .filter((problem) => !touchesPlaceholder(this.text, problem))
      .sort((a, b) => a.from - b.from)
      .slice(0, mostProblems);
  }

  /** A line that is only ignored still fails the file, if the file can't do without it. */
  private concluded({ reason, isFatal, outcome, ...problem }: DraftProblem, sound: Setting[]): Problem {
    const { sections, refusal, reader, isFragment, syntax } = this.language;
    const { loses } = problem;
    const isMissed = (group: readonly string[]): boolean =>
      (loses?.key === undefined || group.includes(loses.key)) &&
      !sound.some(({ section, key }) => section === loses?.section && group.includes(key));
    // In a keyfile and in TOML each section is optional, and needs its keys only once it is there.
    const isRequired =
      syntax === 'systemd' ||
      syntax === 'quadlet' ||
      settingsIn(this.language, this.text).headers.some(({ name }) => name === loses?.section);
    const isNeeded = loses && !isFragment && isRequired && sections.get(loses.section)?.needs?.some(isMissed);
    if (isFatal || isNeeded)
      return { ...problem, message: `${reason} ${refusal.outcome}`, effect: refusal.effect };
    return {
      ...problem,
      message: `${reason} ${outcome ?? `${reader} ignores the line.`}`,
      effect: 'no-effect',
    };
  }

  private checkHeader({ name, from, to }: Header): DraftProblem | undefined {
    const { sections, foreignSections, reader, syntax } = this.language;
    const known = sections.get(name);
    if (syntax === 'toml' && known?.repeats && !this.text.startsWith('[[', from)) {
      const reason = `There may be several of these, so TOML writes it \`[[${name}]]\`.`;
      return {
        code: 'file-syntax',
        from,
        to,
        reason,
        isFatal: true,
        fix: change({ from, to }, `[[${name}]]`),
      };
    }
    if (known || name.startsWith('X-')) return undefined;
    const outcome = `${reader} ignores all that is under it.`;
    const home = foreignSections?.get(name);
    if (home)
      return { code: 'misplaced-setting', from, to, reason: `[${name}] belongs in ${home}.`, outcome };
    const names = [...sections.keys()];
    const meant = nearMiss(name.trim(), names) ?? names.find((other) => other.endsWith(`.${name}`));
    if (!meant) return undefined;
    const start = this.text.indexOf(name, from);
    const fix =
      start >= 0 && start < to ? change({ from: start, to: start + name.length }, meant) : undefined;
    const reason = `There is no [${name}]. Did you mean [${meant}]?`;
    return { code: 'misspelt-setting', from, to, reason, outcome, fix, loses: { section: meant } };
  }

  private checkSetting(setting: Setting): DraftProblem | undefined {
    const section = this.language.sections.get(setting.section);
    if (!section) return undefined;
    const known = keyIn(section, setting.key);
    if (!known) return this.checkUnknownKey(setting, section);
    if (setting.value === '' || setting.key.endsWith('_options')) return undefined;
    const fault = known.type.check?.(setting.value);
    if (!fault) return undefined;
    const isExpanded = known.type.expandsSpecifiers && !fault.part && /%[A-Za-z]/.test(setting.value);
    return isExpanded ? undefined : explainFault(this.language, this.text, setting, known.type, fault);
  }

  private checkUnknownKey(setting: Setting, section: Section): DraftProblem | undefined {
    const { key, section: name } = setting;
    const { sections, syntax } = this.language;
    const range = keyRange(setting);
    const isFatal = section.refusesUnknownKeys;
    if (key.startsWith('X-') && !isFatal) return undefined;
    const broken = /^-|\s/.test(key) && brokenCommand(this.language, this.text, setting.from);
    if (broken) return { code: 'file-syntax', ...range, ...broken, isFatal };
    if (section.foreignKeys?.names.test(key)) {
      return {
        code: 'misplaced-setting',
        ...range,
        reason: `\`${key}\` belongs in ${section.foreignKeys.home}.`,
      };
    }
    if (section.keys.size === 0 && syntax !== 'toml') return undefined;
    const [, stem = key, number = ''] = (section.numberedKeys && /^(\D+)(\d+)$/.exec(key)) ?? [];
    const names = [...section.keys].flatMap(([other, { isObsolete }]) => (isObsolete ? [] : other));
    const slip = nearMiss(number ? `${stem}1` : key.replace(`${name}.`, ''), names)?.replace(
      /1$/,
      number || '1',
    );
    const homes = [...sections]
      .filter(([, other]) => !other.isAlias && isUsualIn(other, key, syntax))
      .map(([home]) => home);
    const habit =
      section.mistakenKeys && Object.hasOwn(section.mistakenKeys, key)
        ? section.mistakenKeys[key]
        : undefined;
    const [home] = homes;
    const isOnlyCase = slip?.toLowerCase() === key.toLowerCase();
    if (home !== undefined && !habit && !isOnlyCase) {
      const places = homes.map((other) => `[${other}]`).join(' or ');
      const reason = `\`${key}\` belongs in ${places}${name && `, not in [${name}]`}.`;
      const fix = homes.length === 1 ? this.move(setting, home) : undefined;
      return { code: 'misplaced-setting', ...range, reason, isFatal, fix, loses: { section: home, key } };
    }
    const meant = habit ?? slip;
    if (!meant) return undefined;
    const reason = `${name ? `[${name}] has` : 'There is'} no \`${key}\`. Did you mean \`${meant}\`?`;
    const fix = this.text.startsWith(key, range.from)
      ? { ...change(range, meant), guess: Boolean(habit) }
      : undefined;
    return { code: 'misspelt-setting', ...range, reason, isFatal, fix, loses: { section: name, key: meant } };
  }

  private move(setting: Setting, home: string): TextFix | undefined {
    const { language, text } = this;
    const isOneLine = setting.pieces.length === 1 && setting.header.name === setting.section;
    if (language.sections.get(home)?.repeats || !isOneLine) return undefined;
    const { settings } = settingsIn(language, text);
    const isTaken = settings.some(({ section, key }) => section === home && key === setting.key);
    const line = text.slice(setting.from, setting.to);
    return {
      title: `Move it to [${home}]`,
      splices: [addition(language, text, home, [line]), removal(text, setting)],
      guess: isTaken,
    };
  }
}

/**
 * Network files have many sections with like keys, and releases keep adding a key of one to another.
 * There, only a key that most files use counts as misplaced.
 */
function isUsualIn(section: Section, key: string, syntax: Language['syntax']): boolean {
  const known = keyIn(section, key);
  const isNetwork = syntax === 'keyfile' || /network|netdev|link/.test(section.manual ?? '');
  return known !== undefined && !known.isObsolete && (!isNetwork || known.help !== undefined);
}
