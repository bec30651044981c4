import { type Zippable, zipSync } from 'fflate';
import { toBytes } from '../formats/bytes.ts';
import type { RenderedFile } from '../renderers/renderer.ts';
import { type Project, projectFileName } from './project.ts';
import { serializeProject } from './project-file.ts';

export interface ExportedFile extends Pick<RenderedFile, 'executable' | 'userData'> {
  /** Relative to the export folder. */
  path: string;
  bytes: Uint8Array;
}

/** `folder` is empty, or ends in a slash. A preview with placeholders is left out. */
export function exportedFiles(folder: string, files: readonly RenderedFile[]): ExportedFile[] {
  return files
    .filter(({ hasPlaceholders }) => !hasPlaceholders)
    .map(({ path, text, bytes, executable, userData }) => ({
      path: folder + path,
      bytes: toBytes(bytes ?? text),
      executable,
      userData,
    }));
}

export function projectFile(project: Project): ExportedFile {
  return { path: projectFileName, bytes: toBytes(serializeProject(project)) };
}

const unix = 3;
const regularFile = 0o100000;

/** The same files always give the same archive. */
export function zipFiles(files: readonly ExportedFile[]): Uint8Array {
  const entries: Zippable = {};
  for (const { path, bytes, executable } of files) {
    entries[path] = [bytes, { os: unix, attrs: (regularFile | (executable ? 0o755 : 0o644)) << 16 }];
  }
  return zipSync(entries, { mtime: new Date(2000, 0, 1) });
}
