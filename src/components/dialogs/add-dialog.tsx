import type { ReactNode } from 'react';
import { Dialog } from '../../forms/ui/dialog.tsx';
import { ask } from '../engine/engine.ts';
import { isFolderOpen } from '../folder/folder-state.ts';
import { askWhere } from '../folder/place-dialog.tsx';
import { PresetGallery } from '../start/preset-gallery.tsx';
import { closeDialog } from '../state/dialog.ts';
import { addResources } from '../state/edits.ts';

export function AddDialog(): ReactNode {
  return (
    <Dialog
      wide
      title="Add a resource"
      description="Start from a preset, or from nothing."
      onClose={closeDialog}
    >
      <PresetGallery
        onPick={async ({ id, resources }) => {
          closeDialog();
          if (isFolderOpen()) askWhere(await ask((engine) => engine.newProject(id, resources)));
          else await addResources(resources);
        }}
      />
    </Dialog>
  );
}
