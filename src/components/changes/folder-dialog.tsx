import { type ReactNode, useCallback, useState } from 'react';
import { Banner } from '../../forms/ui/banner.tsx';
import { Button } from '../../forms/ui/button.tsx';
import { Dialog } from '../../forms/ui/dialog.tsx';
import { type ExportedFile, exportedFiles, exportInPlace, projectFile } from '../../project/export.ts';
import type { Project, View } from '../../project/project.ts';
import { languageOf } from '../../renderers/language.ts';
import type { RenderedFile } from '../../renderers/renderer.ts';
import { ask } from '../engine/engine.ts';
import { useAnswer } from '../engine/use-answer.ts';
import { closeDialog } from '../state/dialog.ts';
import { notify } from '../state/notices.ts';
import { useRenderings } from '../state/renderings.ts';
import { projectOf, selectedOf, setBaseline, useWorkspace } from '../state/workspace.ts';
import { shownText } from './file-changes.ts';
import { FileDiffs } from './file-diffs.tsx';
import { type PlannedWrite, planWrites, readFile, writeAll } from './folder.ts';

interface FolderChanges {
  /** The one resource that goes straight into the folder; unset for the whole project. */
  only?: View;
  writes: PlannedWrite[];
}

export function FolderDialog({ folder }: { folder: FileSystemDirectoryHandle }): ReactNode {
  // A new object plans again.
  const [wish, setWish] = useState<{ inPlace?: boolean }>({});
  const [overwrite, setOverwrite] = useState<string[]>([]);
  const plan = useAnswer(useCallback(() => planFor(folder, wish.inPlace), [folder, wish]));
  const writes = plan?.writes.filter(({ path, isConflict }) => !isConflict || overwrite.includes(path)) ?? [];
  const scripts = writes.filter(({ executable, onDisk }) => executable && !onDisk).map(({ path }) => path);
  const replan = (inPlace: boolean | undefined): void => {
    setOverwrite([]);
    setWish({ inPlace });
  };

  const save = async (): Promise<void> => {
    if (!(await writeAll(folder, writes))) {
      notify(
        'A file changed on disk just now, so nothing was written. Here is the new difference.',
        'warning',
      );
      replan(wish.inPlace);
      return;
    }
    setBaseline(projectOf());
    closeDialog();
    notify(`Saved to ${folder.name}.`);
  };
  const failed = ({ message }: Error): void => notify(`Saving stopped part-way: ${message}`, 'error');
  return (
    <Dialog
      wide
      title={`Save to ${folder.name}`}
      description="This is how the files on disk would change. Nothing is deleted."
      onClose={closeDialog}
      actions={
        <Button variant="primary" disabled={writes.length === 0} onClick={() => save().catch(failed)}>
          Write {writes.length === 1 ? 'one file' : `${writes.length} files`}
        </Button>
      }
    >
      <select
        aria-label="What to save"
        value={plan?.only ? 'one' : 'all'}
        onChange={({ target }) => replan(target.value === 'one')}
      >
        <option value="all">The whole project, in a folder for each resource</option>
        <option value="one">Only {selectedOf()?.name}, straight into this folder</option>
      </select>
      {plan?.writes.length === 0 && <p className="placeholder">The folder is up to date.</p>}
      {plan?.writes
        .filter(({ isConflict }) => isConflict)
        .map(({ path }) => (
          <Banner
            key={path}
            severity="warning"
            actions={
              <label className="toolbar">
                <input
                  type="checkbox"
                  checked={overwrite.includes(path)}
                  onChange={({ target }) =>
                    setOverwrite(
                      target.checked ? [...overwrite, path] : overwrite.filter((other) => other !== path),
                    )
                  }
                />
                Overwrite {path}
              </label>
            }
          >
            {path} changed on disk since Kindling last saw it, so it is left alone.
          </Banner>
        ))}
      {scripts.length > 0 && (
        <Banner severity="advice">
          A browser can't make files executable. Afterwards, run chmod +x on {scripts.join(' and ')}.
        </Banner>
      )}
      <FileDiffs
        changes={(plan?.writes ?? []).map(({ path, bytes, onDisk, userData }) => ({
          path,
          userData,
          language: languageOf(path),
          before: onDisk && shownText(onDisk),
          after: shownText(bytes),
        }))}
      />
    </Dialog>
  );
}

/** Unless told, a folder that holds the selected resource's imported files is taken to be where they came from. */
async function planFor(
  folder: FileSystemDirectoryHandle,
  inPlace: boolean | undefined,
): Promise<FolderChanges> {
  const selected = selectedOf();
  const { results } = useRenderings.getState();
  const [original] = Object.keys(results.get(selected?.id ?? 0)?.resource.parsed?.files ?? {});
  const isInPlace =
    inPlace ?? (selected?.isImported && original && (await readFile(folder, original)) !== undefined);
  const only = isInPlace ? selected : undefined;
  const exported = (
    project: Project,
    files: ReadonlyMap<number, { files: RenderedFile[] }>,
  ): ExportedFile[] =>
    only
      ? exportedFiles('', files.get(only.id)?.files ?? [])
      : [...exportInPlace(project, ({ id }) => files.get(id)?.files ?? []), projectFile(project)];
  const { baseline } = useWorkspace.getState();
  const earlier = new Map<number, { files: RenderedFile[] }>();
  for (const { id } of baseline?.resources ?? [])
    if (baseline) earlier.set(id, await ask((engine) => engine.preview(baseline, id)));
  const known = baseline ? exported(baseline, earlier) : [];
  return { only, writes: await planWrites(folder, exported(projectOf(), results), known) };
}
