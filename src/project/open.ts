import type { Diagnostic } from '../formats/diagnostic.ts';
import { folderOf } from '../formats/file-path.ts';
import { getIn, isSame, type Path, setIn, type Values } from '../formats/path.ts';

import type { Evaluation, InputFile } from '../importers/importer.ts';
import type { GroupField } from '../schemas/field.ts';
import type { ParsedFiles, Resource } from '../schemas/resource.ts';
import { withoutBlankRows } from './blank-rows.ts';
import { filesIn, ownFilesOf } from './folders.ts';
import { rootField } from './kinds/definitions.ts';
import { kinds } from './kinds/registry.ts';
import { pathOf } from './notes/address.ts';
import { withNotes } from './notes/notes.ts';
import type { Project, View } from './project.ts';
import { type Reading, readLastReadable, readView } from './read.ts';
import { isCurrent, type Snapshot, snapshotOf } from './snapshot.ts';
import { asWritten, documentsOf, fitted } from './sources.ts';
import { isUndecided } from './undecided.ts';

/** A resource that was read from a project's files. */
export type OpenResource = Resource & { parsed: ParsedFiles };

const opened = new WeakMap<
  View,
  { reading: Reading; own: string[]; snapshot: Snapshot; resource: OpenResource }
>();

const expected = new WeakMap<View, Values>();

/** Where a view reads back as these values, its resource has this very object, and so all that is cached for it. */
export function expectValues(view: View, values: Values): void {
  expected.set(view, values);
}

/** A view's resource: what its files say, with its notes. It is the same object until one of those changes. */
export function openResource(project: Project, view: View): OpenResource {
  const reading = readView(project.files, view);
  const own = ownFilesOf(project, view);
  const known = opened.get(view);
  if (known?.reading === reading && isSame(known.own, own) && isCurrent(known.snapshot, project.files))
    return known.resource;

  const resource = assemble(project, view, reading, own);
  const evaluation = view.usesOnlySamples
    ? undefined
    : evaluate(resource, filesIn(project.files, ''), view.root);
  if (isUndecided(project, view)) resource.mayBeCloudInit = true;
  if (evaluation) resource.evaluated = evaluation.evaluated;
  const paths = [...pathsOf(resource.parsed).map((path) => view.root + path), ...(evaluation?.context ?? [])];
  opened.set(view, { reading, own, snapshot: snapshotOf(project.files, paths), resource });
  return resource;
}

export function openAll(project: Project): OpenResource[] {
  return project.resources.map((view) => openResource(project, view));
}

/** What the Terraform code among some files gives a resource, for the kinds that are previewed. */
export function evaluate(
  resource: Resource,
  files: readonly InputFile[],
  root: string,
): Evaluation | undefined {
  if (resource.syntaxErrors) return undefined;
  return kinds[resource.kind].importer.evaluate?.(fitted(asWritten(resource)).resource, files, root);
}

export function pathsOf({ files, binaries }: ParsedFiles): string[] {
  return Object.keys({ ...files, ...binaries });
}

function assemble({ files }: Project, view: View, reading: Reading, own: string[]): OpenResource {
  const { kind, name, isImported } = view;
  const found = reading.found ?? readLastReadable(files, view);
  // An edit of a version pin changes the target. Otherwise the user's choice stands.
  const target = !found || found.target === (view.impliedTarget ?? view.target) ? view.target : found.target;
  const root = rootField({ kind, target });
  const read = withNotes(root, found?.values ?? view.start, view.notes);
  const written = isSame(expected.get(view), read) ? (expected.get(view) ?? read) : read;
  const identity = { kind, name, target, isImported, place: found ? found.place : view.place };

  const sources = found?.sources ?? likelySources(files, view, { ...identity, values: written });
  const named = reading.failures?.flatMap(({ file }) => file ?? []) ?? [];
  const contents = parsedFilesAt(files, view.root, [...sources, ...named, ...own]);
  const dismissed = view.dismissed?.flatMap(({ code, at }) => {
    const path = pathOf(root, written, at);
    return path ? [{ code, path }] : [];
  });
  const isInText = (row: Path): boolean => getIn(found?.values, row) !== undefined;
  const inText = view.notes ? withoutBlankRows({ ...identity, values: written }, isInText) : written;
  return {
    ...identity,
    ...(inText !== written && { unwritten: [] }),
    ...withUnwritten(root, written, view),
    parsed: { ...contents, target, values: inText, kept: found?.kept },
    ...(reading.failures && { syntaxErrors: reading.failures }),
    ...(dismissed && { dismissed }),
  };
}

function withUnwritten(
  root: GroupField,
  written: Values,
  view: View,
): Pick<Resource, 'values' | 'unwritten'> {
  let values = written;
  const unwritten: Diagnostic[] = [];
  for (const { at, value, over, code, message } of view.unwritten ?? []) {
    const path = pathOf(root, written, at);
    if (!path || !isSame(getIn(written, path), over)) continue;
    values = setIn(values, path, value);
    unwritten.push({ severity: 'error', code, message, path });
  }
  return unwritten.length > 0 ? { values, unwritten } : { values };
}

/** With nothing read, the files are those that its start names, and the rest of their Terraform module. */
function likelySources(files: Project['files'], { root }: View, resource: Resource): string[] {
  const documents = documentsOf(resource);
  const modules = documents.flatMap(({ format, path }) => (format === 'hcl' ? [folderOf(path)] : []));
  const code = filesIn(files, root).filter(
    ({ path }) => path.endsWith('.tf') && modules.includes(folderOf(path)),
  );
  return [...documents, ...code].map(({ path }) => path);
}

function parsedFilesAt(
  files: Project['files'],
  root: string,
  paths: string[],
): Pick<ParsedFiles, 'files' | 'binaries' | 'modes'> {
  const present = paths.flatMap((path) => {
    const file = files.get(root + path);
    return file ? [{ path, ...file }] : [];
  });
  return {
    files: Object.fromEntries(
      present.flatMap(({ path, text }) => (text === undefined ? [] : [[path, text]])),
    ),
    binaries: Object.fromEntries(present.flatMap(({ path, bytes }) => (bytes ? [[path, bytes]] : []))),
    modes: Object.fromEntries(
      present.flatMap(({ path, mode }) => (mode === undefined ? [] : [[path, mode]])),
    ),
  };
}
