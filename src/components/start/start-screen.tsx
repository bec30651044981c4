import { FolderGit2, FolderOpen, Import } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../forms/ui/button.tsx';
import type { Preset } from '../../project/presets/preset.ts';
import { Logo, ThemeButton } from '../brand.tsx';
import { chooseFolder, FolderList } from '../folder/folder-list.tsx';
import { canPickFolders } from '../folder/picked-folders.ts';
import { openImport } from '../import/arrivals.tsx';
import { RunsButton } from '../run/runs-button.tsx';
import { startProject } from '../state/autosave.ts';
import { notify } from '../state/notices.ts';
import { chooseProjectFile } from './choose-project.ts';
import { PresetGallery } from './preset-gallery.tsx';
import { SavedProjects, useSavedList } from './saved-projects.tsx';
import './start.css';

async function startWith({ title, resources }: Preset): Promise<void> {
  // The studio loads while the worker writes the preset's files.
  void import('../studio/studio.tsx');
  const { ask } = await import('../engine/engine.ts');
  await ask((engine) => engine.newProject(title, resources)).then(startProject, ({ message }: Error) =>
    notify(message, 'error'),
  );
}

export function StartScreen(): ReactNode {
  const saved = useSavedList();
  return (
    <main className="start">
      <header>
        <Logo size={40} />
        <div className="grow">
          <h1>Kindling</h1>
          <p className="muted">
            Fill in a form, watch the real files appear beside it, and take them to your repo. Nothing leaves
            this browser.
          </p>
        </div>
        <RunsButton />
        <ThemeButton />
      </header>
      <div className="start-import toolbar">
        <p className="grow">
          <strong>Have files already?</strong>{' '}
          <span className="muted">
            Drop or paste them anywhere on this page: Terraform, Butane, Ignition, cloud-config, Kubernetes
            YAML, a folder or a zip.
          </span>
        </p>
        <Button variant="primary" icon={Import} onClick={() => openImport()}>
          Import your files
        </Button>
        {canPickFolders && (
          <Button icon={FolderGit2} title="Edit a repo's configs in place" onClick={chooseFolder}>
            Open a folder
          </Button>
        )}
        <Button icon={FolderOpen} onClick={chooseProjectFile}>
          Open kindling.json
        </Button>
      </div>
      <FolderList />
      <SavedProjects {...saved} />
      {/* Only once the list is there, which would push the presets from under the mouse. */}
      {saved.projects && <PresetGallery onPick={startWith} />}
    </main>
  );
}
