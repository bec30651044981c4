import type { Diagnostic, Fix } from '../formats/diagnostic.ts';
import { isSame, type Path } from '../formats/path.ts';
import type { RawFile } from '../importers/import-limits.ts';
import type { Operation } from '../schemas/operations.ts';
import { fieldAlong } from '../schemas/rows.ts';
import type { Dialect } from '../schemas/user-data.ts';
import { addHost } from './add-host.ts';
import { editForm, type FormEdit } from './edit-form.ts';
import { applyFix, editHeader, editText, readAsForm, restoreLastReadable } from './edit-text.ts';
import { chooseDialect } from './folder/choose-dialect.ts';
import { rootField } from './kinds/definitions.ts';
import { lossesBetween } from './losses.ts';
import { addressOf } from './notes/address.ts';
import { openResource } from './open.ts';
import { type Project, viewOf, withView } from './project.ts';
import { addFiles, duplicateResource, removeResource, renameResource } from './resources.ts';
import { upgradeInProject } from './upgrade.ts';

/** One thing that the user does to a resource. It is one undo step. */
export type Edit =
  /** The keystrokes of one visit to a field have the same `typing`. */
  | { type: 'form'; operations: Operation[]; typing?: string }
  /** New files, by their paths in the resource's folder, and what makes use of them. */
  | { type: 'add-files'; files: readonly RawFile[]; operations: Operation[] }
  | { type: 'text'; file: string; text: string }
  | { type: 'retarget'; target: string }
  | { type: 'rename'; name: string }
  | { type: 'fix'; fix: Fix }
  | { type: 'dismiss'; problem: Pick<Diagnostic, 'code' | 'path'> }
  | { type: 'choose-dialect'; dialect: Dialect }
  | { type: 'read-as-form'; path: Path }
  | { type: 'undismiss' | 'evaluate' | 'restore-text' | 'upgrade' | 'duplicate' | 'add-host' | 'remove' };

export interface Edited {
  project: Project;
  /** Comments and kept parts that had no place after it. */
  lost: string[];
}

/** Edits with the same key replace each other: keystrokes in one field, or one target after another. */
function runKeyOf(edit: Edit): string | undefined {
  if (edit.type === 'retarget' || edit.type === 'rename') return edit.type;
  return edit.type === 'form' ? edit.typing : undefined;
}

/** The operations of an edit that only chooses among specs, such as a Butane variant or its version. */
function specChoicesOf(edit: Edit, project: Project, id: number): Operation[] | undefined {
  if (edit.type !== 'form' || edit.typing !== undefined) return undefined;
  const root = rootField(viewOf(project, id));
  const decidesFields = ({ path }: Operation): boolean => {
    const field = fieldAlong(root, path);
    return field?.control === 'select' && field.decidesFields === true;
  };
  return edit.operations.every(decidesFields) ? edit.operations : undefined;
}

export function isKeystroke(edit: Edit): boolean {
  return edit.type === 'text' || (edit.type === 'form' && edit.typing !== undefined);
}

/**
 * Applies edits. Each edit of a run is made to the project from before the run, so a field that is cleared and
 * retyped keeps its comment, and going back to the first target or spec gives back the first text.
 */
export class Editor {
  private run?: { key: string; start: Project; end: Project; choices?: Operation[] };

  apply(project: Project, id: number, edit: Edit, onWritten?: FormEdit['onWritten']): Edited {
    const chosen = specChoicesOf(edit, project, id);
    const runKey = chosen ? 'spec' : runKeyOf(edit);
    const key = runKey && `${id} ${runKey}`;
    const run = key && this.run?.key === key && this.run.end === project ? this.run : undefined;
    const start = run?.start ?? project;
    // A spec takes two fields to name, so these add up.
    const choices = chosen && [...(run?.choices ?? []), ...chosen];
    const end =
      edit.type === 'form' && edit.typing
        ? editForm(start, id, { ...edit, onWritten })
        : applyEdit(start, id, choices ? { type: 'form', operations: choices } : edit);
    this.run = key ? { key, start, end, choices } : undefined;
    const open = (state: Project) => openResource(state, viewOf(state, id));
    return { project: end, lost: mayLoseText(edit) ? lossesBetween(open(start), open(end)) : [] };
  }
}

export function applyEdit(project: Project, id: number, edit: Edit): Project {
  switch (edit.type) {
    case 'form':
      return editForm(project, id, edit);
    case 'add-files':
      return editForm(addFiles(project, id, edit.files), id, edit);
    case 'text':
      return editText(project, id, edit.file, edit.text);
    case 'retarget':
      return editHeader(project, id, edit);
    case 'rename':
      return renameResource(project, id, edit.name);
    case 'fix':
      return applyFix(project, id, edit.fix);
    case 'dismiss':
      return dismiss(project, id, edit.problem);
    case 'undismiss':
      return withView(project, { ...viewOf(project, id), dismissed: undefined });
    case 'evaluate':
      return withView(project, { ...viewOf(project, id), usesOnlySamples: undefined });
    case 'choose-dialect':
      return chooseDialect(project, id, edit.dialect);
    case 'read-as-form':
      return readAsForm(project, id, edit.path);
    case 'restore-text':
      return restoreLastReadable(project, id);
    case 'upgrade':
      return upgradeInProject(project, id)?.project ?? project;
    case 'add-host':
      return addHost(project, id);
    case 'duplicate':
      return duplicateResource(project, id);
    case 'remove':
      return removeResource(project, id);
  }
}

function dismiss(
  project: Project,
  id: number,
  { code, path = [] }: Pick<Diagnostic, 'code' | 'path'>,
): Project {
  const view = viewOf(project, id);
  const resource = openResource(project, view);
  const at = addressOf(rootField(resource), resource.parsed.values, path);
  const others = view.dismissed?.filter((other) => !isSame(other, { code, at })) ?? [];
  return at ? withView(project, { ...view, dismissed: [...others, { code, at }] }) : project;
}

/** A removed entry takes its comments along, as it should. A choice or a target may take others unasked. */
function mayLoseText(edit: Edit): boolean {
  if (edit.type !== 'form') return edit.type === 'retarget';
  return (
    !edit.typing && edit.operations.some((operation) => 'value' in operation && operation.value !== undefined)
  );
}
