import { fileNameOf, folderOf, isSafePath } from '../../formats/file-path.ts';
import { type Disk, ScannedFolder } from './scanned-folder.ts';
import {
  type FolderEntry,
  type FolderFile,
  isOffLimits,
  isReadable,
  tooLarge,
  Unreadable,
} from './source.ts';
import type { FolderStorage } from './storage.ts';

interface ChangeRecord {
  type: 'appeared' | 'disappeared' | 'modified' | 'moved' | 'unknown' | 'errored';
  relativePathComponents: string[];
  relativePathMovedFrom: string[] | null;
}

/** In Chromium since 133. */
declare class FileSystemObserver {
  constructor(callback: (records: ChangeRecord[]) => void);
  observe(handle: FileSystemHandle, options: { recursive: boolean }): Promise<void>;
  disconnect(): void;
}

const reasons: Record<string, string> = {
  NotAllowedError: "The browser isn't allowed to use it.",
  NoModificationAllowedError: 'It is read-only.',
  NotFoundError: 'It is gone.',
  QuotaExceededError: 'The disk is full.',
};

/** A folder picked in Chromium. */
export function pickedStorage(root: FileSystemDirectoryHandle): FolderStorage {
  return new ScannedFolder(pickedDisk(root));
}

/** Each call to the browser crosses processes, so what was read is kept until it changes. */
function pickedDisk(root: FileSystemDirectoryHandle): Disk {
  const listings = new Map<string, Promise<FolderEntry[]>>();
  const files = new Map<string, Promise<FolderFile>>();

  async function directoryAt(directory: string, create = false): Promise<FileSystemDirectoryHandle> {
    let handle = root;
    for (const name of directory.split('/').slice(0, -1))
      handle = await handle.getDirectoryHandle(name, { create });
    return handle;
  }

  async function fileAt(path: string, create = false): Promise<FileSystemFileHandle> {
    const isAllowed = create ? !isOffLimits(path) : isReadable(path);
    if (!isSafePath(path) || !isAllowed) throw new Error("Kindling doesn't read or write there.");
    return (await directoryAt(folderOf(path), create)).getFileHandle(fileNameOf(path), { create });
  }

  async function list(directory: string): Promise<FolderEntry[]> {
    const entries: FolderEntry[] = [];
    for await (const { name, kind } of (await directoryAt(directory)).values())
      entries.push({ name, type: kind });
    return entries;
  }

  async function read(path: string, limit: number): Promise<FolderFile> {
    const file = await (await fileAt(path)).getFile();
    if (file.size > limit) throw tooLarge(limit);
    return { path, bytes: new Uint8Array(await file.arrayBuffer()) };
  }

  /** The browser writes to a file of its own, and puts that in place on closing. */
  async function write({ path, bytes }: FolderFile): Promise<void> {
    const isNew = await fileAt(path).then(
      () => false,
      () => true,
    );
    const handle = await fileAt(path, true);
    try {
      await new Blob([bytes as BlobPart]).stream().pipeTo(await handle.createWritable());
    } catch (error) {
      if (isNew) await remove(path);
      throw error;
    }
  }

  async function remove(path: string): Promise<void> {
    await (await directoryAt(folderOf(path))).removeEntry(fileNameOf(path));
  }

  /** Forgets a path, what is below it, and the listings above it. */
  function forget(path: string): void {
    for (const known of files.keys()) if (known.startsWith(path)) files.delete(known);
    for (const known of listings.keys())
      if (known.startsWith(path) || path.startsWith(known)) listings.delete(known);
  }

  function changing(path: string, change: Promise<void>): Promise<void> {
    return change
      .catch((error: Error) => Promise.reject(new Error(`${path} is left as it is. ${reasonOf(error)}`)))
      .finally(() => forget(path));
  }

  return {
    list: (directory) => remembered(listings, directory, () => list(directory)),
    read: (path, limit) => remembered(files, path, () => read(path, limit)),
    write: (file) => changing(file.path, write(file)),
    remove: (path) => changing(path, remove(path)),
    forget,
    watch(onChange) {
      const observer = new FileSystemObserver((records) => {
        for (const { type, relativePathComponents, relativePathMovedFrom } of records) {
          const path = relativePathComponents.join('/');
          if (!isReadable(`${path}/`) && !relativePathMovedFrom) continue;
          forget(path);
          if (relativePathMovedFrom) forget(relativePathMovedFrom.join('/'));
          onChange(type === 'modified' ? path : undefined);
        }
      });
      // What was read before the observer stood may have changed unseen.
      void observer.observe(root, { recursive: true }).finally(() => {
        forget('');
        onChange();
      });
      return () => observer.disconnect();
    },
  };
}

function remembered<Value>(
  known: Map<string, Promise<Value>>,
  path: string,
  get: () => Promise<Value>,
): Promise<Value> {
  const value =
    known.get(path) ??
    get().catch((error: Error) => {
      known.delete(path);
      throw new Unreadable(reasonOf(error));
    });
  known.set(path, value);
  return value;
}

function reasonOf({ name, message }: Error): string {
  return reasons[name] ?? message;
}
