import { Download, Trash2 } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { getIn } from '../../formats/path.ts';
import { IconButton } from '../../forms/ui/button.tsx';
import { projectFileName } from '../../project/project.ts';
import { deleteSaved, listSaved, loadSaved, type Saved, saveNext } from '../../project/storage.ts';
import { download } from '../browser-files.ts';
import { openSaved } from '../state/autosave.ts';
import { notify } from '../state/notices.ts';

interface SavedList {
  /** Unset until storage has answered. */
  projects?: Saved[];
  setProjects(projects: Saved[]): void;
}

export function useSavedList(): SavedList {
  const [projects, setProjects] = useState<Saved[]>();
  useEffect(() => {
    const list = (): void => void listSaved().then(setProjects, () => setProjects([]));
    const otherTabs = new BroadcastChannel('kindling');
    otherTabs.onmessage = list;
    list();
    return () => otherTabs.close();
  }, []);
  return { projects, setProjects };
}

/** Lists even a project that can't be opened, so that its data can still be downloaded. */
export function SavedProjects({ projects, setProjects }: SavedList): ReactNode {
  if (!projects?.length) return null;

  // Another tab may have saved since this list was made, so each action reads the project again.
  const withLatest = async (id: string, use: (saved: Saved) => void | Promise<void>): Promise<void> => {
    const saved = await loadSaved(id);
    if (saved) await use(saved);
    else notify('That project has been deleted in another tab.', 'warning');
    setProjects(await listSaved());
  };
  const remove = async (saved: Saved): Promise<void> => {
    await deleteSaved(saved.id);
    const run = (): Promise<void> => saveNext(saved).then(listSaved).then(setProjects);
    notify(`Deleted ${nameOf(saved)}.`, 'info', { label: 'Undo', run });
  };
  const saveAsFile = ({ file }: Saved): void =>
    download(projectFileName, `${JSON.stringify(file, null, 2)}\n`);
  return (
    <section className="saved-projects" aria-label="Your projects">
      <div>
        <h2>Your projects</h2>
        <p className="muted">Saved in this browser as you work.</p>
      </div>
      <ul>
        {projects.map((saved) => (
          <li key={saved.id}>
            <button
              type="button"
              className="list-button"
              onClick={() => withLatest(saved.id, ({ id }) => openSaved(id))}
            >
              <strong className="grow">{nameOf(saved)}</strong>
              <span className="muted">
                {new Date(saved.savedAt).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' })}
              </span>
            </button>
            <IconButton
              icon={Download}
              label={`Download ${nameOf(saved)}`}
              onClick={() => withLatest(saved.id, saveAsFile)}
            />
            <IconButton
              icon={Trash2}
              label={`Delete ${nameOf(saved)}`}
              onClick={() => withLatest(saved.id, remove)}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}

function nameOf({ file }: Saved): string {
  return String(getIn(file, ['name']) || 'Untitled');
}
