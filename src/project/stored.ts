import { toBase64 } from '../formats/bytes.ts';
import { isRecord } from '../formats/path.ts';
import { rememberEach } from '../formats/remember.ts';
import { isFetched } from '../formats/terraform/fetched-paths.ts';
import { formatVersion, type Project, type ProjectFile, type View } from './project.ts';

/** Text is stored as lines, so that a diff of `kindling.json` shows the line that changed. */
export interface StoredFile {
  lines?: string[];
  base64?: string;
  /** In octal. */
  mode?: string;
  lastReadable?: string[];
}

/** A project as plain data: what `kindling.json`, autosave and a share link hold. */
export interface StoredProject extends Omit<Project, 'files' | 'resources'> {
  formatVersion: number;
  resources: readonly View[];
  files: Record<string, StoredFile>;
}

/** Autosave stores the project after each keystroke, which changes one file. */
const storedFile = rememberEach(
  (file: ProjectFile): StoredFile => ({
    lines: file.text?.split('\n'),
    base64: file.bytes && toBase64(file.bytes),
    mode: file.mode?.toString(8).padStart(4, '0'),
    lastReadable: file.lastReadable?.split('\n'),
  }),
);

export function toStored({ files, resources, name, ...rest }: Project): StoredProject {
  const entries = [...files].map(([path, file]) => [path, storedFile(file)]);
  return { formatVersion, name, ...rest, resources, files: Object.fromEntries(entries) };
}

/** What leaves this browser. Fetched modules stay behind: they are Terraform's, and it fetches them again. */
export function toShared(project: Project): StoredProject {
  return toStored({ ...project, files: new Map([...project.files].filter(([path]) => !isFetched(path))) });
}

/** The same project always gives the same text, so that a diff shows only what changed. */
export function serializeProject(project: Project): string {
  const { formatVersion, name, resources, files, ...rest } = toShared(project);
  const views = resources.map(({ id, kind, name, target, root, ...more }) => ({
    id,
    kind,
    name,
    target,
    root,
    ...sortKeys(more),
  }));
  return `${JSON.stringify({ formatVersion, name, ...sortKeys(rest), resources: views, files }, null, 2)}\n`;
}

function sortKeys<Value>(value: Value): Value {
  if (Array.isArray(value)) return value.map(sortKeys) as Value;
  if (!isRecord(value)) return value;
  const keys = Object.keys(value).sort();
  return Object.fromEntries(keys.map((key) => [key, sortKeys(value[key])])) as Value;
}
