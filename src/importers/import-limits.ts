import { isFetched, leadsToFetched } from '../formats/terraform/fetched-paths.ts';

export interface RawFile {
  /** With forward slashes. A folder's files are under that folder's name. */
  path: string;
  bytes: Uint8Array;
  executable?: boolean;
  /** Permission bits, where they are known. */
  mode?: number;
}

/** The input as a whole can't be taken. Its message is for the user. */
export class ImportRefusal extends Error {}

export const maxImportBytes = 64 * 2 ** 20;
const maxFiles = 5000;

/** A function to call with each file's size before reading it. It throws once there is too much. */
export function importLimits(): (size: number) => void {
  let [files, bytes] = [0, 0];
  return (size) => {
    files += 1;
    bytes += size;
    if (files > maxFiles)
      throw new ImportRefusal('This holds more than 5,000 files. Import a folder inside it.');
    if (bytes > maxImportBytes)
      throw new ImportRefusal('This holds more than 64 MB, the most that Kindling imports at once.');
  };
}

/** Tools' own folders, and Terraform's state, whose secrets must not end up in a project file. A folder ends in a slash. */
export function isIgnored(path: string): boolean {
  // A cloned module's examples can be hundreds of files, and nothing calls them.
  if (path.endsWith('/') ? leadsToFetched(path) : isFetched(path))
    return /\.terraform\/modules\/[^/]+\/(examples|tests?)\//.test(path);
  return /(^|\/)(\.git|\.terraform|node_modules|__MACOSX|\.DS_Store)(\/|$)|\.tfstate(\.[^/]*)?$/.test(path);
}
