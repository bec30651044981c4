import { readFileSync, statSync } from 'node:fs';
import { whileLocked } from '../disk/lock.ts';
import { keepCopy } from '../disk/replaced.ts';
import { writeAtomically } from '../disk/write.ts';
import { toBytes } from '../formats/bytes.ts';
import { maxProjectBytes, type Project } from '../project/project.ts';
import { parseProject } from '../project/project-file.ts';
import { serializeProject } from '../project/stored.ts';
import { InputError, print, readText, say } from './io.ts';

export async function loadProject(path: string): Promise<Project> {
  return projectIn(await readText(path, maxProjectBytes), path);
}

/** Writes to standard output for `-`. What the file held is kept, since nothing says that it is in `project`. */
export async function saveProject(path: string, project: Project): Promise<void> {
  const text = projectText(project, path);
  if (path === '-') return print(text);
  const old = isFile(path) ? readFileSync(path) : undefined;
  const copy = old?.length && !old.equals(toBytes(text)) && (await keepCopy(path));
  await writeAtomically(path, text, { expected: old });
  say(copy ? `Wrote ${path}. What it held is kept in ${copy}` : `Wrote ${path}.`);
}

/** Adds to the project in a file, or starts one there. Two commands that do so at once take turns. */
export function extendProject(path: string, extend: (existing?: Project) => Project): Promise<void> {
  return whileChanging(path, async () => {
    const old = path !== '-' && isFile(path) ? await readText(path, maxProjectBytes) : '';
    const text = projectText(extend(old ? projectIn(old, path) : undefined), path);
    if (path === '-') return print(text);
    await writeAtomically(path, text, { expected: old ? toBytes(old) : undefined });
    say(`Wrote ${path}.`);
  });
}

export function whileChanging(path: string, work: () => Promise<void>): Promise<void> {
  const isStream = path === '-' || statSync(path, { throwIfNoEntry: false })?.isFile() === false;
  return isStream ? work() : whileLocked(path, work);
}

/** Refuses a project that no command could open again. */
function projectText(project: Project, path: string): string {
  const text = serializeProject(project);
  const megabytes = (bytes: number): number => Math.ceil(bytes / 2 ** 20);
  const size = Buffer.byteLength(text);
  if (size <= maxProjectBytes) return text;
  throw new InputError(
    `${path}: not written: the project would be ${megabytes(size)} MB, over the limit of ${megabytes(maxProjectBytes)} MB. Leave its largest files out, by moving them or with .gitignore.`,
  );
}

function projectIn(text: string, path: string): Project {
  const { project, problem } = parseProject(text);
  if (!project) throw new InputError(`${path}: ${problem}`);
  return project;
}

function isFile(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
}
