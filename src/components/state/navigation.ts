import { create } from 'zustand';
import type { Diagnostic } from '../../formats/diagnostic.ts';
import type { Path } from '../../formats/path.ts';
import type { Position } from '../../formats/spans.ts';
import { revealField } from '../../forms/form-marks.ts';
import { rootField } from '../../project/kinds/definitions.ts';
import type { RenderedFile } from '../../renderers/renderer.ts';
import { fieldAt } from '../../schemas/walk.ts';
import { ask } from '../engine/engine.ts';
import { preferences } from './preferences.ts';
import { settled } from './queue.ts';
import { type Result, resourceOf, useRenderings } from './renderings.ts';
import { select, selectedOf, useWorkspace } from './workspace.ts';

export type Column = 'resources' | 'form' | 'output';

export type FormView = 'overview' | 'fields';

/** Where the user is within the selected resource. */
interface Navigation {
  /** The one column that a narrow window shows. */
  column: Column;
  /** For a resource that has an overview. Going to a field turns to the fields, until the next resource. */
  formView: FormView;
  view: string;
  file?: string;
  /** The field whose lines are highlighted. */
  field?: Path;
  /** A place for the file's editor to scroll to. */
  jump?: Position & { takeFocus: boolean };
  /** Set while an overview is on screen, which then shows the field of a line that is clicked. */
  showInOverview?(field: Path): void;
}

export const filesView = 'Files';

const chosenFormView = (): FormView => (preferences.formView.get() === 'fields' ? 'fields' : 'overview');

export const useNavigation = create<Navigation>(() => ({
  column: 'form',
  formView: chosenFormView(),
  view: filesView,
}));

useWorkspace.subscribe((now, before) => {
  if (selectedOf(now)?.id === selectedOf(before)?.id && now.projectId === before.projectId) return;
  useNavigation.setState({
    column: 'form',
    formView: chosenFormView(),
    file: undefined,
    field: undefined,
    jump: undefined,
  });
});

/** Shows the selected resource's field at `path`, or the nearest one that its form has. */
export function goToField(path: Path, takeFocus = true, selection?: Diagnostic['inField']): void {
  const resource = resourceOf(selectedOf()?.id);
  if (!resource) return;
  const shown = fieldAt(rootField(resource), resource.values, resource.target, path).path;
  useNavigation.setState(takeFocus ? { field: shown, column: 'form' } : { field: shown });
  if (shown.length === 0) return;
  const { showInOverview } = useNavigation.getState();
  if (showInOverview && !takeFocus) return void showInOverview(shown);
  useNavigation.setState({ formView: 'fields' });
  revealField(shown, takeFocus, selection);
}

export function chooseFormView(formView: FormView): void {
  preferences.formView.set(formView);
  useNavigation.setState({ formView });
}

export function goToFile(file: string): void {
  useNavigation.setState({ file, view: filesView, column: 'output' });
}

export function goToProblem(
  id: number,
  { path, file, line, column = 1, inField }: Partial<Diagnostic>,
): void {
  select(id);
  const hasField = path !== undefined && path.length > 0;
  if (file) goToFile(file);
  if (line) useNavigation.setState({ jump: { line, column, takeFocus: !hasField } });
  if (hasField) goToField(path, true, inField);
}

/** Highlights a field's lines. Where the open source file has none of them, turns to one that does. */
export async function followField(id: number, field: Path): Promise<void> {
  useNavigation.setState({ field });
  await settled();
  const files = await ask((engine) => engine.filesOf(id, field));
  if (useNavigation.getState().field !== field) return;
  const open = openFileOf(useRenderings.getState().results.get(id), useNavigation.getState().file);
  if (files[0] && open?.role === 'source' && !files.includes(open.path))
    useNavigation.setState({ file: files[0] });
}

export function openFileOf(result: Result | undefined, path: string | undefined): RenderedFile | undefined {
  return (
    result?.files.find((file) => file.path === path) ??
    result?.staleFiles.find((file) => file.path === path) ??
    result?.files[0]
  );
}
