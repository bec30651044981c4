import type { Diagnostic } from '../../formats/diagnostic.ts';
import { commonFolder, fileNameOf, folderOf } from '../../formats/file-path.ts';
import { groupBy } from '../../formats/groups.ts';
import { filesIn } from '../folders.ts';
import { type Imported, readLoose } from '../import.ts';
import { projectFileName, type View } from '../project.ts';
import { mainFileOf, viewFor } from '../store.ts';
import type { Files } from './storage.ts';

/** A config that the importers found among a folder's files. */
export interface Discovered extends Imported {
  /** Its main file, from the top of the folder. */
  path: string;
}

export interface Discovery {
  configs: Discovered[];
  /** Configs that have no source to edit in place, such as Ignition JSON. */
  outputs: Imported[];
  failures: Diagnostic[];
  /** Files that belong to no config, each with what it seems to be. */
  skipped: Diagnostic[];
}

/** A project file in the folder is passed over: the sources beside it are the truth. */
export function discover(files: Files, forCloudInit: ReadonlySet<string> = new Set()): Discovery {
  const { imported, failures, skipped } = readLoose(
    filesIn(files, '')
      .filter(({ path }) => fileNameOf(path) !== projectFileName)
      .map((file) => (forCloudInit.has(file.path) ? { ...file, prefersCloudInit: true } : file)),
  );
  return {
    configs: imported
      .filter(({ isConverted }) => !isConverted)
      .map((config) => ({ ...config, path: config.root + mainFileOf(files, config.root, config.resource) })),
    outputs: imported.filter(({ isConverted }) => isConverted),
    failures,
    skipped,
  };
}

export function viewOfDiscovered(
  files: Files,
  config: Discovered,
  { id, name }: Pick<View, 'id' | 'name'>,
): View {
  const view = viewFor(files, { id, root: config.root }, config.resource);
  return { ...view, name, home: homeOf(config) };
}

export function homeOf({ path, root, resource }: Discovered): View['home'] {
  return { file: path.slice(root.length), label: resource.name };
}

/** Configs of one name are told apart by their directories, so that a name says the same on every branch. */
export function distinctNames(configs: readonly Discovered[]): Map<Discovered, string> {
  const names = new Map<Discovered, string>();
  for (const [name, namesakes] of groupBy(configs, ({ resource }) => resource.name)) {
    const roots = namesakes.map(({ root }) => root);
    const [isRoot, top] = [new Set(roots), commonFolder(roots)];
    const shared = roots.map((root) => root.split('/')).reduce((a, b) => a.filter((one) => b.includes(one)));
    for (const config of namesakes) {
      const directories = config.root
        .slice(top.length)
        .split('/')
        .filter((directory) => directory && !shared.includes(directory));
      // workers/ needn't be said of `worker`, unless the directory above has one too.
      if (directories.at(-1)?.startsWith(name) && !isRoot.has(folderOf(config.root.slice(0, -1))))
        directories.pop();
      names.set(config, [...directories, name].join('-'));
    }
  }
  return names;
}
