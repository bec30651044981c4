import { lineStart, newlineOf } from '../../formats/lines.ts';
import type { Splice } from '../../formats/splice.ts';
import { byText } from './by-text.ts';
import { settingsIn } from './choose.ts';
import { addition, removal } from './edit.ts';
import { type Header, keyRange, type Range, type Setting, valueRange } from './ini.ts';
import {
  type Fault,
  keyIn,
  type Language,
  type Problem,
  type Section,
  type TextFix,
  type ValueType,
} from './language.ts';
import { nearMiss } from './near-miss.ts';
import { touchesPlaceholder, withoutTemplateLines } from './placeholders.ts';
import { syntaxProblems } from './syntax-problems.ts';

/** A file with more is hardly in this language at all. */
const mostProblems = 20;

const caches = new Map<Language, (text: string) => Problem[]>();

/** The mistakes that one file shows by itself, in the order of its text. What is merely unknown is no mistake. */
export function problemsIn(language: Language, text: string): Problem[] {
  const cache = caches.get(language) ?? byText((text) => review(language, text));
  caches.set(language, cache);
  return cache(text);
}

function review(language: Language, text: string): Problem[] {
  const settled = withoutTemplateLines(text);
  // Each branch of a template may repeat a key, or close a bracket.
  if (settled !== text && (language.syntax === 'json' || language.syntax === 'toml')) return [];
  return new Review(language, settled).problems();
}

/** A problem before its consequence is worked out. */
type Finding = Omit<Problem, 'message' | 'effect'> & Pick<Fault, 'isFatal' | 'outcome'> & { reason: string };

class Review {
  constructor(
    private readonly language: Language,
    private readonly text: string,
  ) {}

  problems(): Problem[] {
    const { headers, settings } = settingsIn(this.language, this.text);
    const faulty = new Map<Setting, Finding>();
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
  private concluded({ reason, isFatal, outcome, ...problem }: Finding, sound: Setting[]): Problem {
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

  private checkHeader({ name, from, to }: Header): Finding | undefined {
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

  private checkSetting(setting: Setting): Finding | undefined {
    const section = this.language.sections.get(setting.section);
    if (!section) return undefined;
    const known = keyIn(section, setting.key);
    if (!known) return this.checkUnknownKey(setting, section);
    if (setting.value === '' || setting.key.endsWith('_options')) return undefined;
    const fault = known.type.check?.(setting.value);
    if (!fault) return undefined;
    const isExpanded = known.type.expandsSpecifiers && !fault.part && /%[A-Za-z]/.test(setting.value);
    return isExpanded ? undefined : this.explainFault(setting, known.type, fault);
  }

  private checkUnknownKey(setting: Setting, section: Section): Finding | undefined {
    const { key, section: name } = setting;
    const { sections, syntax } = this.language;
    const range = keyRange(setting);
    const isFatal = section.refusesUnknownKeys;
    if (key.startsWith('X-') && !isFatal) return undefined;
    if ((syntax === 'systemd' || syntax === 'quadlet') && /^-|\s/.test(key) && !key.includes(':')) {
      const reason =
        'This line is read as a setting of its own. To go on from the line above, end that with `\\` and no space.';
      if (!nearMiss(key, [...section.keys.keys()])) return { code: 'file-syntax', ...range, reason, isFatal };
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

  private explainFault(setting: Setting, type: ValueType, fault: Fault): Finding {
    const { key, value, section } = setting;
    const { isFatal, outcome, instead, isGuess: guess } = fault;
    const loses = outcome ? undefined : { section, key };
    const comment = this.language.syntax === 'toml' ? null : /(?<!\s)\s+#.*$/.exec(value);
    if (comment && !type.check?.(value.slice(0, comment.index))) {
      const range = valueRange(setting, { from: comment.index, to: value.length });
      const start = lineStart(this.text, setting.from);
      const above = this.text.slice(start, setting.from) + comment[0].trim() + newlineOf(this.text);
      const splices = [
        { from: start, to: start, insert: above },
        { ...range, insert: '' },
      ];
      const reason = 'A comment must have a line of its own, so this one is part of the value.';
      const fix =
        setting.pieces.length === 1 ? { title: 'Move the comment above the line', splices } : undefined;
      const from = range.from + comment[0].indexOf('#');
      return { code: 'trailing-comment', from, to: range.to, reason, isFatal, outcome, fix, loses };
    }
    const part = fault.part ?? { from: 0, to: value.length };
    const range = valueRange(setting, part);
    const found = value.slice(part.from, part.to);
    const moved = ({ from, to, insert }: Splice): Splice => ({
      // Text that is added at the end of a word stays on that word's line.
      ...(from === to && from > 0
        ? endOf(valueRange(setting, { from: from - 1, to }))
        : valueRange(setting, { from, to })),
      insert,
    });
    const isAsWritten = this.text.slice(range.from, range.to) === found;
    const replacement =
      instead && instead !== found && isAsWritten ? { ...change(range, instead), guess } : undefined;
    const fix = fault.fix ? { ...fault.fix, splices: fault.fix.splices.map(moved) } : replacement;
    const usual = /\s$/.test(found)
      ? `The space after \`${found.trim()}\` is part of the value.`
      : `\`${key}\` takes ${type.takes}, not \`${found}\`.`;
    return {
      code: fault.code ?? 'invalid-setting',
      ...range,
      reason: fault.reason ?? usual,
      isFatal,
      outcome,
      fix,
      loses,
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

function endOf({ to }: Range): Range {
  return { from: to, to };
}

function change({ from, to }: Range, insert: string): TextFix {
  return { title: `Change it to ${insert}`, splices: [{ from, to, insert }] };
}
