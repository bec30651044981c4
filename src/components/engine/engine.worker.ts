import { expose } from 'comlink';
import { toBytes } from '../../formats/bytes.ts';
import type { Diagnostic } from '../../formats/diagnostic.ts';
import type { Path } from '../../formats/path.ts';
import { type Span, spanAt, spansOf } from '../../formats/spans.ts';
import { resume, type Steps } from '../../formats/steps.ts';
import { isFetched } from '../../formats/terraform/fetched-paths.ts';
import { nameForText } from '../../importers/identify.ts';
import type { RawFile } from '../../importers/import-limits.ts';
import type { UpgradeNote } from '../../importers/importer.ts';
import { type Completion, complete } from '../../project/complete.ts';
import { checkAcross, type Rendered } from '../../project/cross-checks.ts';
import { type Delta, deltaBetween, withDelta } from '../../project/delta.ts';
import { type Edit, Editor, isKeystroke } from '../../project/editor.ts';
import { notesPath } from '../../project/folder/notes-file.ts';
import { withFolderFiles } from '../../project/folder/open.ts';
import { type Change, withChanges } from '../../project/folder/storage.ts';
import { type Imported, type ImportResult, importFiles } from '../../project/import.ts';
import { type OpenResource, openResource } from '../../project/open.ts';
import { inOwnFolders } from '../../project/own-folders.ts';
import { emptyProject, type Project, type ProjectFile, type View, viewOf } from '../../project/project.ts';
import { parseProject, readSaved } from '../../project/project-file.ts';
import { lastReadableFiles } from '../../project/read.ts';
import { renderInSteps, renderResource } from '../../project/render.ts';
import { addResources, extractResource, newProject } from '../../project/resources.ts';
import { secretsFrom, withSecrets } from '../../project/secret-values.ts';
import { secretsIn } from '../../project/secrets.ts';
import { readShareFragment, shareFragment } from '../../project/share.ts';
import { upgradeInProject, upgradeResource } from '../../project/upgrade.ts';
import type { RenderedFile, Rendering } from '../../renderers/renderer.ts';
import type { KindId, Resource } from '../../schemas/resource.ts';
import { transferDifferences } from './transfer.ts';

/** What an edit, or a round of rendering, has to tell the page. */
export interface Update {
  /** How the project changed. */
  delta?: Delta;
  rendered: Map<number, Rendered>;
  /** A resource is only partly rendered. The next round goes on with it, unless an edit has replaced it. */
  isPaused?: boolean;
  /** The problems between resources, by id. It is set once no resource is left to render. */
  across?: Map<number, Diagnostic[]>;
  lost?: string[];
}

export interface FolderNews {
  changes: Change[];
  notes?: ProjectFile;
  /** On opening, the views that the browser has kept. */
  restored?: View[];
}

export interface FolderUpdate extends Update {
  folder: { failures: Diagnostic[]; outputs: string[] };
}

/** The files that a keystroke changed. It is sent ahead of their rendering, so that the pane follows at once. */
export interface TypedText {
  typedIn: number;
  texts: Map<string, string>;
}

/** An import, without the resources themselves: those that share a file would each carry a copy of it. */
export interface ImportOffer extends Omit<ImportResult, 'imported'> {
  found: (Pick<Resource, 'kind' | 'name' | 'target'> & Pick<Imported, 'summary'> & { keptCount: number })[];
  project: Project;
}

export interface UpgradeOffer {
  notes: UpgradeNote[];
  result?: Pick<Resource, 'kind' | 'target'> & { before: Rendering; after: Rendering };
}

/** How long a round of rendering may keep the next keystroke waiting, in milliseconds. */
const roundLength = 8;

/** The page's project, kept in step by `sync`. */
let project = emptyProject('');
const editor = new Editor();
/** Spans stay here and are asked for one by one, since copying them all would cost more than rendering. */
const held = new Map<number, Rendered>();

/** The page has shown an edit of these ahead of its rendering. It needs one, even if the edit has been taken back. */
const owed = new Set<number>();
let paused: { resource: Resource; steps: Steps<Rendering> } | undefined;

function spansIn(id: number, path: string): Span[] {
  return held.get(id)?.rendering.files.find((file) => file.path === path)?.spans ?? [];
}

function withoutSpans(rendering: Rendering): Rendering {
  return { ...rendering, files: rendering.files.map((file) => ({ ...file, spans: [] })) };
}

function preview(from: Project, id: number): Rendering {
  return withoutSpans(renderResource(openResource(from, viewOf(from, id))));
}

/** Renders a resource if it has changed since it was last rendered. At the time `end`, it pauses. */
function renderInto(update: Update, view: View | undefined, end: number): void {
  const resource = view && openResource(project, view);
  if (!view || !resource || (held.get(view.id)?.resource === resource && !owed.has(view.id))) return;
  owed.add(view.id);
  const steps = paused?.resource === resource ? paused.steps : renderInSteps(resource);
  const rendering = resume(steps, () => performance.now() > end);
  paused = rendering ? undefined : { resource, steps };
  update.isPaused = !rendering;
  if (!rendering) return;
  owed.delete(view.id);
  held.set(view.id, { resource, rendering });
  update.rendered.set(view.id, { resource: forPage(resource), rendering: withoutSpans(rendering) });
}

/** The page has no use for what was evaluated, or for a second copy of the files. Both can be large. */
function forPage(resource: OpenResource): Resource {
  // Fetched modules are in no rendering, and their forms are built from them.
  const fetched = Object.entries(resource.parsed?.files ?? {}).filter(([path]) => isFetched(path));
  const parsed = { ...resource.parsed, files: Object.fromEntries(fetched), binaries: undefined };
  return { ...resource, parsed, evaluated: undefined };
}

function announce(id: number, sources: RenderedFile[]): void {
  const { root } = viewOf(project, id);
  const changed = sources.filter(
    ({ path, text, bytes }) => !bytes && project.files.get(root + path)?.text !== text,
  );
  const news: TypedText = { typedIn: id, texts: new Map(changed.map(({ path, text }) => [path, text])) };
  if (changed.length > 0) postMessage(news);
}

function moveTo(next: Project, id: number, end = Number.POSITIVE_INFINITY): Update {
  const update = { delta: deltaBetween(project, next), rendered: new Map() };
  project = next;
  const view = next.resources.find((candidate) => candidate.id === id);
  renderInto(update, view, end);
  return update;
}

const engine = {
  sync(delta: Delta, isAnotherProject: boolean): void {
    if (isAnotherProject) held.clear();
    project = withDelta(isAnotherProject ? emptyProject('') : project, delta);
  },
  edit(id: number, edit: Edit): Update {
    const { project: next, lost } = editor.apply(project, id, edit, (sources) => announce(id, sources));
    return { ...moveTo(next, id, isKeystroke(edit) ? performance.now() + roundLength : undefined), lost };
  },
  add: (resources: Resource[]): Update => moveTo(addResources(project, resources), project.lastId + 1),
  takeFolderFiles({ changes, notes, restored }: FolderNews, selectedId = 0): FolderUpdate {
    const files = withChanges(project.files, [...changes, { path: notesPath, after: notes }]);
    const resources = restored?.map((view, at) => ({ ...view, id: at + 1 }));
    const before = resources ? { ...project, resources, lastId: resources.length } : project;
    const { project: next, failures, outputs } = withFolderFiles(before, files);
    const folder = { failures, outputs: outputs.flatMap(({ inputs }) => inputs.slice(0, 1)) };
    return { ...moveTo(next, selectedId), folder };
  },
  extract: (id: number): Project => extractResource(project, id),
  /** Renders what has changed, the selected resource first, for as long as a round lasts. */
  render(selectedId: number | undefined): Update {
    const update: Update = { rendered: new Map() };
    const end = performance.now() + roundLength;
    for (const view of [project.resources.find(({ id }) => id === selectedId), ...project.resources]) {
      if (update.rendered.size > 0 && performance.now() > end) return update;
      renderInto(update, view, end);
      if (update.isPaused) return update;
    }
    const ids = new Set(project.resources.map(({ id }) => id));
    for (const id of held.keys()) if (!ids.has(id)) held.delete(id);
    const findings = checkAcross([...held.values()]);
    return { ...update, across: new Map([...held.keys()].map((id, at) => [id, findings[at] ?? []])) };
  },
  offerUpgrade(id: number): UpgradeOffer | undefined {
    const upgrade = upgradeInProject(project, id);
    if (!upgrade?.project || !upgrade.resource) return upgrade && { notes: upgrade.notes };
    const { kind, target } = upgrade.resource;
    const result = { kind, target, before: preview(project, id), after: preview(upgrade.project, id) };
    return { notes: upgrade.notes, result };
  },
  share: (id: number): { fragment: string; secrets: string[] } => ({
    fragment: shareFragment(extractResource(project, id)),
    secrets: secretsIn(openResource(project, viewOf(project, id))),
  }),

  /** A field that has no lines of its own, such as an unset one, has those of the row that it is in. */
  spansOf(id: number, file: string, field: Path): Span[] {
    const own = spansOf(spansIn(id, file), field);
    const row = field.slice(0, field.findLastIndex((step) => typeof step === 'number') + 1);
    return own.length > 0 || row.length === 0 ? own : spansOf(spansIn(id, file), row);
  },
  fieldAt: (id: number, file: string, offset: number): Path | undefined =>
    spanAt(spansIn(id, file), offset)?.path,
  /** The source files that a field wrote to. */
  filesOf: (id: number, field: Path): string[] =>
    (held.get(id)?.rendering.files ?? [])
      .filter((file) => file.role === 'source' && spansOf(file.spans, field).length > 0)
      .map(({ path }) => path),
  complete(id: number, file: string, before: string): Completion[] {
    const view = project.resources.find((candidate) => candidate.id === id);
    if (!view) return [];
    // Half a key rarely parses, so the suggestions come from the text as it last did.
    return complete(
      openResource({ ...project, files: lastReadableFiles(project.files) }, { ...view }),
      file,
      before,
    );
  },

  /** What a run sends to the hosts. No pane shows it, and it is not held. */
  renderWithSecrets(id: number, typed: ReadonlyMap<string, string>): Rendering | undefined {
    const resource = held.get(id)?.resource;
    return resource && withoutSpans(renderResource(withSecrets(resource, secretsFrom(typed))));
  },
  /** Renders a resource of a project that isn't the open one, such as its baseline. */
  preview,
  importFiles(input: RawFile[] | string, takenNames: string[], prefersCloudInit = false): ImportOffer {
    const files = typeof input === 'string' ? [{ path: nameForText(input), bytes: toBytes(input) }] : input;
    const { imported, ...faults } = importFiles(files, takenNames, prefersCloudInit);
    const found = imported.map(({ resource: { kind, name, target, parsed }, summary }) => ({
      kind,
      name,
      target,
      summary,
      keptCount: parsed?.kept?.length ?? 0,
    }));
    return { ...faults, found, project: inOwnFolders(found[0]?.name ?? 'Untitled', imported) };
  },
  canUpgrade: (kind: KindId, target: string): boolean =>
    upgradeResource({ kind, name: kind, target, values: {} }) !== undefined,
  newProject,
  parseProject,
  readSaved,
  readShareFragment,
};

export type Engine = typeof engine;

transferDifferences();
expose(engine);
