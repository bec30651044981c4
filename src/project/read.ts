import type { Diagnostic } from '../formats/diagnostic.ts';
import { folderOf } from '../formats/file-path.ts';
import type { Values } from '../formats/path.ts';
import { repoOf } from '../formats/terraform/repo.ts';
import type { Found } from '../importers/importer.ts';
import { filesIn } from './folders.ts';
import { kinds } from './kinds/registry.ts';
import type { Project, View } from './project.ts';
import { isCurrent, type Snapshot, snapshotOf } from './snapshot.ts';

/** What a resource's files say, or why they can't be read. */
export type Reading = { found: Found; failures?: undefined } | { found?: undefined; failures: Diagnostic[] };

/** By `start`, which a view keeps through changes to its notes. */
const readings = new WeakMap<Values, { key: string; snapshot: Snapshot; reading: Reading }>();

/** Has the kind's importer read the files from where the view starts. The same files give the same object. */
export function readView(files: Project['files'], view: View): Reading {
  const { kind, name, target, root, start } = view;
  const key = [kind, name, target, root].join('\0');
  const known = readings.get(start);
  if (known?.key === key && isCurrent(known.snapshot, files)) return known.reading;

  const reading = readAfresh(files, view);
  const paths = reading.found?.sources ?? filesIn(files, root).map(({ path }) => path);
  // A variable may say which template is read.
  const modules = new Set(paths.filter((path) => path.endsWith('.tf')).map(folderOf));
  const variables = [...modules].flatMap((folder) => repoOf(filesIn(files, root)).variableFiles(folder));
  const snapshot = snapshotOf(
    files,
    [...paths, ...variables.map(({ path }) => path)].map((path) => root + path),
  );
  readings.set(start, { key, snapshot, reading });
  return reading;
}

/** Reads the text from before it stopped parsing, where there is such a text. */
export function readLastReadable(files: Project['files'], view: View): Found | undefined {
  const earlier = lastReadableFiles(files);
  return earlier === files ? undefined : readAfresh(earlier, view).found;
}

export function lastReadableFiles(files: Project['files']): Project['files'] {
  const broken = [...files].filter(([, { lastReadable }]) => lastReadable !== undefined);
  const earlier = broken.map(
    ([path, { lastReadable, mode }]) => [path, { text: lastReadable, mode }] as const,
  );
  return broken.length > 0 ? new Map([...files, ...earlier]) : files;
}

function readAfresh(
  files: Project['files'],
  { kind, name, target, root, start, place, isImported }: View,
): Reading {
  const unread = (message: string): Reading => ({
    failures: [{ severity: 'error', code: 'unread', message }],
  });
  try {
    const hint = { kind, name, target, values: start, place, isImported };
    const { found, failures } = kinds[kind].importer.find(filesIn(files, root), hint);
    if (failures.length > 0) return { failures };
    return found[0] ? { found: found[0] } : unread("The form can't read this text.");
  } catch (error) {
    return unread(`Kindling failed to read this text (${String(error)}). The text is unchanged.`);
  }
}
