import { createHash } from 'node:crypto';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { cacheFolder } from './cache-folder.ts';
import { writeAtomically } from './write.ts';

/** The folder in which text is kept before a command replaces it. */
const replacedFolder = '.kindling-replaced';

/** One folder for all that a run replaces. The process id tells two runs in one second apart. */
const thisRun = `${new Date().toISOString().slice(0, 19).replaceAll(':', '')}-${process.pid}`;

/** Copies a file, with its mode, to where Git ignores it below `root`, and gives the copy's path. */
export async function keepCopy(path: string, root = dirname(path)): Promise<string> {
  const gitignore = join(root, replacedFolder, '.gitignore');
  const copy = join(root, replacedFolder, thisRun, relative(root, path));
  if (!existsSync(gitignore)) await writeAtomically(gitignore, '*\n');
  await writeAtomically(copy, readFileSync(path), { mode: statSync(path).mode & 0o777 });
  return copy;
}

/**
 * Digests of what commands wrote into a folder, which tell their output from a user's text. They are in the
 * user's cache, so that the folder holds only output. Losing them costs a needless copy, and nothing else.
 */
export class WrittenFiles {
  readonly #record: string;
  readonly #digests: Map<string, string>;

  constructor(folder: string) {
    this.#record = join(cacheFolder(), 'written', `${digestOf(resolve(folder))}.json`);
    try {
      this.#digests = new Map(JSON.parse(readFileSync(this.#record, 'utf8')));
    } catch {
      this.#digests = new Map();
    }
  }

  has(path: string, bytes: Uint8Array): boolean {
    return this.#digests.get(path) === digestOf(bytes);
  }

  add(path: string, bytes: Uint8Array): void {
    this.#digests.set(path, digestOf(bytes));
  }

  async save(): Promise<void> {
    await writeAtomically(this.#record, JSON.stringify([...this.#digests]), { mode: 0o600 }).catch(() => {});
  }
}

function digestOf(contents: string | Uint8Array): string {
  return createHash('sha256').update(contents).digest('hex');
}
