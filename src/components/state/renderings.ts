import { create } from 'zustand';
import type { Diagnostic } from '../../formats/diagnostic.ts';
import { isSame, reusing } from '../../formats/path.ts';
import type { Rendered } from '../../project/cross-checks.ts';
import type { RenderedFile, Rendering } from '../../renderers/renderer.ts';
import type { Resource } from '../../schemas/resource.ts';
import type { Update } from '../engine/engine.worker.ts';
import { selectedOf, useWorkspace } from './workspace.ts';

export interface Result extends Rendering {
  /** What was rendered. The form may be a keystroke ahead of it. */
  resource: Resource;
  /** The last good text of files that errors now keep from being made. */
  staleFiles: RenderedFile[];
  /** The last of `diagnostics`: its problems with other resources. */
  across: Diagnostic[];
}

interface Renderings {
  results: ReadonlyMap<number, Result>;
  /** What the forms show: each result's resource, with the edits that are still on their way into the text. */
  resources: ReadonlyMap<number, Resource>;
}

export const useRenderings = create<Renderings>(() => ({ results: new Map(), resources: new Map() }));

const noProblems: Diagnostic[] = [];

useWorkspace.subscribe((now, before) => {
  if (now.projectId !== before.projectId)
    useRenderings.setState({ results: new Map(), resources: new Map() });
});

/** Unset until the resource has been read. */
export function resourceOf(id: number | undefined): Resource | undefined {
  return id === undefined ? undefined : useRenderings.getState().resources.get(id);
}

/** A part of the selected resource, for a widget in its form. */
export function useSelected<Part>(pick: (resource: Resource | undefined) => Part): Part {
  const id = useWorkspace((workspace) => selectedOf(workspace)?.id);
  return useRenderings(() => pick(resourceOf(id)));
}

export function useResult(id: number): Result | undefined {
  return useRenderings(({ results }) => results.get(id));
}

export function useProblemsOf(id: number): Diagnostic[] {
  return useRenderings(({ results }) => results.get(id)?.diagnostics ?? noProblems);
}

export function showInForm(id: number, resource: Resource): void {
  useRenderings.setState(({ resources }) => ({ resources: new Map(resources).set(id, resource) }));
}

/** Takes on what the worker has rendered. A form that `isAhead` keeps what was typed since. */
export function showUpdate({ rendered, across }: Update, isAhead: (id: number) => boolean): void {
  const before = useRenderings.getState();
  const results = new Map(before.results);
  const resources = new Map(before.resources);
  for (const [id, { resource, rendering }] of rendered) {
    // Fields are memoized by value, so each value that hasn't changed stays the same object.
    const values = reusing(resources.get(id)?.values, resource.values);
    results.set(id, resultOf({ resource: { ...resource, values }, rendering }, results.get(id)));
    if (!isAhead(id)) resources.set(id, { ...resource, values });
  }
  for (const [id, result] of across ? results : []) {
    const found = across?.get(id);
    if (!found) {
      results.delete(id);
      resources.delete(id);
    } else if (!isSame(found, result.across)) {
      const own = result.diagnostics.slice(0, result.diagnostics.length - result.across.length);
      results.set(id, { ...result, across: found, diagnostics: [...own, ...found] });
    }
  }
  if (rendered.size > 0 || [...before.results].some(([id, result]) => results.get(id) !== result))
    useRenderings.setState({ results, resources });
}

function resultOf({ resource, rendering }: Rendered, last: Result | undefined): Result {
  const earlier = last ? [...last.files, ...last.staleFiles] : [];
  const staleFiles = (rendering.blocked ?? []).map(
    (path): RenderedFile =>
      earlier.find((file) => file.path === path) ?? {
        path,
        language: 'plaintext',
        role: 'derived',
        text: '',
        spans: [],
      },
  );
  const across = last?.across ?? [];
  const diagnostics = reusing(last?.diagnostics, [...rendering.diagnostics, ...across]);
  return { ...rendering, diagnostics, resource, staleFiles, across };
}
