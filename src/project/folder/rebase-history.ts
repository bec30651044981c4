import { isSame } from '../../formats/path.ts';
import type { History } from '../history.ts';
import type { Project, View } from '../project.ts';
import { sharedNotesOf } from './notes-file.ts';
import { type Change, changesBetween, sameFile, withChanges } from './storage.ts';
import { mergeFile } from './working-copy.ts';

/**
 * Takes on a change that was made elsewhere, as if it had always been there, so that undo steps only through
 * the user's own edits. The history ends at the first step that can't be had without reverting that change.
 */
export function rebaseHistory(history: History<Project>, next: Project): History<Project> {
  const { past, present, future } = history;
  const changes = changesBetween(present.files, next.files, sameFile);
  const rebaseAll = (states: readonly Project[]): Project[] => {
    const rebased: Project[] = [];
    for (const state of states) {
      const [files, resources] = [rebaseFiles(state, changes), rebaseViews(state, present, next)];
      if (!files || !resources) break;
      rebased.push({ ...state, files, resources, lastId: Math.max(state.lastId, next.lastId) });
    }
    return rebased;
  };
  return {
    past: rebaseAll(past.toReversed()).reverse(),
    present: next,
    // A resource that redo would bring back may have the id of one that has just appeared.
    future: next.lastId === present.lastId ? rebaseAll(future) : [],
  };
}

/** Once a conflict is resolved, the file's earlier texts lack the disk's side, so going back would revert it. */
export function sinceLastEditOf({ past, present }: History<Project>, path: string): History<Project> {
  const last = past.findLastIndex(({ files }) => !sameFile(files.get(path), present.files.get(path)));
  return { past: past.slice(last + 1), present, future: [] };
}

function rebaseFiles({ files }: Project, changes: readonly Change[]): Project['files'] | undefined {
  const merged: Change[] = [];
  for (const { path, before, after } of changes) {
    const merge = mergeFile(before, files.get(path), after);
    if (!merge) return undefined;
    merged.push({ path, after: merge.file && { ...merge.file, mode: after?.mode } });
  }
  return withChanges(files, merged);
}

function rebaseViews(state: Project, before: Project, after: Project): View[] | undefined {
  const [was, is] = [before, after].map(({ resources }) => new Map(resources.map((view) => [view.id, view])));
  const views: View[] = [];
  for (const view of state.resources) {
    const [old, now] = [was?.get(view.id), is?.get(view.id)];
    if (view === old) views.push(...(now ? [now] : []));
    else if (!old || (now && isSame(sharedNotesOf(old), sharedNotesOf(now)))) views.push(view);
    else return undefined;
  }
  return [...views, ...after.resources.filter(({ id }) => !was?.has(id))];
}
