import { toBytes } from '../../../formats/bytes.ts';
import { rememberLarge } from '../../../formats/remember.ts';
import { cleanPath } from '../../../formats/unix-path.ts';
import type { DiagnosticLog } from '../report.ts';
import type { LocalFile, LocalFolder } from '../transpiler.ts';
import type { Release } from './releases.ts';
import type { Traced } from './traced.ts';

/** A file, a symbolic link or, with neither, a folder. */
export interface TreeEntry {
  /** The folders that lead to it from the tree's root, then its own name. */
  steps: string[];
  file?: LocalFile;
  target?: string;
}

const maxMegabytes = 32;
const bytesOf = rememberLarge(toBytes);

/** The files folder. It is only ever a list of the files that were handed in, so nothing can leave it. */
export class LocalFiles {
  private readonly isGiven: boolean;
  private readonly files: Map<string, LocalFile>;
  private readonly links: Map<string, string>;
  private readonly folders: readonly string[];
  private embedded = 0;

  constructor(
    { files, links = {}, folders = [] }: LocalFolder,
    private readonly release: Release,
    private readonly log: DiagnosticLog,
  ) {
    this.isGiven = files !== undefined;
    this.files = new Map(Object.entries(files ?? {}).map(([path, file]) => [cleanPath(`./${path}`), file]));
    this.links = new Map(Object.entries(links));
    this.folders = folders;
  }

  /** The contents of the file that a value names. */
  read(name: Traced): Uint8Array | undefined {
    const path = this.resolve(name);
    if (path === undefined) return undefined;
    const file = this.files.get(path);
    if (file) return this.admit(name, [file]) ? bytesOf(file.contents) : undefined;
    return this.refuse(
      name,
      'local-missing',
      `There is no local file "${name.text}". Add it, or fix the path.`,
    );
  }

  /** The folder that a value names and all that is under it, in the order of a walk by name. */
  walk(name: Traced): TreeEntry[] | undefined {
    const root = this.resolve(name);
    if (root === undefined) return undefined;
    if (this.files.has(root)) {
      return this.refuse(name, 'tree-not-folder', `"${name.text}" is a file, and a tree needs a folder.`);
    }
    const entries = this.entriesUnder(root === '.' ? '' : `${root}/`);
    if (entries.length === 0) {
      const message = `There is no local folder "${name.text}". Add it, or fix the path.`;
      return this.refuse(name, 'local-missing', message);
    }
    const files = entries.flatMap(({ file }) => file ?? []);
    return this.admit(name, files) && entries;
  }

  private entriesUnder(prefix: string): TreeEntry[] {
    const rootSteps = prefix.split('/').slice(0, -1);
    const entries = new Map<string, TreeEntry>();
    for (const path of ['', ...this.folders, ...this.links.keys(), ...this.files.keys()]) {
      if (!`${path}/`.startsWith(prefix)) continue;
      const below = path.slice(prefix.length).split('/').filter(Boolean);
      for (let depth = 0; depth <= below.length; depth++) {
        const steps = below.slice(0, depth);
        const reached = [...rootSteps, ...steps].join('/');
        const target = this.links.get(reached);
        // With the separator sorting first, a folder's contents come before any name that extends the folder's.
        entries.set(steps.join('\0'), target ? { steps, target } : { steps, file: this.files.get(reached) });
        if (target) break;
      }
    }
    return [...entries].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, entry]) => entry);
  }

  /** Each use of a file counts, since a short config can name a large file many times. */
  private admit(name: Traced, files: LocalFile[]): true | undefined {
    for (const { contents } of files) this.embedded += contents.length;
    if (this.embedded <= maxMegabytes * 2 ** 20) return true;
    const message = `Kindling embeds at most ${maxMegabytes} MB of local files. Have the machine fetch this from a \`source\` URL.`;
    return this.refuse(name, 'local-too-large', message);
  }

  private resolve(name: Traced): string | undefined {
    const path = cleanPath(`./${name.text}`);
    if (path === '..' || path.startsWith('../')) {
      return this.refuse(name, 'local-outside', `"${name.text}" is outside the folder of local files.`);
    }
    if (!this.release.hasFilesFolder) {
      return this.refuse(
        name,
        'no-local-files',
        "This provider can't read local files. Use `inline`, or the target ct-0.14.",
      );
    }
    if (this.isGiven) return path;
    const message = `"${name.text}" is a local path, but there are no local files. Add them, or name the folder that has them.`;
    return this.refuse(name, 'no-local-files', message);
  }

  private refuse({ origin }: Traced, code: string, message: string): undefined {
    this.log.add('error', origin, code, message);
  }
}
