import type { Diagnostic } from '../../formats/diagnostic.ts';
import { isSame } from '../../formats/path.ts';
import type { Edit } from '../../project/editor.ts';
import { rootField } from '../../project/kinds/definitions.ts';
import { withText } from '../../project/project.ts';
import { applyOperations, type Operated, type Operation } from '../../schemas/operations.ts';
import type { Resource } from '../../schemas/resource.ts';
import { offerUpgrade } from '../changes/upgrade-dialog.tsx';
import { notify } from './notices.ts';
import { changeInWorker, dropSteps, inLine } from './queue.ts';
import { resourceOf, showInForm, useRenderings } from './renderings.ts';
import { change, findView, projectOf, select, travel } from './workspace.ts';

const maxLossesNamed = 5;

/** The last edit in line, while it hasn't begun. A later keystroke in the same field takes its place. */
let waiting: { id: number; key: string; edit: Edit } | undefined;

export function editResource(id: number, edit: Edit): Promise<void> {
  waiting = undefined;
  return inLine(() => apply(id, edit));
}

/** The form shows the result at once, and the text follows. */
export function editForm(id: number, operations: Operation[], typing?: string): Operated | undefined {
  const resource = resourceOf(id);
  if (!resource || resource.syntaxErrors) return undefined;
  const operated = applyOperations(rootField(resource), resource.values, operations);
  if (operated.values !== resource.values)
    editAhead(id, { ...resource, values: operated.values }, { type: 'form', operations, typing }, typing);
  return operated;
}

export function retarget(id: number, target: string): void {
  const resource = resourceOf(id);
  if (resource) editAhead(id, { ...resource, target }, { type: 'retarget', target });
}

export function rename(id: number, name: string): void {
  const resource = resourceOf(id);
  if (resource) editAhead(id, { ...resource, name }, { type: 'rename', name }, 'name');
}

/** Takes on a pane's text. `latestText` is read when its turn comes, so that fast typing is parsed once. */
export function typeInFile(id: number, file: string, latestText: () => string): Promise<void> {
  waiting = undefined;
  return inLine(
    async () => {
      const [text, root] = [latestText(), findView(id)?.root];
      if (root === undefined) return;
      // Whatever goes wrong in reading it, the text itself is kept.
      await apply(id, { type: 'text', file, text }, file).catch(() =>
        change((project) => withText(project, root + file, text), `${id} ${file}`),
      );
    },
    { isUrgent: true },
  );
}

export function fixProblem(id: number, problem: Diagnostic): void {
  if (problem.fix?.upgrade) offerUpgrade(id);
  else if (problem.fix) settleProblem(id, problem, { type: 'fix', fix: problem.fix });
}

export function dismissProblem(id: number, problem: Diagnostic): void {
  settleProblem(id, problem, { type: 'dismiss', problem });
}

/** Adds resources under names that are free, and selects the first. */
export function addResources(resources: Resource[]): Promise<void> {
  return selectingNew(() => changeInWorker((engine) => engine.add(resources)));
}

export function duplicateResource(id: number): Promise<void> {
  return selectingNew(() => apply(id, { type: 'duplicate' }));
}

export function addHost(id: number): Promise<void> {
  return selectingNew(() => apply(id, { type: 'add-host' }));
}

export function stepThroughHistory(direction: 'undo' | 'redo'): void {
  waiting = undefined;
  void inLine(() => travel(direction));
}

/** Takes back what a form shows ahead of its text. */
export function dropFormEdits(id: number): void {
  if (waiting?.id === id) waiting = undefined;
  dropSteps(id);
  const actual = useRenderings.getState().results.get(id)?.resource;
  if (actual) showInForm(id, actual);
}

function editAhead(id: number, shown: Resource, edit: Edit, typingKey?: string): void {
  showInForm(id, shown);
  if (waiting && waiting.id === id && waiting.key === typingKey) {
    waiting.edit = edit;
    return;
  }
  const own = { id, key: typingKey ?? '', edit };
  waiting = own;
  void inLine(
    async () => {
      if (waiting === own) waiting = undefined;
      await apply(id, own.edit, typingKey).catch((error: unknown) => {
        const actual = useRenderings.getState().results.get(id)?.resource;
        if (actual) showInForm(id, actual);
        throw error;
      });
    },
    { formId: id, isUrgent: true },
  );
}

/** An earlier edit, or the first half of a double click, may have settled the problem already. */
function settleProblem(id: number, problem: Diagnostic, edit: Edit): void {
  waiting = undefined;
  void inLine(async () => {
    const problems = useRenderings.getState().results.get(id)?.diagnostics ?? [];
    if (problems.some((current) => isSame(current, problem))) await apply(id, edit);
  });
}

function selectingNew(add: () => Promise<unknown>): Promise<void> {
  waiting = undefined;
  return inLine(async () => {
    const first = projectOf().lastId + 1;
    await add();
    if (findView(first)) select(first);
  });
}

async function apply(id: number, edit: Edit, typingKey?: string): Promise<void> {
  const before = projectOf();
  const update = await changeInWorker((engine) => engine.edit(id, edit), typingKey && `${id} ${typingKey}`);
  const { lost = [] } = update ?? {};
  if (lost.length === 0) return;
  const after = projectOf();
  const more = lost.length > maxLossesNamed ? `, and ${lost.length - maxLossesNamed} more` : '';
  const undo = (): void =>
    projectOf() === after
      ? change(() => before)
      : notify('The project has changed since. Step back with Undo, in the top bar.');
  notify(`The new text has no place for: ${lost.slice(0, maxLossesNamed).join('; ')}${more}.`, 'warning', {
    label: 'Undo',
    run: undo,
  });
}
