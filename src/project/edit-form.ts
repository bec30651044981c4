import { isExpression, isInterpolated } from '../formats/expression.ts';
import { folderOf } from '../formats/file-path.ts';
import { isSame, type Path, samePath } from '../formats/path.ts';
import type { RenderedFile } from '../renderers/renderer.ts';
import { applyOperations, type Operation } from '../schemas/operations.ts';
import { withoutBlankRows } from './blank-rows.ts';
import { filesIn } from './folders.ts';
import { rootField } from './kinds/definitions.ts';
import { pathOf } from './notes/address.ts';
import type { Note } from './notes/notes.ts';
import { expectValues, type OpenResource, openResource } from './open.ts';
import { type Project, Refusal, type View, viewOf, withView } from './project.ts';
import { readView } from './read.ts';
import { withRenames } from './renames.ts';
import { renderSources } from './sources.ts';
import { viewFor, withFilesOf } from './store.ts';
import {
  type Change,
  type Unwritable,
  unwritableFields,
  valueInText,
  withValuesFromText,
} from './unwritable.ts';

/** One step in a resource's form or header. */
export interface FormEdit {
  operations?: readonly Operation[];
  target?: string;
  name?: string;
  /** Called with the new text before that is read again, so that the pane needn't wait for the reading. */
  onWritten?(sources: RenderedFile[]): void;
}

/** Turns what the user did into edits of the text, and reads that text again. */
export function editForm(
  project: Project,
  id: number,
  { operations = [], target, name, onWritten }: FormEdit,
): Project {
  const view = viewOf(project, id);
  const before = openResource(project, view);
  if (before.syntaxErrors)
    throw new Refusal(`The form waits until the text of ${view.name} can be read again.`);

  const { values, edited, former, follow } = applyOperations(rootField(before), before.values, operations);
  const followed = <Placed extends { path: Path }>(places: readonly Placed[] = []): Placed[] =>
    places.flatMap((place) => {
      const path = follow(place.path);
      return path ? [{ ...place, path }] : [];
    });
  const wanted = {
    ...before,
    name: name ?? before.name,
    target: target ?? before.target,
    values,
    dismissed: followed(before.dismissed),
    unwritten: undefined,
  };
  const change = { before, wanted, former };
  const waiting = followed(
    before.unwritten?.map(({ path = [], ...problem }) => ({ ...problem, path })),
  ).filter(({ path }) => !edited.some((other) => samePath(other, path)));
  const typed = [...edited, ...waiting.map(({ path }) => path)];
  const held = unwritableFields(change, typed);
  const attempt = (more: readonly Unwritable[]): Project => {
    const others = more.filter(({ path }) => !held.some((other) => samePath(other.path, path)));
    return write(project, view, change, typed, [...held, ...others], onWritten);
  };

  // Some faults show only in the writing, such as a file name that is taken. Those values wait in the form too.
  try {
    return waiting.length > 0
      ? orElse(
          () => attempt([]),
          () => attempt(waiting),
        )
      : attempt([]);
  } catch (error) {
    if (operations.length !== 1 || target !== undefined) throw error;
    const problem = { code: 'not-written', message: (error as Error).message };
    return attempt([...waiting, ...edited.map((path) => ({ ...problem, path }))]);
  }
}

function orElse(first: () => Project, second: () => Project): Project {
  try {
    return first();
  } catch {
    return second();
  }
}

function write(
  project: Project,
  view: View,
  change: Change,
  typed: Path[],
  held: Unwritable[],
  onWritten: FormEdit['onWritten'],
): Project {
  const { before, wanted, former } = change;
  const values = withRenames(change, withValuesFromText(change, held), typed);
  const parsed = {
    ...before.parsed,
    files: { ...codeBeside(project, view, before), ...before.parsed.files },
  };
  const inText = withoutBlankRows({ ...wanted, values }, (row) => valueInText(change, row) !== undefined);
  const sources = renderSources(
    { ...wanted, values: inText, parsed: { ...parsed, name: before.name } },
    former,
  );
  const files = withFilesOf(project, view, filesOf({ ...before, parsed }, before), sources);

  onWritten?.(sources);
  const unwritten = held.map((problem) => ({ ...problem, severity: 'error' as const }));
  const next = withoutStaleCode(
    viewFor(files, view, { ...wanted, parsed: { ...parsed, values }, unwritten }),
    view,
    change,
  );
  const [failure] = readView(files, next).failures ?? [];
  if (failure) throw new Refusal(`This would leave text that can't be read. ${failure.message}`);
  expectValues(next, values);
  return withView({ ...project, files }, next);
}

/** A patch renames references in the text. Where that changed code which the user didn't touch, the text is right. */
function withoutStaleCode(next: View, view: View, change: Change): View {
  const isStale = ({ at, value, over }: Note): boolean => {
    if (!isExpression(over) && !isInterpolated(over)) return false;
    const path = pathOf(rootField(change.wanted), change.wanted.values, at);
    const isUntouched = path && value !== undefined && isSame(value, valueInText(change, path));
    return Boolean(isUntouched) && !view.notes?.some((old) => isSame(old.value, value));
  };
  const notes = next.notes?.filter((note) => !isStale(note)) ?? [];
  return notes.length === (next.notes?.length ?? 0)
    ? next
    : { ...next, notes: notes.length > 0 ? notes : undefined };
}

const knownFiles = new WeakMap<OpenResource, RenderedFile[]>();

/** Each keystroke in a field starts from the same resource. */
function filesOf(resource: OpenResource, key: OpenResource): RenderedFile[] {
  const files = knownFiles.get(key) ?? renderSources(resource);
  knownFiles.set(key, files);
  return files;
}

/** A resource that gains Terraform code joins the module that its folder already has. */
function codeBeside({ files }: Project, { root }: View, { parsed }: OpenResource): Record<string, string> {
  if (Object.keys(parsed.files).some((path) => path.endsWith('.tf'))) return {};
  const code = filesIn(files, root).filter(({ path }) => path.endsWith('.tf') && folderOf(path) === '');
  return Object.fromEntries(code.map(({ path, text = '' }) => [path, text]));
}
