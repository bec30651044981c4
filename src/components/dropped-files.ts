import { isIgnored } from '../importers/import-limits.ts';

/** A file, with its path from the folder that was dropped or picked. */
export interface PlacedFile {
  path: string;
  file: File;
}

const maxFiles = 10_000;

export function placed(files: readonly File[]): PlacedFile[] {
  return files.map((file) => ({ path: file.webkitRelativePath || file.name, file }));
}

/** Walks any folders among what was dropped. Call it during the event, which the data doesn't outlive. */
export async function droppedFiles({ items, files }: DataTransfer): Promise<PlacedFile[]> {
  const waiting = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (waiting.length === 0) return placed([...files]);
  const found: PlacedFile[] = [];
  for (const entry of waiting) {
    if (waiting.length > maxFiles) throw new Error(`The folder holds over ${maxFiles} files.`);
    if (entry.isDirectory) {
      if (!isIgnored(`${entry.fullPath}/`))
        waiting.push(...(await childrenOf(entry as FileSystemDirectoryEntry)));
    } else {
      const file = await new Promise<File>((resolve, reject) =>
        (entry as FileSystemFileEntry).file(resolve, reject),
      );
      found.push({ path: entry.fullPath.slice(1), file });
    }
  }
  return found;
}

async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const next = (): Promise<FileSystemEntry[]> =>
    new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  const children: FileSystemEntry[] = [];
  // A reader gives a hundred entries at a time.
  for (let batch = await next(); batch.length > 0; batch = await next()) children.push(...batch);
  return children;
}
