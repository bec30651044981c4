import { toBytes } from '../../../formats/bytes.ts';
import { type FolderEntry, type FolderSource, tooLarge, Unreadable } from '../source.ts';

/** A folder of these files. `opened` collects the paths that were read. */
export function memorySource(
  files: Record<string, string | Uint8Array>,
): FolderSource & { opened: string[] } {
  const opened: string[] = [];
  return {
    opened,
    async list(directory) {
      const entries = new Map<string, FolderEntry>();
      for (const path of Object.keys(files).filter((path) => path.startsWith(directory))) {
        const [name = '', below] = path.slice(directory.length).split('/');
        entries.set(name, { name, type: below === undefined ? 'file' : 'directory' });
      }
      return [...entries.values()];
    },
    async read(path, limit) {
      opened.push(path);
      const contents = files[path];
      if (contents === undefined) throw new Unreadable('There is no such file.');
      if (contents.length > limit) throw tooLarge(limit);
      return { path, bytes: toBytes(contents) };
    },
  };
}
