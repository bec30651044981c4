import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { keepCopy, WrittenFiles } from '../disk/replaced.ts';
import { writeAtomically } from '../disk/write.ts';
import { toText } from '../formats/bytes.ts';
import type { ExportedFile } from '../project/export.ts';
import { isInputError, messageOf, say } from './io.ts';

interface OnDisk {
  bytes: Buffer;
  mode: number;
}

/** Writes rendered files below a folder. One that can't be written doesn't stop the others. */
export async function writeOutput(folder: string, files: readonly ExportedFile[]): Promise<void> {
  const written = new WrittenFiles(folder);
  for (const file of files) {
    await writeOne(folder, file, written).catch((error: unknown) => {
      if (!isInputError(error)) throw error;
      say(`error: ${messageOf(error)}`);
      process.exitCode = 1;
    });
  }
  await written.save();
}

async function writeOne(folder: string, file: ExportedFile, written: WrittenFiles): Promise<void> {
  const path = join(folder, file.path);
  const old = readIfThere(path);
  const isSame = old?.bytes.equals(file.bytes);
  if (old && isSame && modeFor(file, old) === old.mode) say(`Unchanged ${path}`);
  else {
    const isUsers = old && !isSame && old.bytes.length > 0 && !written.has(file.path, old.bytes);
    const copy = isUsers && (await keepCopy(path, folder));
    await writeAtomically(path, file.bytes, { mode: modeFor(file, old), expected: old?.bytes });
    say(
      copy
        ? `Wrote ${path}\n  It held text that Kindling didn't write, now kept in ${copy}`
        : `Wrote ${path}`,
    );
  }
  written.add(file.path, file.bytes);
}

/** A file that is there opens up to nobody new, but a script must be able to run. */
function modeFor({ executable, mode }: ExportedFile, old: OnDisk | undefined): number | undefined {
  if (!old) return mode ?? (executable ? 0o755 : undefined);
  if (process.platform === 'win32') return old.mode;
  const kept = old.mode & (mode ?? 0o777);
  return executable && !(kept & 0o100) ? kept | ((kept & 0o444) >> 2) : kept;
}

/** Shows how the files below a folder differ from those rendered from `source`, and fails if they do. */
export function reportDrift(folder: string, files: readonly ExportedFile[], source: string): void {
  const drift = files.flatMap((file) => driftOf(join(folder, file.path), file, source) ?? []);
  for (const found of drift) say(found);
  if (drift.length > 0) process.exitCode = 1;
  say(
    drift.length > 0
      ? `${drift.length} of ${files.length} files differ from ${source}. Without --check, they are rewritten.`
      : `The files match ${source}.`,
  );
}

function driftOf(path: string, file: ExportedFile, source: string): string | undefined {
  const old = readIfThere(path);
  if (!old) return `${path} is missing.`;
  if (old.bytes.equals(file.bytes)) {
    // Git keeps only this bit of a mode, so no other can be asked of a checkout.
    const lostItsMode = (modeFor(file, old) ?? 0) & ~old.mode & 0o100;
    return lostItsMode ? `${path} isn't executable.` : undefined;
  }
  if (file.hasSecrets) return `${path} differs. It holds secrets, so the difference isn't shown.`;
  const [found, wanted] = [toText(old.bytes), toText(file.bytes)];
  if (found === undefined || wanted === undefined) return `${path} differs.`;
  if (found.replaceAll('\r\n', '\n') === wanted.replaceAll('\r\n', '\n'))
    return `${path} has other line ends.`;
  const options = { context: 3, headerOptions: FILE_HEADERS_ONLY };
  return createTwoFilesPatch(path, path, found, wanted, 'on disk', `from ${source}`, options).trimEnd();
}

function readIfThere(path: string): OnDisk | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.isFile() ? { bytes: readFileSync(path), mode: stats.mode & 0o777 } : undefined;
}
