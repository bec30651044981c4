import {
  Download,
  FolderOpen,
  House,
  Import,
  type LucideIcon,
  Plus,
  Redo2,
  Save,
  Search,
  SunMoon,
  Undo2,
} from 'lucide-react';
import { useEffect } from 'react';
import { AddDialog } from '../dialogs/add-dialog.tsx';
import { ExportDialog } from '../dialogs/export-dialog.tsx';
import { PaletteDialog } from '../dialogs/palette-dialog.tsx';
import { isFolderOpen } from '../folder/folder-state.ts';
import { saveFolder } from '../folder/save.tsx';
import { openImport } from '../import/arrivals.tsx';
import { saveProjectFile } from '../project-actions.ts';
import { chooseProjectFile } from '../start/choose-project.ts';
import { closeProject } from '../state/autosave.ts';
import { openDialog, useDialog } from '../state/dialog.ts';
import { stepThroughHistory } from '../state/edits.ts';
import { settled } from '../state/queue.ts';
import { toggleTheme } from '../state/theme.ts';

export interface Command {
  label: string;
  icon: LucideIcon;
  /** Pressed with Ctrl, or with ⌘. */
  keys?: string[];
  run(): void;
}

/** All that can be done to a project. Buttons, shortcuts and the palette share these. */
export const commands = {
  add: { label: 'Add a resource', icon: Plus, run: () => openDialog(<AddDialog />) },
  import: { label: 'Import files', icon: Import, run: () => openImport() },
  export: {
    label: 'Export',
    icon: Download,
    keys: ['E'],
    run: () => settled().then(() => openDialog(<ExportDialog />)),
  },
  save: {
    get label() {
      return isFolderOpen() ? 'Save' : 'Save kindling.json';
    },
    icon: Save,
    keys: ['S'],
    run: () => (isFolderOpen() ? saveFolder() : settled().then(saveProjectFile)),
  },
  open: { label: 'Open kindling.json', icon: FolderOpen, keys: ['O'], run: chooseProjectFile },
  undo: { label: 'Undo', icon: Undo2, keys: ['Z'], run: () => stepThroughHistory('undo') },
  redo: { label: 'Redo', icon: Redo2, keys: ['Shift+Z', 'Y'], run: () => stepThroughHistory('redo') },
  palette: {
    label: 'Go to anything',
    icon: Search,
    keys: ['K'],
    run: (): void => openDialog(<PaletteDialog commands={Object.values(commands)} />),
  },
  home: { label: 'All projects', icon: House, run: () => settled().then(closeProject) },
  theme: { label: 'Switch between light and dark', icon: SunMoon, run: toggleTheme },
} satisfies Record<string, Command>;

export function shortcutOf({ keys }: Command): string | undefined {
  return keys && `${navigator.platform.startsWith('Mac') ? '⌘' : 'Ctrl+'}${keys[0]}`;
}

export function useShortcuts(): void {
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (!(event.ctrlKey || event.metaKey) || event.altKey || useDialog.getState().dialog) return;
      const pressed = `${event.shiftKey ? 'Shift+' : ''}${event.key.toUpperCase()}`;
      const command = Object.values<Command>(commands).find(({ keys }) => keys?.includes(pressed));
      // Text that isn't part of the project, such as a search, keeps the browser's own undo.
      const isScratch = (event.target as Element).closest('[data-own-undo], .find-widget');
      if (!command || (isScratch && (command === commands.undo || command === commands.redo))) return;
      event.preventDefault();
      event.stopPropagation();
      command.run();
    };
    // Capturing puts the project's history ahead of Monaco's own.
    addEventListener('keydown', onKey, { capture: true });
    return () => removeEventListener('keydown', onKey, { capture: true });
  }, []);
}
