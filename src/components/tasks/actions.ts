import { create } from 'zustand';
import { type Path, samePath, startsWith } from '../../formats/path.ts';
import type { MenuItem } from '../../forms/ui/menu.tsx';
import type { Operation } from '../../schemas/operations.ts';
import { Config, Unwritable } from '../../tasks/core/config.ts';
import { addition, type Place, removal, type Summary, summariesOf } from '../../tasks/core/edit.ts';
import { type Source, systemOf, templateTextOf } from '../../tasks/core/system.ts';
import type { Task } from '../../tasks/core/task.ts';
import { tasksFor } from '../../tasks/tasks.ts';
import { editForm } from '../state/edits.ts';
import { useNavigation } from '../state/navigation.ts';
import { notify } from '../state/notices.ts';
import { resourceOf } from '../state/renderings.ts';
import { selectedOf, useWorkspace } from '../state/workspace.ts';

/** One thing is open at a time, which keeps the overview short. */
interface Opened {
  /** A task's id, `nodes` or `runsOn`. */
  section?: string;
  /** Unset where the section is only gone to. */
  index?: number;
  /** It takes the keyboard, once. */
  wantsFocus?: boolean;
  /** It is scrolled to, once, and the keyboard stays where it is. */
  wantsSight?: boolean;
}

export const useOpened = create<Opened>(() => ({}));

/** The snippet whose tasks are shown; none for the main config. */
export const useShown = create<Pick<Source, 'snippet'>>(() => ({}));

useWorkspace.subscribe((now, before) => {
  if (selectedOf(now)?.id !== selectedOf(before)?.id || now.projectId !== before.projectId) show(undefined);
});

export function show(snippet: number | undefined): void {
  useShown.setState({ snippet });
  open({});
}

/** The main config stands in for a snippet that has gone, or has no tasks any more. */
export function shownIn({ values, target, parsed }: Source, snippet: number | undefined): Source {
  const main = { values, target, parsed };
  return systemOf({ ...main, snippet }) ? { ...main, snippet } : main;
}

export function sourceOf(id: number): Source | undefined {
  const resource = resourceOf(id);
  return resource && shownIn(resource, useShown.getState().snippet);
}

export function open(opened: Opened): void {
  useOpened.setState(opened, true);
}

export function editTasks(id: number, edit: (source: Source) => Operation[]): void {
  const source = sourceOf(id);
  try {
    if (source) editForm(id, edit(source));
  } catch (error) {
    if (!(error instanceof Unwritable)) throw error;
    notify(error.message, 'warning');
  }
}

export function entriesOf(id: number, task: Task): Summary[] {
  const source = sourceOf(id);
  return source ? summariesOf(new Config(source), task) : [];
}

export function addEntry(id: number, task: Task, label: string): void {
  const known = entriesOf(id, task);
  editTasks(id, (source) => addition(source, task, label));
  const index = entriesOf(id, task).findIndex(
    ({ parts }) => !known.some((old) => sharesFirst(old.parts, parts)),
  );
  if (index >= 0) open({ section: task.id, index, wantsFocus: true });
}

export function removeEntry(id: number, place: Place): void {
  editTasks(id, (source) => removal(source, place));
  open({ section: place.task.id, wantsFocus: true });
}

/** An edit can move an entry, as when a service's command becomes `docker run`. What is open follows it. */
export function follow(id: number, { task, index }: Place, { parts }: Summary): void {
  const source = sourceOf(id);
  if (!source || !task.starters) return;
  const config = new Config(source);
  const indexIn = (other: Task): number =>
    summariesOf(config, other).findIndex((entry) => sharesFirst(entry.parts, parts));
  const own = indexIn(task);
  if (own === index) return;
  const home = own >= 0 ? task : tasksFor(config.system).find((other) => indexIn(other) >= 0);
  // With no trace of its first part, it has only gained or lost one.
  if (home) open({ section: home.id, index: indexIn(home), wantsFocus: true });
}

/** Opens the entry that stands for a field, if one does. */
export function openEntryWith(id: number, field: Path): void {
  const source = sourceOf(id);
  if (!source || templateTextOf(source) !== undefined) return;
  const config = new Config(source);
  for (const task of tasksFor(config.system)) {
    const index = summariesOf(config, task).findIndex(({ parts }) =>
      parts.some((part) => startsWith(field, part)),
    );
    if (index >= 0) return void open({ section: task.id, index, wantsSight: true });
  }
}

function sharesFirst([a]: Summary['parts'], [b]: Summary['parts']): boolean {
  return a !== undefined && b !== undefined && samePath(a, b);
}

export function destinations(id: number): (MenuItem & { keywords?: string })[] {
  const source = sourceOf(id);
  if (!source || templateTextOf(source) !== undefined) return [];
  const config = new Config(source);
  const going = (run: () => void) => (): void => {
    useNavigation.setState({ formView: 'overview', column: 'form' });
    run();
  };
  return tasksFor(config.system).flatMap((task) => {
    const goTo = (index?: number) => going(() => open({ section: task.id, index, wantsFocus: true }));
    const own = { label: task.title, keywords: task.keywords, run: goTo(task.starters ? undefined : 0) };
    if (!task.starters) return own;
    return [
      own,
      ...summariesOf(config, task).map(({ title, facts }, index) => ({
        label: title,
        detail: task.title,
        keywords: facts,
        run: goTo(index),
      })),
      ...task.starters(config).map(({ label }) => ({
        label: `Add: ${label}`,
        detail: task.title,
        run: going(() => addEntry(id, task, label)),
      })),
    ];
  });
}
