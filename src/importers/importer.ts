import type { Diagnostic } from '../formats/diagnostic.ts';
import type { ModuleBlock } from '../formats/hcl/module.ts';
import type { Values } from '../formats/path.ts';
import type { Kept, KindId, ParsedFiles, Place, Resource } from '../schemas/resource.ts';

import type { Evaluated } from '../schemas/templating/evaluated.ts';
import type { KindSign } from './signs.ts';

/** A file that the user brought. `text` keeps a byte order mark and line ends, and is unset for a binary. */
export interface InputFile {
  /** Relative to what was imported, with forward slashes. */
  path: string;
  bytes: Uint8Array;
  text?: string;
  executable?: boolean;
  mode?: number;
  /** The user has said that a cloud-config that could be CoreOS's too is cloud-init's. */
  prefersCloudInit?: boolean;
}

/** One resource that an importer found. */
export interface Found<V = Values> {
  /** A suggestion; the project makes it safe and unique. */
  name: string;
  target: string;
  /** The input folder that becomes the resource's folder: empty, or ending in a slash. */
  root: string;
  /** File names in here are relative to `root`. */
  values: V;
  /** Paths, relative to `root`, of the input files that it was read from. */
  sources: string[];
  /** Likewise, those that the values hold in another form, such as local files or Ignition JSON. */
  absorbed?: string[];
  /** The text of new files that were made from those, by their paths relative to `root`. */
  converted?: Record<string, string>;
  kept: Kept[];
  place?: Place;
  /** What was read and why this target, in a sentence. */
  summary: string;
}

export interface SearchResult<V = Values> {
  found: Found<V>[];
  /** Files that are plainly of this kind, but can't be read. Each names its input path. */
  failures: Diagnostic[];
}

/** What the Terraform code around a resource gives it. */
export interface Evaluation {
  evaluated: Evaluated;
  /** The paths of the files that this depends on, such as a `.tfvars` file or a caller of its module. */
  context: string[];
}

export interface Importer<V = Values> {
  /** A quick look, to choose which of a folder's files to read. Unset where the file is no config of this kind. */
  sign(path: string, text: string): KindSign | undefined;
  /** It is also given the modules that `terraform init` has fetched, which hold none of the user's configs. */
  readsFetchedModules?: boolean;
  /**
   * Finds this kind's resources among some files.
   * With `editing`, it reads one known resource: the files are all those below its folder, and its values are only
   * its start. The importer then gives exactly one result or a failure, however little the text holds.
   */
  find(files: readonly InputFile[], editing?: Resource<V>): SearchResult<V>;
  /** The few values that `find` needs to find a resource again, such as a file's name and a block's label. */
  startOf(values: V): V;
  /** `files` are all that there are, since a module's caller may be anywhere. `root` is the resource's folder among them. */
  evaluate?(resource: Resource<V>, files: readonly InputFile[], root: string): Evaluation | undefined;
  /** The Terraform blocks that are of no use without the resource. `files` are those below its folder. */
  ownBlocks?(resource: Resource<V>, files: readonly InputFile[]): ModuleBlock[];
}

export interface UpgradeNote {
  outcome: 'changed' | 'dropped';
  what: string;
  why: string;
}

export interface Upgraded {
  kind: KindId;
  target: string;
  values: Values;
  notes: UpgradeNote[];
  /** The syntax stays the same, so the text can be patched rather than written anew. */
  keepsText: boolean;
  /** The text to patch in place of the resource's own, where parts that have no form had to change too. */
  parsed?: ParsedFiles;
  /** What keys and entries of the old YAML are called in the new, so that their comments can follow. */
  successors?: Readonly<Record<string, string>>;
}

/** Moves a resource to its successor, or gives `undefined` where it is already there. */
export interface Upgrader<V = Values> {
  upgrade(resource: Resource<V>): Upgraded | undefined;
}
