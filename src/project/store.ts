import { sameBytes } from '../formats/bytes.ts';
import { folderOf, isSafePath } from '../formats/file-path.ts';
import { getIn, type Path, type Values } from '../formats/path.ts';
import type { RenderedFile } from '../renderers/renderer.ts';
import type { Resource } from '../schemas/resource.ts';
import { rootField } from './kinds/definitions.ts';
import { kinds } from './kinds/registry.ts';
import { addressOf } from './notes/address.ts';
import { notesFor } from './notes/notes.ts';
import { openResource, pathsOf } from './open.ts';
import { type Project, type ProjectFile, Refusal, type View } from './project.ts';
import { readLastReadable, readView } from './read.ts';
import { asWritten, documentsOf, fitted } from './sources.ts';

/** The view of a resource whose sources are among the `files`. What they don't say of it becomes its notes. */
export function viewFor(
  files: Project['files'],
  base: Pick<View, 'id' | 'root' | 'home'>,
  resource: Resource,
): View {
  const { kind, name, target, values, place, isImported } = asWritten(resource);
  // Whatever else the view had stays, such as a key that a later version added.
  const blank = { notes: undefined, unwritten: undefined, dismissed: undefined, impliedTarget: undefined };
  const view = {
    ...base,
    ...blank,
    kind,
    name,
    target,
    start: startOf(asWritten(resource)),
    place,
    isImported,
  };
  const found = readView(files, view).found ?? readLastReadable(files, view);
  const field = rootField(resource);
  const notes = notesFor(field, values, found?.values ?? view.start);
  const addressed = <Placed extends { path?: Path }>(places: readonly Placed[] = []) =>
    places.flatMap(({ path = [], ...rest }) => {
      const at = addressOf(field, values, path);
      return at ? [{ ...rest, path, at }] : [];
    });
  const dismissed = addressed(resource.dismissed).map(({ code, at }) => ({ code, at }));
  const unwritten = addressed(resource.unwritten).map(({ code, message, path, at }) => ({
    at,
    value: getIn(resource.values, path),
    over: getIn(values, path),
    code,
    message,
  }));
  return {
    ...view,
    ...(base.home && { home: { ...base.home, file: mainFileOf(files, base.root, resource) } }),
    place: found ? found.place : place,
    ...(found && found.target !== target && { impliedTarget: found.target }),
    ...(notes.length > 0 && { notes }),
    ...(unwritten.length > 0 && { unwritten }),
    ...(dismissed.length > 0 && { dismissed }),
  };
}

/** The first of a resource's files that is there, which is the one that people know it by. */
export function mainFileOf(files: Project['files'], root: string, resource: Resource): string {
  const paths = [
    ...documentsOf(asWritten(resource)).map(({ path }) => path),
    ...Object.keys(resource.parsed?.files ?? {}),
  ];
  return paths.find((path) => files.has(root + path)) ?? '';
}

export function startOf(resource: Resource): Values {
  // Through JSON, which drops what is unset: a start is the same after a reload as before it.
  return JSON.parse(JSON.stringify(kinds[resource.kind].importer.startOf(fitted(resource).resource.values)));
}

export function projectFileOf({ text, bytes, mode, executable, role }: RenderedFile): ProjectFile {
  const known = mode ?? (executable && role === 'source' ? 0o755 : undefined);
  return { ...(bytes ? { bytes } : { text }), ...(known !== undefined && { mode: known }) };
}

/** The project's files, once a resource that had the files `before` has those `after`. Nobody else's is replaced. */
export function withFilesOf(
  project: Project,
  view: View,
  before: readonly RenderedFile[],
  after: readonly RenderedFile[],
): Project['files'] {
  const files = new Map(project.files);
  const roles = new Map(before.map(({ path, role }) => [path, role]));
  const seen = new Set<string>();
  for (const file of after) {
    const { path, role, language } = file;
    if (!isSafePath(path)) throw new Refusal(`"${path}" isn't a plain path inside the resource's folder.`);
    const [old, next] = [files.get(view.root + path), projectFileOf(file)];
    const isUnchanged = old !== undefined && old.text === next.text && sameBytes(old.bytes, next.bytes);
    const isOwn =
      roles.get(path) === 'source' || (roles.has(path) && (role === 'asset' || language === 'hcl'));
    if (seen.has(path) || (old && !isOwn && !isUnchanged))
      throw new Refusal(`"${path}" is another file's name too. Choose another.`);
    seen.add(path);
    if (!isUnchanged || old.mode !== next.mode) files.set(view.root + path, next);
  }
  const gone = before.filter(({ path }) => !seen.has(path));
  const unread = unshared(
    project,
    view,
    gone.map(({ path }) => view.root + path),
  );
  for (const { path, role, language } of gone) {
    const isCode = language === 'hcl' && role === 'source';
    const isShared = !unread.includes(view.root + path);
    const isElsewhere = (file: RenderedFile): boolean =>
      file.language === 'hcl' && !roles.has(file.path) && folderOf(file.path) !== folderOf(path);
    if (isCode && isShared && after.some(isElsewhere))
      throw new Refusal(`Other resources have their code in ${path} too, so it must stay in its folder.`);
    // A module's file that was renamed or emptied goes for all its readers, or its blocks would be declared twice.
    if (isCode || !isShared) files.delete(view.root + path);
  }
  return files;
}

/** Those of the project's paths that no other resource reads. */
export function unshared(project: Project, { id }: View, paths: readonly string[]): string[] {
  const others = project.resources.filter((other) => other.id !== id);
  const reads = (other: View, path: string): boolean =>
    path.startsWith(other.root) &&
    pathsOf(openResource(project, other).parsed).includes(path.slice(other.root.length));
  return paths.filter((path) => !others.some((other) => reads(other, path)));
}
