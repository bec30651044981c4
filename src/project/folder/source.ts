import { isFetched, leadsToFetched } from '../../formats/terraform/fetched-paths.ts';

/** A folder to read: on disk, or picked in a browser. Paths are relative to it, with forward slashes. */
export interface FolderSource {
  /** `directory` is empty, or ends in a slash. Throws `Unreadable`. */
  list(directory: string): Promise<FolderEntry[]>;
  /** Throws `Unreadable`, also for a file of more than `limit` bytes. */
  read(path: string, limit: number): Promise<FolderFile>;
}

export interface FolderEntry {
  name: string;
  /** For a link, the type of what it leads to. */
  type: 'file' | 'directory';
  isLink?: boolean;
}

export interface FolderFile {
  path: string;
  bytes: Uint8Array;
  /** Permission bits, where the source knows them. */
  mode?: number;
}

/** Why a file or directory can't be read, in a sentence that doesn't name it. */
export class Unreadable extends Error {}

export function tooLarge(limit: number): Unreadable {
  return new Unreadable(`It is over the limit of ${limit / 2 ** 20} MB.`);
}

/** Git's and Terraform's own files. They hold secrets and run code, so nothing writes them, and no config can name them. */
export function isOffLimits(path: string): boolean {
  return /(^|\/)\.(git|terraform)(\/|$)|\.tfstate(\.[^/]*)?(\/|$)/i.test(path);
}

/** Of those, only the code of the modules that Terraform has fetched is read. A directory ends in a slash. */
export function isReadable(path: string): boolean {
  return !isOffLimits(path) || (path.endsWith('/') ? leadsToFetched(path) : isFetched(path));
}
