import type { RenderedFile } from '../../../renderers/renderer.ts';
import { useRenderings } from '../../state/renderings.ts';
import { selectedOf, useWorkspace } from '../../state/workspace.ts';

const noFiles: RenderedFile[] = [];

/** The files of the template whose form is shown. They may be a keystroke behind it. */
export function useSelectedFiles(): readonly RenderedFile[] {
  const id = useWorkspace((workspace) => selectedOf(workspace)?.id);
  return useRenderings(({ results }) => results.get(id ?? -1)?.files ?? noFiles);
}
