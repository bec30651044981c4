import { cleanPath } from '../../../../formats/unix-path.ts';
import type { DiagnosticLog } from '../../report.ts';
import type { LocalFile } from '../../transpiler.ts';
import type { LocalFiles, TreeEntry } from '../local-files.ts';
import type { Traced } from '../traced.ts';

/** The config with each tree's files and links, and its folders where it gives them an owner or a mode, written out. */
export function withTrees(config: Traced, context: { files: LocalFiles; log: DiagnosticLog }): Traced {
  const storage = config.at('storage');
  const trees = storage?.at('trees');
  if (!storage || !trees) return config;
  const entries = new Entries(storage, context.log);
  for (const tree of trees.items) entries.addTree(tree, context.files.walk(tree.at('local') ?? tree) ?? []);
  return config.with({
    storage: storage.with({
      files: (storage.at('files') ?? trees).derive(entries.files),
      directories: (storage.at('directories') ?? trees).derive(entries.directories),
      links: (storage.at('links') ?? trees).derive(entries.links),
    }),
  });
}

class Entries {
  readonly files: Traced[];
  readonly directories: Traced[];
  readonly links: Traced[];
  /** Where each path stands in its own list. */
  private readonly indices = new Map<string, number>();

  constructor(
    storage: Traced,
    private readonly log: DiagnosticLog,
  ) {
    this.files = [...storage.listAt('files')];
    this.directories = [...storage.listAt('directories')];
    this.links = [...storage.listAt('links')];
    for (const list of [this.directories, this.links, this.files])
      for (const [index, entry] of list.entries()) this.indices.set(entry.textAt('path'), index);
  }

  addTree(tree: Traced, entries: TreeEntry[]): void {
    const ownsFolders =
      tree.at('dir_mode') || tree.at('user')?.members.size || tree.at('group')?.members.size;
    for (const { steps, file, target } of entries) {
      const path = cleanPath([tree.textAt('path') || '/', ...steps].join('/'));
      if (file) this.addFile(tree, path, file);
      else if (target) this.addLink(tree, path, target);
      else if (ownsFolders) this.add(this.directories, tree, path, { mode: tree.at('dir_mode') ?? 0o755 });
    }
  }

  /** A listed file that has no contents takes them from the tree, and keeps its own owner and mode. */
  private addFile(tree: Traced, path: string, { contents, executable }: LocalFile): void {
    const mode = tree.at('file_mode') ?? tree.derive(executable ? 0o755 : 0o644);
    const inline = tree.derive(contents);
    const [index, listed] = this.find(this.files, path);
    const given = listed?.at('contents');
    if (!listed || given?.at('inline') || given?.at('local') || given?.textAt('source')) {
      this.add(this.files, tree, path, { mode, contents: { inline } });
    } else {
      const filled = given?.with({ inline }) ?? tree.derive({ inline });
      this.files[index] = listed.with({ mode: listed.at('mode') ?? mode, contents: filled });
    }
  }

  /** So does a listed link that has no target. */
  private addLink(tree: Traced, path: string, target: string): void {
    const [index, listed] = this.find(this.links, path);
    if (!listed || listed.textAt('target')) this.add(this.links, tree, path, { target });
    else this.links[index] = listed.with({ target: tree.derive(target) });
  }

  private find(list: Traced[], path: string): [index: number, entry?: Traced] {
    const index = this.indices.get(path) ?? -1;
    return list[index]?.textAt('path') === path ? [index, list[index]] : [-1];
  }

  private add(list: Traced[], tree: Traced, path: string, members: object): void {
    if (this.indices.has(path)) {
      const message = `This tree makes ${path}, which another entry makes too. Remove one, or move the tree.`;
      this.log.add('error', tree.origin, 'tree-conflict', message);
      return;
    }
    this.indices.set(path, list.length);
    list.push(tree.derive({ path, user: tree.at('user'), group: tree.at('group'), ...members }));
  }
}
