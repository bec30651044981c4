import type { Diagnostic } from '../../formats/diagnostic.ts';
import { isSame } from '../../formats/path.ts';
import { openResource } from '../open.ts';
import { emptyProject, freeName, homePathOf, type Project, type View } from '../project.ts';
import { readView } from '../read.ts';
import { mainFileOf } from '../store.ts';
import {
  type Discovered,
  type Discovery,
  discover,
  distinctNames,
  homeOf,
  viewOfDiscovered,
} from './discover.ts';
import {
  notesPath,
  readNotes,
  type SharedNotes,
  saysAnything,
  sharedNotesOf,
  withSharedNotes,
} from './notes-file.ts';
import { type Files, sameContents, sameFile } from './storage.ts';

export interface OpenFolder extends Pick<Discovery, 'outputs' | 'skipped'> {
  project: Project;
  /** Configs that are too broken to be a resource, and a notes file that can't be read. */
  failures: Diagnostic[];
}

/** The project of a scanned folder: every config in it, where it is, with `notes` or else its notes file applied. */
export function projectOfFolder(name: string, files: Files, notes?: SharedNotes[]): OpenFolder {
  return withFolderFiles({ ...emptyProject(name), keepsLayout: true }, files, notes);
}

/** Moves a project on to its folder's present files. A config that is still there keeps its id and notes. */
export function withFolderFiles(project: Project, folderFiles: Files, notes?: SharedNotes[]): OpenFolder {
  const before = withHomes(project);
  const sources = new Map([...folderFiles].filter(([path]) => path !== notesPath));
  const { entries, problem } = notes ? { entries: notes } : readNotes(folderFiles.get(notesPath));
  const { configs, outputs, failures, skipped } = discover(sources, cloudInitPaths(before, entries));
  const broken = new Set(failures.flatMap(({ severity, file }) => (severity === 'error' ? [file] : [])));
  const files = inheriting(sources, before.files, broken);
  const successors = successorsOf(before, files, configs);
  const claimed = new Set(configs.flatMap(({ inputs }) => inputs));
  const faultsOf = (view: View): string[] =>
    (readView(files, view).failures ?? [])
      .map(({ file }) => view.root + file)
      .filter((path) => broken.has(path));

  const views = before.resources.flatMap((view): View[] => {
    const [successor, path] = [successors.get(view), homePathOf(view)];
    const read = sourcesOf(before.files, view);
    const isUntouched = read.every((source) => before.files.get(source) === files.get(source));
    const isHalfTyped = isUntouched && !readView(files, view).found && !readView(before.files, view).found;
    if (files.has(path) && (isHalfTyped || faultsOf(view).length > 0)) return [view];
    if (!successor) {
      // The importers don't know a config that is still empty.
      return files.has(path) && !claimed.has(path) && readView(files, view).found ? [view] : [];
    }
    const isAsFound =
      isUntouched && view.root === successor.root && successor.inputs.every((input) => read.includes(input));
    if (!isAsFound) return [carriedOver(view, viewOfDiscovered(files, successor, view))];
    return [isSame(view.home, homeOf(successor)) ? view : { ...view, home: homeOf(successor) }];
  });

  const shown = new Set<string | undefined>(views.flatMap(faultsOf));
  const names = views.map(({ name }) => name);
  let { lastId } = before;
  const [known, wanted] = [new Set(successors.values()), distinctNames(configs)];
  for (const config of configs.filter((one) => !known.has(one))) {
    const name = freeName(wanted.get(config) ?? '', names);
    const view = viewOfDiscovered(files, config, { id: ++lastId, name });
    views.push(view);
    names.push(view.name);
  }

  const resources = entries ? views.map((view) => withNotesFrom(entries, view, project)) : views;
  const isAsBefore =
    resources.length === before.resources.length &&
    resources.every((view, at) => view === before.resources[at]);
  return {
    project: { ...before, files, lastId, resources: isAsBefore ? before.resources : resources },
    failures: [
      ...failures.filter(({ file }) => !shown.has(file)),
      ...(problem ? [notesFailure(problem)] : []),
    ],
    outputs,
    skipped,
  };
}

/** A config doesn't turn into CoreOS's when it loses the key that told, unless the notes say so. */
function cloudInitPaths({ resources }: Project, entries: readonly SharedNotes[] = []): Set<string> {
  const paths = new Set(resources.filter(({ kind }) => kind === 'cloud-init').map(homePathOf));
  for (const { file, dialect } of entries) {
    if (dialect === 'cloud-init') paths.add(file);
    else if (dialect) paths.delete(file);
  }
  return paths;
}

/** A resource that has just been added doesn't know its main file yet. */
function withHomes(project: Project): Project {
  if (project.resources.every(({ home }) => home)) return project;
  const homeFor = (view: View): View['home'] => ({
    file: mainFileOf(project.files, view.root, openResource(project, view)),
    label: view.name,
  });
  return {
    ...project,
    resources: project.resources.map((view) => (view.home ? view : { ...view, home: homeFor(view) })),
  };
}

/** A file that hasn't changed stays the same object, and one that has just broken remembers its last good text. */
function inheriting(files: Files, earlier: Files, broken: ReadonlySet<string | undefined>): Files {
  return new Map(
    [...files].map(([path, file]) => {
      const old = earlier.get(path);
      if (old && sameFile(old, file)) return [path, old];
      const { lastReadable = old?.lastReadable ?? old?.text, ...contents } = file;
      return [
        path,
        broken.has(path) && lastReadable !== undefined ? { ...contents, lastReadable } : contents,
      ];
    }),
  );
}

/** Pairs each view with the config that it has become: the same, or else relabelled, or else moved. */
function successorsOf(before: Project, files: Files, configs: readonly Discovered[]): Map<View, Discovered> {
  const hasLabel = (view: View, { resource }: Discovered): boolean => view.home?.label === resource.name;
  const hasMoved = (view: View, { path }: Discovered): boolean =>
    !files.has(homePathOf(view)) && !before.files.has(path);
  const tests: ((view: View, config: Discovered) => boolean)[] = [
    (view, config) => homePathOf(view) === config.path && hasLabel(view, config),
    (view, config) => homePathOf(view) === config.path,
    (view, config) =>
      hasMoved(view, config) && sameContents(before.files.get(homePathOf(view)), files.get(config.path)),
  ];
  const pairs = new Map<View, Discovered>();
  const left = new Set(configs);
  for (const isPair of tests) {
    for (const view of before.resources.filter((one) => !pairs.has(one))) {
      const config = [...left].find((one) => one.resource.kind === view.kind && isPair(view, one));
      if (config && left.delete(config)) pairs.set(view, config);
    }
  }
  return pairs;
}

function sourcesOf(files: Files, view: View): string[] {
  const { found, failures } = readView(files, view);
  const paths = found ? found.sources : [view.home?.file, ...failures.map(({ file }) => file)];
  return paths.map((path) => view.root + path);
}

/** The user's choice of target stands for as long as the text implies what it did. */
function carriedOver(
  { notes, unwritten, dismissed, dialect, target, impliedTarget }: View,
  fresh: View,
): View {
  const choice = impliedTarget === fresh.target && { target, impliedTarget };
  return { ...fresh, notes: notes ?? fresh.notes, unwritten, dismissed, dialect, ...choice };
}

/** The file knows nothing yet of a config that was just added or moved, so that one keeps the notes it has. */
function withNotesFrom(entries: readonly SharedNotes[], view: View, before: Project): View {
  const old = before.resources.find(({ id }) => id === view.id);
  const hasMoved = old && (homePathOf(old) !== homePathOf(view) || old.home?.label !== view.home?.label);
  return hasMoved && saysAnything(sharedNotesOf(view)) ? view : withSharedNotes(view, entries);
}

function notesFailure(problem: string): Diagnostic {
  const message = `Samples and dismissals can't be read or kept until this file is fixed: ${problem}`;
  return { severity: 'error', code: 'notes-file', message, file: notesPath };
}
