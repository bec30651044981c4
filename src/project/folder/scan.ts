import { toText } from '../../formats/bytes.ts';
import type { Diagnostic } from '../../formats/diagnostic.ts';
import { fileNameOf, folderOf, resolvePath } from '../../formats/file-path.ts';
import { addTo } from '../../formats/groups.ts';
import { rememberEach } from '../../formats/remember.ts';
import { namedFiles } from '../../formats/terraform/named-files.ts';
import { describeBytes, roughText } from '../../importers/encoding.ts';
import { type ConfigSign, likelihoodOf } from '../../importers/signs.ts';
import { readFetched } from './fetched.ts';
import { localMentions, type TerraformMentions, terraformMentions, wildcard } from './mentions.ts';
import { signOf } from './sign.ts';
import { type FolderFile, type FolderSource, Unreadable } from './source.ts';
import { Walker } from './walk.ts';

export interface Scan {
  /** The configs and the files that they name, by path. */
  files: FolderFile[];
  /** The paths of those that seem to be configs. An importer should take each. */
  configs: string[];
  /** A warning for each config, named file or directory that couldn't be read, with the reason. */
  unread: Diagnostic[];
  /** The directories that were listed, which are the ones to watch: empty, or ending in a slash. */
  directories: string[];
}

export interface ScanOptions {
  /** Further files to read where they exist, ignored or not. */
  also?: readonly string[];
  /** Looks for configs in these files alone, whatever their names, rather than in the whole folder. */
  only?: readonly string[];
  /** Files that aren't searched for configs, such as the output of an earlier run. */
  skip?: (path: string) => boolean;
}

const terraformFile = /\.(tf|tofu|tfvars)(\.json)?$/;

const maxFileBytes = 64 * 2 ** 20;
const maxTotalBytes = 256 * 2 ** 20;
/** For one tree or pattern. */
const maxNamedFiles = 10_000;
/** Past this many, `.json`, `.txt` and the like are taken for data, unless their names say otherwise. */
const maxUnlikelyFiles = 5000;
const maxUnlikelyBytes = 4 * 2 ** 20;

/**
 * Reads a folder's configs, and the files that they name. `.gitignore` decides where configs are looked
 * for. A file that one names is read even if it is ignored, since Butane and Terraform would read it.
 */
export function scanFolder(source: FolderSource, options: ScanOptions = {}): Promise<Scan> {
  return new Scanner(source).scan(options);
}

export function notRead(file: string, why: string): Diagnostic {
  return { severity: 'warning', code: 'not-read', message: `Kindling didn't read this. ${why}`, file };
}

interface Config {
  file: FolderFile;
  text: string;
  sign: ConfigSign;
}

class Scanner {
  readonly #source: FolderSource;
  readonly #walker: Walker;
  readonly #files = new Map<string, FolderFile>();
  readonly #unread = new Map<string, string>();
  /** Each directory's Terraform files, whether or not they turn out to matter. */
  readonly #modules = new Map<string, Config[]>();
  readonly #mentionsOf = rememberEach(({ text }: Config) => terraformMentions(text));
  readonly #filesDirs = new Set<string>();
  readonly #modulesToEvaluate: string[] = [];
  #room = maxTotalBytes;

  constructor(source: FolderSource) {
    this.#source = source;
    this.#walker = new Walker(source);
  }

  async scan({ also = [], only, skip }: ScanOptions): Promise<Scan> {
    const configs: Config[] = [];
    for (const path of only ?? (await this.#candidates(skip))) {
      const config = await this.#sniff(path);
      if (!config) continue;
      if (config.sign.isTerraform) addTo(this.#modules, folderOf(config.file.path), config);
      else this.#keep(config.file);
      configs.push(config);
    }
    for (const directory of this.#modulesThatMatter(configs)) await this.#takeModule(directory);
    for (const path of this.#evaluatedMentions()) await this.#take(path);
    for (const { file, sign } of configs) await this.#takeCompanions(folderOf(file.path), sign);
    for (const file of [...this.#files.values()]) await this.#takeLocalFiles(file);
    for (const path of also) await this.#takeNamed(path);

    return {
      files: [...this.#files.values()].sort((a, b) => (a.path < b.path ? -1 : 1)),
      configs: configs.flatMap(({ file, sign }) => (sign.isConfig ? file.path : [])),
      unread: [...this.#walker.failures, ...this.#unread].map(([file, why]) => notRead(file, why)),
      directories: this.#walker.directories,
    };
  }

  async #candidates(skip: ScanOptions['skip']): Promise<string[]> {
    const paths = await this.#walker.unignoredFiles((path) => !!likelihoodOf(path) && !skip?.(path));
    const likely = paths.filter((path) => likelihoodOf(path) !== 'unlikely');
    return paths.length - likely.length > maxUnlikelyFiles ? likely : paths;
  }

  async #sniff(path: string): Promise<Config | undefined> {
    const isUnlikely = likelihoodOf(path) === 'unlikely';
    const file = await this.#read(path, isUnlikely ? maxUnlikelyBytes : maxFileBytes);
    if (isUnlikely) this.#unread.delete(path);
    if (!file) return undefined;
    const text = toText(file.bytes);
    const sign = signOf(path, text ?? roughText(file.bytes));
    if (text !== undefined) return sign && { file, text, sign };
    if (sign?.isConfig) this.#unread.set(path, describeBytes(file.bytes));
    return undefined;
  }

  /** Those with a config or that read one; their callers, which set their variables; and all that those call. */
  #modulesThatMatter(configs: readonly Config[]): Set<string> {
    const withConfig = configs.filter(
      (config) => config.sign.isTerraform && this.#holdsOrReadsConfig(config),
    );
    const found = new Set(withConfig.map(({ file }) => folderOf(file.path)));
    if (found.size === 0) return found;
    const calls = [...this.#modules].flatMap(([caller, files]) =>
      files
        .filter(({ text }) => /\bsource\s*=\s*"\./.test(text))
        .flatMap((config) => this.#mentionsOf(config).modules)
        .flatMap((source) => directoryAt(caller, source) ?? [])
        .map((callee) => ({ caller, callee })),
    );
    // A set's iterator also visits what is added on the way.
    for (const directory of found)
      for (const { caller, callee } of calls) if (callee === directory) found.add(caller);
    for (const directory of found)
      for (const { caller, callee } of calls) if (caller === directory) found.add(callee);
    return found;
  }

  #holdsOrReadsConfig(config: Config): boolean {
    if (config.sign.isConfig) return true;
    if (!config.text.includes('file(')) return false;
    const patterns = this.#mentionsOf(config).files.flatMap(
      (path) => resolvePath(folderOf(config.file.path), path) ?? [],
    );
    return patterns.some((pattern) => {
      if (!pattern.includes(wildcard)) return this.#files.has(pattern);
      const matcher = matcherOf(pattern);
      return [...this.#files.keys()].some((path) => matcher.test(path));
    });
  }

  async #takeModule(directory: string): Promise<void> {
    if ((await this.#walker.typeOf(directory)) !== 'directory') return;
    const known = new Map(this.#modules.get(directory)?.map((config) => [config.file.path, config]));
    const mentions: TerraformMentions[] = [];
    for await (const path of this.#walker.everyFile(directory, 1)) {
      if (!terraformFile.test(path)) continue;
      const config = known.get(path);
      const file = config ? this.#keep(config.file) : await this.#take(path);
      const text = file && toText(file.bytes);
      if (file && text === undefined) this.#unread.set(path, describeBytes(file.bytes));
      mentions.push(config ? this.#mentionsOf(config) : terraformMentions(text ?? ''));
    }
    if (mentions.some(({ readsByVariable }) => readsByVariable)) this.#modulesToEvaluate.push(directory);
    for (const { files, trees, filesDirs } of mentions) {
      for (const name of [...files, ...trees]) {
        const path = name.startsWith('/') ? undefined : resolvePath(directory, name);
        if (path !== undefined) await this.#takeNamed(path);
      }
      for (const found of filesDirs.flatMap((name) => directoryAt(directory, name) ?? []))
        this.#filesDirs.add(found);
    }
  }

  /** Wildcards find what a module may read with any input. Evaluation finds paths that are built out of sight. */
  #evaluatedMentions(): string[] {
    if (this.#modulesToEvaluate.length === 0) return [];
    const repo = this.#walker.listedFiles.map((path) => {
      const file = terraformFile.test(path) ? this.#files.get(path) : undefined;
      return { path, text: file && toText(file.bytes) };
    });
    return namedFiles(repo, this.#modulesToEvaluate);
  }

  async #takeCompanions(directory: string, { beside = [], takesFolder }: ConfigSign): Promise<void> {
    for (const name of beside) await this.#takeNamed(directory + name);
    if (!takesFolder) return;
    const isPart = (path: string): boolean => fileNameOf(path) !== '.DS_Store';
    await this.#takeAll(directory, await this.#walker.unignoredFiles(isPart, directory));
    for (const file of await readFetched(this.#source, directory)) this.#keep(file);
  }

  async #takeLocalFiles({ path, bytes }: FolderFile): Promise<void> {
    const { near, above } = localMentions(path, butaneIn(path, bytes), [...this.#filesDirs]);
    let isNear = false;
    for (const local of near) isNear ||= (await this.#walker.typeOf(local)) !== undefined;
    for (const local of isNear ? near : [...near, ...above]) await this.#takeNamed(local, { asTree: true });
  }

  /** What is missing is no fault of the scan: whoever reads the config reports it, at its line. */
  async #takeNamed(pattern: string, { asTree = false } = {}): Promise<void> {
    const [start = '', ...rest] = pattern.split(wildcard);
    const root = rest.length > 0 ? folderOf(start) : start;
    const type = await this.#walker.typeOf(root);
    if (rest.length === 0 && type === 'file') await this.#take(pattern);
    if (type !== 'directory' || (rest.length === 0 && !asTree)) return;
    const matcher = rest.length > 0 ? matcherOf(pattern) : undefined;
    const directory = directoryAt('', root) ?? '';
    const paths: string[] = [];
    for await (const path of this.#walker.everyFile(directory))
      if (matcher?.test(path) ?? true) paths.push(path);
    await this.#takeAll(directory, paths);
  }

  async #takeAll(directory: string, paths: readonly string[]): Promise<void> {
    if (paths.length > maxNamedFiles)
      this.#unread.set(directory, 'A config takes in more than 10,000 of its files.');
    else for (const path of paths) await this.#take(path);
  }

  async #take(path: string): Promise<FolderFile | undefined> {
    const file = this.#files.get(path) ?? (await this.#read(path, maxFileBytes));
    return file && this.#keep(file);
  }

  #keep(file: FolderFile): FolderFile | undefined {
    if (this.#files.has(file.path)) return file;
    if (file.bytes.length > this.#room) {
      this.#unread.set(file.path, "With it, this folder's configs and their files would be over 256 MB.");
      return undefined;
    }
    this.#room -= file.bytes.length;
    this.#files.set(file.path, file);
    return file;
  }

  async #read(path: string, limit: number): Promise<FolderFile | undefined> {
    try {
      return await this.#source.read(path, limit);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      this.#unread.set(path, error.message);
      return undefined;
    }
  }
}

/** The text of a file that may name local files: a config, a snippet, or Terraform with one in a heredoc. */
function butaneIn(path: string, bytes: Uint8Array): string {
  const text = likelihoodOf(path) === undefined ? '' : (toText(bytes) ?? '');
  return /\bvariant["']?\s*:/.test(text) || likelihoodOf(path) === 'certain' ? text : '';
}

function directoryAt(from: string, relative: string): string | undefined {
  const path = relative.startsWith('/') ? undefined : resolvePath(from, relative);
  return path && `${path}/`;
}

function matcherOf(pattern: string): RegExp {
  const parts = pattern.split(wildcard).map((part) => part.replace(/[^\w/]/g, '\\$&'));
  return new RegExp(
    `^${parts.filter((part, at) => part || at === 0 || at === parts.length - 1).join('.*')}$`,
  );
}
