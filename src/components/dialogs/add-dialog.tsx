import type { ReactNode } from 'react';
import { Dialog } from '../../forms/ui/dialog.tsx';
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
        onPick={({ resources }) => {
          void addResources(resources);
          closeDialog();
        }}
      />
    </Dialog>
  );
}
