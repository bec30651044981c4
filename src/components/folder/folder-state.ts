import { create } from 'zustand';
import type { Diagnostic } from '../../formats/diagnostic.ts';
import type { SyncState } from '../../project/folder/sync.ts';
import { type Conflict, conflictsOf } from '../../project/folder/working-copy.ts';

export interface FolderState extends SyncState {
  /** Unset while the open project is one that lives in the browser. */
  folder?: { id: string; name: string; location?: string };
  isRead: boolean;
  /** Set while the bridge is out of reach. `instead` is the folder that its address now serves. */
  lost?: { instead?: string };
  /** Configs that are too broken to be a resource. */
  failures: readonly Diagnostic[];
  /** The paths of configs that have no source to edit, such as Ignition JSON. */
  outputs: readonly string[];
  /** Why the last save wrote less than everything. */
  saveProblems: readonly string[];
}

export const noFolder: FolderState = {
  copy: { disk: new Map(), edits: new Map() },
  unread: [],
  backup: 'stored',
  isRead: false,
  failures: [],
  outputs: [],
  saveProblems: [],
};

export const useFolder = create<FolderState>(() => noFolder);

export function isFolderOpen({ folder }: FolderState = useFolder.getState()): boolean {
  return folder !== undefined;
}

export function useConflicts(): Conflict[] {
  return conflictsOf(useFolder(({ copy }) => copy));
}
