import pLimit from 'p-limit';
import type { Diagnostic } from '../../formats/diagnostic.ts';
import {
  type Change,
  changesBetween,
  type Files,
  type FolderStorage,
  type RefusedChange,
  type Storage,
  sameFile,
  withChanges,
} from './storage.ts';
import {
  changesToSave,
  filesOf,
  mergeFile,
  sameEdit,
  type UnsavedEdit,
  unsavedFiles,
  type WorkingCopy,
  withDisk,
  withEdits,
  withFiles,
  withSaved,
} from './working-copy.ts';

export interface SyncState {
  copy: WorkingCopy;
  /** Configs and named files that couldn't be read. */
  unread: readonly Diagnostic[];
  /** Whether the browser holds the unsaved work, so that it would survive a reload. */
  backup: 'stored' | 'storing' | 'failed';
}

/** What shows the files to the user, and tells `FolderSync.edited` of their edits. */
export interface FolderEditor {
  /** Runs a step while no edit is under way. */
  betweenEdits(step: () => Promise<void>): Promise<void>;
  /** Takes on files that changed elsewhere. */
  show(files: Files): Promise<void>;
  onState(state: SyncState): void;
}

/** Long enough for a keystroke to reach the screen first. */
const backupDelayMs = 40;
const followDelayMs = 300;

/** Keeps an editor, a folder, and the unsaved work that the browser's tabs share in step. */
export class FolderSync {
  #state: SyncState = { copy: { disk: new Map(), edits: new Map() }, unread: [], backup: 'stored' };
  readonly #editor: FolderEditor;
  readonly #backup: Storage<UnsavedEdit>;
  #folder: FolderStorage;
  /** The backup as last read or written, and the paths where this tab is ahead of it. */
  #backedUp: ReadonlyMap<string, UnsavedEdit> = new Map();
  readonly #ahead = new Set<string>();
  /** A reading that overtook a save would take our own change for someone else's. */
  readonly #onFolder = pLimit(1);
  readonly #onBackup = pLimit(1);
  #followTimer?: ReturnType<typeof setTimeout>;
  #stopWatching: (() => void)[] = [];

  constructor(folder: FolderStorage, backup: Storage<UnsavedEdit>, editor: FolderEditor) {
    this.#folder = folder;
    this.#backup = backup;
    this.#editor = editor;
  }

  /** Shows the folder with its unsaved work. Call it again with the new storage after a lost connection. */
  async open(folder = this.#folder): Promise<void> {
    this.close();
    this.#folder = folder;
    this.#stopWatching = [
      folder.watch(() => this.refresh()),
      this.#backup.watch(() => void this.#onBackup(() => this.#readBackup())),
    ];
    await this.#onBackup(async () => {
      const stored = await this.#backup.read().then(
        ({ entries }) => entries,
        () => this.#backedUp,
      );
      await this.#follow(new Map([...stored, ...this.#state.copy.edits]));
      await this.#onFolder(() => this.#readFolder((copy) => this.#withOtherTabs(copy, stored)));
    });
  }

  close(): void {
    for (const stop of this.#stopWatching.splice(0)) stop();
    clearTimeout(this.#followTimer);
  }

  /** A folder that is out of reach has no news. Saving is what reports it. */
  refresh(): void {
    if (this.#onFolder.pendingCount === 0) this.#onFolder(() => this.#readFolder()).catch(() => {});
  }

  edited(files: Files): void {
    const copy = withFiles(this.#state.copy, files);
    if (copy === this.#state.copy) return;
    this.#change(copy);
    // An edit may have settled a conflict, which brings in the disk's side.
    if (changesBetween(files, filesOf(copy), sameFile).length > 0) void this.#update((same) => same);
    clearTimeout(this.#followTimer);
    this.#followTimer = setTimeout(() => this.#follow(this.#state.copy.edits), followDelayMs);
  }

  /** Replaces the unsaved work on some files. An edit that is unset gives way to the disk. */
  replaceEdits(edits: readonly (readonly [string, UnsavedEdit | undefined])[]): Promise<void> {
    return this.#update((copy) => withEdits(copy, edits));
  }

  /** Writes all that isn't in conflict. Rejects where the folder is out of reach. */
  save(): Promise<{ saved: Change[]; refusals: RefusedChange[] }> {
    return this.#onFolder(async () => {
      const changes = changesToSave(this.#state.copy);
      const refusals = changes.length > 0 ? await this.#folder.write(changes) : [];
      const saved = changes.filter(({ path }) => !refusals.some((refusal) => refusal.path === path));
      this.#change(withSaved(this.#state.copy, saved));
      if (refusals.length > 0) await this.#readFolder();
      return { saved, refusals };
    });
  }

  async #readFolder(then = (copy: WorkingCopy) => copy): Promise<void> {
    const { entries, unread = [] } = await this.#folder.read();
    this.#set({ unread });
    await this.#update((copy) => then(withDisk(copy, entries)));
  }

  async #readBackup(): Promise<void> {
    const { entries } = await this.#backup.read();
    const step = (copy: WorkingCopy): WorkingCopy => this.#withOtherTabs(copy, entries);
    // Tabs that last saw different disks would hand the same work back and forth for ever.
    const takeOn = (): Promise<void> => this.#update(step, { backUp: false });
    // Work that the other tab no longer holds may be on disk by now.
    const maybeSaved = [...this.#backedUp.keys()].some((path) => !entries.has(path));
    if (maybeSaved) await this.#onFolder(() => this.#readFolder(step)).catch(takeOn);
    else await takeOn();
  }

  /** Where two tabs changed one line in the same instant, the one that stores it last has its way. */
  #withOtherTabs(copy: WorkingCopy, stored: ReadonlyMap<string, UnsavedEdit>): WorkingCopy {
    const changes = changesBetween(this.#backedUp, stored, sameEdit);
    this.#backedUp = stored;
    const edits = changes.map(({ path, before, after }): [string, UnsavedEdit | undefined] => {
      if (!this.#ahead.has(path)) return [path, after];
      const own = copy.edits.get(path);
      const [base, ours, theirs] = [before, own, after].map((edit) =>
        filesOf(withEdits(copy, [[path, edit]])).get(path),
      );
      const merge = mergeFile(base, ours, theirs);
      return [path, merge ? { base: copy.disk.get(path), ...own, ours: merge.file } : own];
    });
    return withEdits(copy, edits);
  }

  #update(step: (copy: WorkingCopy) => WorkingCopy, { backUp = true } = {}): Promise<void> {
    return this.#editor.betweenEdits(() => {
      const copy = step(this.#state.copy);
      if (backUp) this.#change(copy);
      else this.#set({ copy });
      return this.#editor.show(filesOf(copy));
    });
  }

  #change(copy: WorkingCopy): void {
    for (const { path, after } of changesBetween(this.#state.copy.edits, copy.edits, sameEdit))
      if (!sameEdit(after, this.#backedUp.get(path)) || this.#state.backup === 'storing')
        this.#ahead.add(path);
    const isDue = this.#ahead.size > 0 && this.#state.backup !== 'storing';
    this.#set({ copy, ...(isDue && { backup: 'storing' }) });
    if (isDue) void this.#onBackup(() => this.#writeBackup());
  }

  async #writeBackup(): Promise<void> {
    try {
      while (this.#ahead.size > 0) {
        await new Promise((resolve) => setTimeout(resolve, backupDelayMs));
        const { edits } = this.#state.copy;
        const changes = [...this.#ahead].map((path) => ({
          path,
          before: this.#backedUp.get(path),
          after: edits.get(path),
        }));
        if ((await this.#backup.write(changes)).length > 0) {
          await this.#readBackup();
          continue;
        }
        this.#backedUp = withChanges(this.#backedUp, changes);
        for (const { path, after } of changes)
          if (sameEdit(after, this.#state.copy.edits.get(path))) this.#ahead.delete(path);
      }
      this.#set({ backup: 'stored' });
    } catch {
      this.#set({ backup: 'failed' });
    }
  }

  /** A file that can't be followed shows as missing, at the line that names it. */
  #follow(edits: ReadonlyMap<string, UnsavedEdit>): Promise<void> {
    const unsaved = unsavedFiles(edits);
    return unsaved.size > 0 ? this.#folder.follow(unsaved).catch(() => {}) : Promise.resolve();
  }

  #set(changed: Partial<SyncState>): void {
    this.#state = { ...this.#state, ...changed };
    this.#editor.onState(this.#state);
  }
}
