import { useMemo } from 'react';
import { fetchedAmong } from '../../../formats/terraform/fetched-paths.ts';
import type { RepoFile } from '../../../formats/terraform/repo.ts';
import { useRenderings } from '../../state/renderings.ts';
import { selectedOf, useWorkspace } from '../../state/workspace.ts';
import type { ViewProps } from '../kind-ui.ts';

/** What Terraform would find in a template's folder: its files, and the modules that it has fetched. */
export function useTemplateFiles(result: ViewProps['result'] | undefined): readonly RepoFile[] {
  const [files, texts] = [result?.files, result?.resource.parsed?.files];
  return useMemo(() => [...(files ?? []), ...fetchedAmong(texts)], [files, texts]);
}

/** Those of the template whose form is shown. They may be a keystroke behind it. */
export function useSelectedFiles(): readonly RepoFile[] {
  const id = useWorkspace((workspace) => selectedOf(workspace)?.id);
  return useTemplateFiles(useRenderings(({ results }) => results.get(id ?? -1)));
}
