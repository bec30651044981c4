import ignore, { type Ignore } from 'ignore';
import { type FolderEntry, type FolderSource, isOffLimits, Unreadable } from './source.ts';

/** The rules of one `.gitignore`, which apply from its directory down. */
interface IgnoreFile {
  directory: string;
  rules: Ignore;
}

const maxIgnoreFileBytes = 2 ** 20;
const toolDirectories = new Set(['node_modules', '.terragrunt-cache', '__MACOSX']);

/** Lists a folder's files, and each of its directories only once. */
export class Walker {
  /** Directories that couldn't be listed, and why. */
  readonly failures = new Map<string, string>();
  readonly #listings = new Map<string, FolderEntry[]>();
  readonly #source: FolderSource;

  constructor(source: FolderSource) {
    this.#source = source;
  }

  get directories(): string[] {
    return [...this.#listings.keys()];
  }

  /** The files of every directory that was listed, ignored or not. */
  get listedFiles(): string[] {
    return [...this.#listings].flatMap(([directory, entries]) =>
      entries.flatMap(({ name, type }) => (type === 'file' ? directory + name : [])),
    );
  }

  async list(directory: string): Promise<FolderEntry[]> {
    const known = this.#listings.get(directory);
    if (known) return known;
    const all = await this.#source.list(directory).catch((error: unknown) => {
      if (!(error instanceof Unreadable)) throw error;
      this.failures.set(directory, error.message);
      return [];
    });
    const entries = all.filter(({ name }) => !isOffLimits(name)).sort((a, b) => (a.name < b.name ? -1 : 1));
    this.#listings.set(directory, entries);
    return entries;
  }

  /** What is at a path, ignored or not. */
  async typeOf(path: string): Promise<FolderEntry['type'] | undefined> {
    let [directory, type]: [string, FolderEntry['type'] | undefined] = ['', 'directory'];
    for (const name of path.split('/').filter(Boolean)) {
      if (type !== 'directory') return undefined;
      type = (await this.list(directory)).find((entry) => entry.name === name)?.type;
      directory += `${name}/`;
    }
    return type;
  }

  /** Every file below a directory, ignored or not, to a depth. Like Git, it enters no linked directory. */
  async *everyFile(directory: string, depth = Number.POSITIVE_INFINITY): AsyncGenerator<string> {
    for (const { name, type, isLink } of await this.list(directory)) {
      if (type === 'file') yield directory + name;
      else if (!isLink && depth > 1) yield* this.everyFile(`${directory}${name}/`, depth - 1);
    }
  }

  /** The files that `isWanted` takes and no `.gitignore` leaves out. It is asked first, as it costs less. */
  async unignoredFiles(isWanted: (path: string) => boolean, within = ''): Promise<string[]> {
    const found: string[] = [];
    const visit = async (directory: string, outer: IgnoreFile[]): Promise<void> => {
      const entries = await this.list(directory);
      const hasRules = entries.some(({ name }) => name === '.gitignore');
      const ignoreFiles = hasRules ? [await this.#ignoreFileIn(directory), ...outer] : outer;
      for (const { name, type, isLink } of entries) {
        const path = type === 'file' ? directory + name : `${directory}${name}/`;
        if (type === 'file') {
          if (path.startsWith(within) && isWanted(path) && !isIgnored(path, ignoreFiles)) found.push(path);
        } else if (!isLink && !toolDirectories.has(name)) {
          const isOnTheWay = path.startsWith(within) || within.startsWith(path);
          if (isOnTheWay && !isIgnored(path, ignoreFiles)) await visit(path, ignoreFiles);
        }
      }
    };
    await visit('', []);
    return found;
  }

  async #ignoreFileIn(directory: string): Promise<IgnoreFile> {
    // Git too goes on without a .gitignore that it can't read.
    const file = await this.#source.read(`${directory}.gitignore`, maxIgnoreFileBytes).catch(() => undefined);
    const rules = ignore({ ignorecase: false, allowRelativePaths: true });
    return { directory, rules: rules.add(new TextDecoder().decode(file?.bytes)) };
  }
}

/** The nearest `.gitignore` that says anything about a path decides. */
function isIgnored(path: string, nearestFirst: readonly IgnoreFile[]): boolean {
  for (const { directory, rules } of nearestFirst) {
    const { ignored, unignored } = rules.test(path.slice(directory.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}
