import { fileNameOf } from '../../formats/file-path.ts';
import { rememberEach } from '../../formats/remember.ts';
import type { Range } from '../../formats/spans.ts';
import { cleanPath } from '../../formats/unix-path.ts';
import { languageOf, settingsIn, unitPath } from '../../machine/languages/choose.ts';
import { inEffect, type Setting } from '../../machine/languages/ini.ts';
import type { Language, TextFix } from '../../machine/languages/language.ts';
import { touchesPlaceholder } from '../../machine/languages/placeholders.ts';
import { problemsIn } from '../../machine/languages/problems.ts';
import type { MachinePart, MachineUnit } from '../../schemas/machine.ts';
import type { MachineSubject } from '../machine/subject.ts';
import type { Finding } from '../rule.ts';
import type { TextSite } from './text-site.ts';

/** A setting, with the file that has it. */
export interface Line extends Setting {
  file: EmbeddedFile;
}

/** A file or link on the machine, whether the config lists it as a file, a unit or a drop-in. */
export class EmbeddedFile {
  readonly name: string;
  readonly language: Language | undefined;
  private cachedSite?: TextSite;
  private cachedLines?: Line[];

  constructor(
    private readonly subject: MachineSubject,
    readonly path: string,
    /** Unset where it is fetched, binary or behind a link. */
    readonly text: string | undefined,
    readonly part: MachinePart,
  ) {
    this.name = fileNameOf(path);
    this.language = languageOf(path);
  }

  get unit(): MachineUnit | undefined {
    return 'unit' in this.part ? this.part.unit : undefined;
  }

  /** The text is only the end of a file that the image has. */
  get isAppended(): boolean {
    return 'entry' in this.part && this.part.entry.change === 'appended';
  }

  get lines(): Line[] {
    const { language, text = '' } = this;
    this.cachedLines ??= language
      ? settingsIn(language, text).settings.map((line) => ({ ...line, file: this }))
      : [];
    return this.cachedLines;
  }

  /** We see all of its settings: no template or command adds lines to it, and none of them is lost to a slip. */
  get isKnown(): boolean {
    const { language, text } = this;
    if (!language || text === undefined || this.isAppended) return false;
    const edits = (command: string): boolean =>
      command.includes(this.name) && />|\b(sed|tee)\b/.test(command);
    if (this.subject.commands?.some(edits)) return false;
    const { strays, settings } = settingsIn(language, text);
    const starts = text.matchAll(/^[ \t]*\S?/gm);
    return (
      strays.length === 0 &&
      !problemsIn(language, text).some(({ code }) => code === 'file-syntax') &&
      !settings.some(({ from, key }) => touchesPlaceholder(text, { from, to: from + key.length })) &&
      ![...starts].some(({ 0: start, index }) =>
        this.site.isSample({ from: index, to: index + start.length }),
      )
    );
  }

  /** A slip in this file, which is reported already, is why one of these keys isn't set. */
  loses(section: string, keys?: readonly string[]): boolean {
    const problems = this.language ? problemsIn(this.language, this.text ?? '') : [];
    return problems.some(
      ({ loses }) => loses?.section === section && (!loses.key || !keys || keys.includes(loses.key)),
    );
  }

  /** These characters reach the machine as they stand. */
  isLiteral(range: Range): boolean {
    return !touchesPlaceholder(this.text ?? '', range) && !this.site.isSample(range);
  }

  /** A finding about some characters, unless something may yet replace them. */
  report(range: Range, message: string, fix?: TextFix): Finding[] {
    return this.isLiteral(range) ? [this.site.finding(range, message, fix)] : [];
  }

  private get site(): TextSite {
    this.cachedSite ??= this.subject.textSiteOf(this.part, this.text ?? '');
    return this.cachedSite;
  }
}

/** Masked units are left out, since nothing reads them. */
export const filesOn = rememberEach(listFiles);

function listFiles(subject: MachineSubject): EmbeddedFile[] {
  const { entries, units } = subject.machine;
  const file = (path: string, text: string | undefined, part: MachinePart): EmbeddedFile =>
    new EmbeddedFile(subject, cleanPath(path), text, part);
  const all = [
    ...entries.flatMap((entry) =>
      entry.type === 'directory' ? [] : file(entry.path, entry.text, { of: 'contents', entry }),
    ),
    ...units
      .filter(({ state }) => state !== 'masked')
      .flatMap((unit) => [
        ...(unit.contents ? [file(unitPath(unit.name), unit.contents, { of: 'unit-contents', unit })] : []),
        ...unit.dropins.map(({ name, contents }, index) =>
          file(unitPath(unit.name, name), contents, { of: 'dropin-contents', unit, index }),
        ),
      ]),
  ];
  return [...new Map(all.map((one) => [one.path, one])).values()];
}

/** The line that decides a key with one value. */
export function lastLine(lines: readonly Line[], section: string, key: string): Line | undefined {
  return inEffect(lines, section, key).at(-1);
}

export function isLiteral(line: Line): boolean {
  return line.file.isLiteral(line);
}

/** A finding about a whole line. It may hold a template value that the finding doesn't rest on. */
export function atKey(line: Line, message: string, fix?: TextFix): Finding[] {
  return line.file.report({ from: line.from, to: line.from + line.key.length }, message, fix);
}

/** Whether a script, a command, a unit or a link names something, and so may make, move or read it at boot. */
export function isMentioned(subject: MachineSubject, text: string, except?: EmbeddedFile): boolean {
  return (
    filesOn(subject).some((file) => file !== except && file.text?.includes(text)) ||
    subject.commands?.some((command) => command.includes(text)) ||
    subject.machine.entries.some(({ type, source }) => type === 'link' && source?.includes(text))
  );
}
