import { fileNameOf, folderOf } from '../../formats/file-path.ts';
import { lineStart, nextLine } from '../../formats/lines.ts';
import type { Path, Values } from '../../formats/path.ts';
import { languageOf, settingsIn } from '../../machine/languages/choose.ts';
import type { Language } from '../../machine/languages/language.ts';
import { type Config, Unwritable } from './config.ts';
import { unitPattern } from './format.ts';
import type { Part } from './parts.ts';

interface FileOptions {
  /** For a path that `languageOf` doesn't know. */
  language?: Language;
  /** The fields of its row, should it have to be made. */
  row?: Values;
  /** What it starts as. With this, the file comes with its first setting and goes with its last. */
  blank?: string;
}

/** The text at one path on the machine, wherever the config keeps it. It needn't exist yet. */
export class File {
  constructor(
    readonly config: Config,
    public path: string,
    private readonly options: FileOptions = {},
  ) {}

  get name(): string {
    return fileNameOf(this.path);
  }

  /** Its name without the suffix. */
  get stem(): string {
    return this.name.replace(/\.[^.]*$/, '');
  }

  get part(): Part | undefined {
    return this.config.parts.get(this.path);
  }

  get row(): Path | undefined {
    return this.part?.row;
  }

  get hasText(): boolean {
    return this.ownText !== undefined;
  }

  get hasLanguage(): boolean {
    return languageOf(this.path) !== undefined;
  }

  get language(): Language {
    const language = this.options.language ?? languageOf(this.path);
    if (!language) throw new Error(`${this.path} is in no known language.`);
    return language;
  }

  get text(): string {
    return this.ownText ?? this.options.blank ?? '';
  }

  set text(text: string) {
    const { config, part, options } = this;
    const isBlank = options.blank !== undefined && settingLines(text) === settingLines(options.blank);
    if (part && !part.textAt)
      throw new Unwritable(`The text of ${this.path} isn’t in this config, so it can’t be changed here.`);
    if (isBlank) this.remove();
    else if (part?.textAt) config.set(part.textAt, text);
    else config.format.addFile(config, this.path, text, options.row);
  }

  remove(): void {
    const { config, part } = this;
    config.remove(part?.row);
    config.forgetUnitAt(this.path);
    if (part?.type === 'dropin') config.dropIfOnlyNamed(part.row.slice(0, -2));
  }

  /** A local file keeps its own name, unless a tree makes that its name on the machine. */
  moveTo(path: string): void {
    const { config, part } = this;
    if (path === this.path) return;
    if (config.parts.has(path)) throw new Unwritable(`The config has ${fileNameOf(path)} already.`);
    if (part?.type === 'file') config.set([...part.row, 'path'], path);
    else if (part && folderOf(path) !== folderOf(this.path))
      throw new Unwritable('This file is part of a tree, so it stays in that folder.');
    else if (part?.type === 'tree-file') {
      const local = [...part.row, 'path'];
      config.set(local, folderOf(config.text(local) ?? '') + fileNameOf(path));
    }
    if (unitPattern.test(this.path)) config.format.renameUnit(config, this.name, fileNameOf(path));
    this.moveDropins(path);
    this.path = path;
  }

  renameTo(stem: string): void {
    this.moveTo(folderOf(this.path) + stem + this.name.slice(this.stem.length));
  }

  countSections(section: string): number {
    return settingsIn(this.language, this.text).headers.filter(({ name }) => name === section).length;
  }

  /** Takes out each section of this name, or only the `nth`, up to its last setting. */
  removeSections(section: string, nth?: number): void {
    const { headers, settings } = settingsIn(this.language, this.text);
    const text = headers
      .filter(({ name }) => name === section)
      .filter((_, index) => index === (nth ?? index))
      .reduceRight((rest, header) => {
        const { to } = settings.findLast((setting) => setting.header === header) ?? header;
        const before = rest.slice(0, lineStart(rest, header.from)).replace(/(?<=\n)\r?\n$/, '');
        return before + rest.slice(nextLine(rest, to));
      }, this.text);
    if (text !== this.text) this.text = text;
  }

  /** Drop-ins find their file by its name. Those that are listed in a unit's row go with that row. */
  private moveDropins(path: string): void {
    const folder = `${this.path}.d/`;
    for (const { path: dropin, type, row } of this.config.parts.values()) {
      if (!dropin.startsWith(folder) || type === 'dropin') continue;
      const written = this.config.text([...row, 'path']) ?? '';
      const inTree = written.replace(`${this.name}.d/`, () => `${fileNameOf(path)}.d/`);
      this.config.set(
        [...row, 'path'],
        type === 'file' ? `${path}.d/${dropin.slice(folder.length)}` : inTree,
      );
    }
  }

  private get ownText(): string | undefined {
    const textAt = this.part?.textAt;
    return textAt && this.config.text(textAt);
  }
}

/** The files whose paths match and whose text is at hand, in the config's order. */
export function filesMatching(config: Config, pattern: RegExp, options?: FileOptions): File[] {
  return [...config.parts.keys()]
    .filter((path) => pattern.test(path))
    .map((path) => new File(config, path, options))
    .filter(({ hasText }) => hasText);
}

function settingLines(text: string): string {
  return text
    .replace(/^\[.*\]\s*$/gm, '')
    .replace(/\s+/g, ' ')
    .trim();
}
