import pLimit from 'p-limit';
import { toBytes, toText } from '../../formats/bytes.ts';
import { fileNameOf, folderOf } from '../../formats/file-path.ts';
import { isFetched } from '../../formats/terraform/fetched-paths.ts';
import { likelihoodOf } from '../../importers/signs.ts';
import type { ProjectFile } from '../project.ts';
import { notesPath } from './notes-file.ts';
import { scanFolder } from './scan.ts';
import { type FolderEntry, type FolderFile, type FolderSource, Unreadable } from './source.ts';
import {
  type Change,
  type Files,
  type FolderStorage,
  type RefusedChange,
  sameContents,
  withChanges,
} from './storage.ts';

/** A whole folder, on this machine or behind a browser's handle. Writes reject with a message for the user. */
export interface Disk extends FolderSource {
  write(file: FolderFile): Promise<void>;
  remove(path: string): Promise<void>;
  /** `edited` is set where only that file's contents changed. Gives the way to stop. */
  watch(onChange: (edited?: string) => void): () => void;
  /** For a disk that remembers what it read: the next reading of this path is to be fresh. */
  forget?(path: string): void;
}

/** A checkout changes many files, and some editors empty a file before they fill it. */
const quietMs = 80;
const longestWaitMs = 500;
const maxFileBytes = 64 * 2 ** 20;

/** Decides what of a disk may be read and written: its configs, and the files that they name. */
export class ScannedFolder implements FolderStorage {
  readonly #disk: Disk;
  /** A file stays within reach once it has been, so that a config doesn't vanish while it is broken. */
  readonly #known = new Set([notesPath]);
  readonly #watchers = new Set<() => void>();
  readonly #inTurn = pLimit(1);
  #stopWatching?: () => void;
  #burst?: { since: number; timer: ReturnType<typeof setTimeout> };

  constructor(disk: Disk) {
    this.#disk = disk;
  }

  read(): ReturnType<FolderStorage['read']> {
    return this.#inTurn(async () => {
      const { files, unread } = await scanFolder(this.#disk, { also: [...this.#known] });
      for (const { path } of files) if (!isFetched(path)) this.#known.add(path);
      return { entries: new Map(files.map((file) => [file.path, asProjectFile(file)])), unread };
    });
  }

  follow(unsaved: Files): Promise<void> {
    return this.#inTurn(() => this.#follow(unsaved));
  }

  /** Changes often belong together, so none is made unless all look as if they can be. */
  write(changes: readonly Change[]): Promise<RefusedChange[]> {
    return this.#inTurn(async () => {
      await this.#follow(withChanges(new Map(), changes));
      const objections = await Promise.all(changes.map((change) => this.#objectionTo(change)));
      const objection = objections.find(Boolean);
      if (objection) return changes.map(({ path }, at) => ({ path, message: objections[at] ?? objection }));

      const refusals: RefusedChange[] = [];
      for (const { path, before, after } of changes.toSorted((a, b) => Number(!a.after) - Number(!b.after))) {
        const refuse = ({ message }: { message: string }): void => void refusals.push({ path, message });
        if (after) {
          const mode = after.mode === before?.mode ? undefined : after.mode;
          await this.#disk.write({ ...asFolderFile(path, after), mode }).catch(refuse);
        } else if (refusals[0]) {
          // This may be the old name of a file whose new one couldn't be written.
          refuse(refusals[0]);
        } else await this.#disk.remove(path).catch(refuse);
      }
      return refusals;
    });
  }

  watch(onChange: () => void): () => void {
    this.#watchers.add(onChange);
    this.#stopWatching ??= this.#disk.watch((edited) => {
      if (!edited || this.#known.has(edited) || likelihoodOf(edited) || fileNameOf(edited) === '.gitignore')
        this.#announce();
    });
    return () => {
      this.#watchers.delete(onChange);
      if (this.#watchers.size > 0) return;
      this.#stopWatching?.();
      this.#stopWatching = undefined;
    };
  }

  #announce(): void {
    const since = this.#burst?.since ?? Date.now();
    if (Date.now() - since > longestWaitMs) return;
    clearTimeout(this.#burst?.timer);
    const timer = setTimeout(() => {
      this.#burst = undefined;
      for (const watcher of this.#watchers) watcher();
    }, quietMs);
    this.#burst = { since, timer };
  }

  async #follow(unsaved: Files): Promise<void> {
    const paths = [...unsaved.keys()];
    // Terraform files say where the local files of the configs below them are.
    const modules = [...this.#known].filter(
      (known) => known.endsWith('.tf') && paths.some((path) => path.startsWith(folderOf(known))),
    );
    const only = [...new Set([...paths.filter(likelihoodOf), ...modules])];
    const { files } = await scanFolder(overlaid(this.#disk, unsaved), { only });
    // A new resource comes with a README, which no config names.
    const readmes = paths.filter((path) => files.some((file) => path === `${folderOf(file.path)}README.md`));
    const found = [...files.map(({ path }) => path), ...readmes].filter(
      (path) => !this.#known.has(path) && !isFetched(path),
    );
    for (const path of found) this.#known.add(path);
    if (found.length > 0) this.#announce();
  }

  async #objectionTo({ path, before }: Change): Promise<string | undefined> {
    if (!this.#known.has(path))
      return `${path} isn't a config or a file that one names, so Kindling doesn't write it.`;
    try {
      const onDisk = await this.#current(path);
      if (sameContents(onDisk, before)) return undefined;
      if (!before) return `${path} already exists, and is left as it is.`;
      return `${path} was ${onDisk ? 'changed' : 'deleted'} on disk just now.`;
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      return `${path} is left as it is. ${error.message}`;
    }
  }

  async #current(path: string): Promise<ProjectFile | undefined> {
    this.#disk.forget?.(path);
    try {
      return asProjectFile(await this.#disk.read(path, maxFileBytes));
    } catch (error) {
      const neighbours = await this.#disk.list(folderOf(path)).catch(() => []);
      if (neighbours.some(({ name }) => name.toLowerCase() === fileNameOf(path).toLowerCase())) throw error;
      return undefined;
    }
  }
}

export function asProjectFile({ bytes, mode }: FolderFile): ProjectFile {
  const text = toText(bytes);
  return text === undefined ? { bytes, mode } : { text, mode };
}

function asFolderFile(path: string, { text = '', bytes, mode }: ProjectFile): FolderFile {
  return { path, bytes: bytes ?? toBytes(text), mode };
}

/** A folder as it would be with some files saved. */
function overlaid(source: FolderSource, files: Files): FolderSource {
  return {
    async list(directory) {
      const added = [...files.keys()]
        .filter((path) => path.startsWith(directory))
        .map((path): FolderEntry => {
          const [name = '', ...below] = path.slice(directory.length).split('/');
          return { name, type: below.length > 0 ? 'directory' : 'file' };
        });
      const listed = await source.list(directory).catch(() => []);
      return [...new Map([...added, ...listed].map((entry) => [entry.name, entry])).values()];
    },
    async read(path, limit) {
      const file = files.get(path);
      return file ? asFolderFile(path, file) : source.read(path, limit);
    },
  };
}
