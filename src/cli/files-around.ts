import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { diskSource } from '../disk/source.ts';
import { toText } from '../formats/bytes.ts';
import { fileNameOf, folderOf } from '../formats/file-path.ts';
import { importLimits, maxImportBytes } from '../importers/import-limits.ts';
import { notRead, type Scan } from '../project/folder/scan.ts';
import { type FolderFile, Unreadable } from '../project/folder/source.ts';
import { Walker } from '../project/folder/walk.ts';
import { parseProject } from '../project/project-file.ts';

/** So many of a folder's other files are read, for an import to say what each seems to be. */
const maxDescribed = 200;
const maxYaml = 2000;
const maxDescribedBytes = 2 ** 20;

/**
 * Adds to a scan the folders that a project's resources were rendered to, where edits may have been made since.
 * For an import, it adds the rest of each Terraform module's folder, and some of the files that are passed over.
 */
export async function withFilesAround(scan: Scan, folder: string, isImport = false): Promise<Scan> {
  const modules = scan.files.flatMap(({ path }) => (isImport && path.endsWith('.tf') ? folderOf(path) : []));
  const wholeFolders = [...new Set([...scan.files.flatMap(renderedFolders), ...modules])];
  if (!isImport && wholeFolders.length === 0) return scan;

  const source = diskSource(folder);
  const files = new Map(scan.files.map((file) => [file.path, file]));
  const unread = new Map(scan.unread.map((found) => [found.file, found]));
  const tally = importLimits();
  let [described, yaml] = [0, 0];
  for (const path of await new Walker(source).unignoredFiles((path) => fileNameOf(path) !== '.DS_Store')) {
    const belongs = wholeFolders.some((whole) => path.startsWith(whole));
    if (belongs && isImport) tally(lstatSync(join(folder, path)).size);
    if (files.has(path) || unread.has(path)) continue;
    // An import also converts what a scan passes over as output, such as a MachineConfig.
    const isWanted =
      belongs || (isImport && (/\.ya?ml$/.test(path) ? yaml++ < maxYaml : described++ < maxDescribed));
    if (!isWanted) continue;
    try {
      files.set(path, await source.read(path, belongs ? maxImportBytes : maxDescribedBytes));
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      if (belongs) unread.set(path, notRead(path, error.message));
    }
  }
  const sorted = [...files.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
  return { ...scan, files: sorted, unread: [...unread.values()] };
}

function renderedFolders({ path, bytes }: FolderFile): string[] {
  const { project } = parseProject((path.endsWith('.json') && toText(bytes)) || '');
  return (
    project?.resources.flatMap(({ name, root }) => [`${name}/`, root].map((own) => folderOf(path) + own)) ??
    []
  );
}
