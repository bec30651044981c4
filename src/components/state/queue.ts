import type { Remote } from 'comlink';
import { deltaBetween, withDelta } from '../../project/delta.ts';
import { emptyProject, type Project } from '../../project/project.ts';
import { ask, onRestart } from '../engine/engine.ts';
import type { Engine, Update } from '../engine/engine.worker.ts';
import { setEditing } from './autosave.ts';
import { notify } from './notices.ts';
import { showUpdate } from './renderings.ts';
import { change, projectOf, selectedOf, useWorkspace } from './workspace.ts';

type Question<Answer> = (engine: Remote<Engine>) => Promise<Answer>;

interface Manner {
  /** The resource whose form already shows this step's result. */
  formId?: number;
  /** It needs no rendering, so it goes ahead of one that is paused. Others, such as a fix, rely on the problems. */
  isUrgent?: boolean;
}

interface Step extends Manner {
  projectId?: string;
  run(): Promise<void>;
  drop(): void;
}

/** Edits are made in the worker and take a moment. They wait in line, so that each sees the one before it. */
const steps: Step[] = [];
let working: Promise<void> | undefined;
let isStale = true;
let isPaused = false;
/** The worker's copy of the project. */
let sent: { project: Project; projectId?: string } | undefined;

useWorkspace.subscribe((now, before) => {
  if (projectOf(now) === projectOf(before)) return;
  isStale = true;
  void settled();
});

onRestart(() => {
  sent = undefined;
  isStale = true;
  queueMicrotask(settled);
});

/** Resolves once every edit has been made, and every resource rendered as it then stands. */
export function settled(): Promise<void> {
  working ??= Promise.resolve().then(work);
  return working;
}

/** Runs after the edits before it, unless another project has been opened by then. A failure becomes a notice. */
export function inLine(run: () => void | Promise<void>, manner: Manner = {}): Promise<void> {
  return new Promise((resolve) => {
    const { projectId } = useWorkspace.getState();
    const report = ({ message }: Error): void => notify(message, 'error');
    steps.push({
      ...manner,
      projectId,
      run: () => (async () => run())().catch(report).then(resolve),
      drop: resolve,
    });
    setEditing(true);
    // At once, so that the worker writes a keystroke's text while React is still drawing its field.
    if (manner.isUrgent) working ??= work();
    else void settled();
  });
}

/** Asks the worker about the project as it stands. Only for a step that is `inLine`. */
export function askAboutProject<Answer>(question: Question<Answer>): Promise<Answer> {
  return ask((engine) => {
    const { projectId } = useWorkspace.getState();
    const known = sent?.projectId === projectId ? sent?.project : undefined;
    if (known !== projectOf()) void engine.sync(deltaBetween(known ?? emptyProject(''), projectOf()), !known);
    sent = { project: projectOf(), projectId };
    return question(engine);
  });
}

/** Has the worker change the project, as one undo step. Only for a step that is `inLine`. */
export function changeInWorker(question: Question<Update>, typingKey?: string): Promise<Update | undefined> {
  return updateInWorker(question, (after) => change(() => after, typingKey));
}

/** Likewise, where `commit` puts the changed project in the workspace. */
export async function updateInWorker<Answer extends Update>(
  question: Question<Answer>,
  commit: (after: Project) => void,
): Promise<Answer | undefined> {
  const { projectId } = useWorkspace.getState();
  while (useWorkspace.getState().projectId === projectId) {
    const update = await askAboutProject(question);
    const before = sent?.project ?? projectOf();
    const after = update.delta ? withDelta(before, update.delta) : before;
    sent = { project: after, projectId };
    // The project can change meanwhile, as when another tab saves it. The edit is then made again, to that.
    if (projectOf() !== before) continue;
    commit(after);
    show(update);
    return update;
  }
}

/** Drops the edits from a resource's form that haven't begun. */
export function dropSteps(formId: number): void {
  const dropped = steps.filter((step) => step.formId === formId);
  steps.splice(0, steps.length, ...steps.filter((step) => step.formId !== formId));
  for (const { drop } of dropped) drop();
}

async function work(): Promise<void> {
  while (steps.length > 0 || isStale) {
    const step = isPaused && !steps[0]?.isUrgent ? undefined : steps.shift();
    if (!step) await renderRound();
    else if (step.projectId === useWorkspace.getState().projectId) await step.run();
    else step.drop();
    if (steps.length === 0) setEditing(false);
  }
  working = undefined;
}

async function renderRound(): Promise<void> {
  const { projectId } = useWorkspace.getState();
  [isStale, isPaused] = [false, false];
  try {
    const update = await askAboutProject((engine) => engine.render(selectedOf()?.id));
    if (useWorkspace.getState().projectId === projectId) show(update);
    isStale ||= !update.across;
  } catch (error) {
    isStale = false;
    notify(`${(error as Error).message} Your files are unchanged, and the next edit tries again.`, 'error');
  }
}

function show(update: Update): void {
  isPaused = update.isPaused ?? false;
  isStale ||= isPaused;
  showUpdate(update, (id) => steps.some(({ formId }) => formId === id));
}
