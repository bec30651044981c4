import type { Diagnostic } from '../formats/diagnostic.ts';
import type { Path, Values } from '../formats/path.ts';
import type { Evaluated } from './templating/evaluated.ts';

/** Each kind adds its id to this, in its card. */
// biome-ignore lint/suspicious/noEmptyInterface: the kinds fill it in
export interface KindIds {}

export type KindId = keyof KindIds;

/** What forms, renderers and rules see of a config. A project doesn't store one: it reads it from its files. */
export interface Resource<V = Values> {
  kind: KindId;
  name: string;
  /** The version of the consuming tool. */
  target: string;
  values: V;
  evaluated?: Evaluated;
  /** Unset where there are no files yet, as in a preset. */
  parsed?: ParsedFiles;
  /** The user brought the files, so they may be a part of something that Kindling hasn't seen. */
  isImported?: boolean;
  /** In a folder, it is read as CoreOS's cloud-config only because nobody has said that it is cloud-init's. */
  mayBeCloudInit?: boolean;
  /** Which of a file's like objects it is. */
  place?: Place;
  /** Why its files don't parse. `values` are then the last that were known. */
  syntaxErrors?: Diagnostic[];
  /** Why some of `values` can't be written; a blank row needs no reason. The files hold `parsed.values` meanwhile. */
  unwritten?: Diagnostic[];
  /** The values of its secret variables, by their input variables' names. Only a command ever has them. */
  secrets?: ReadonlyMap<string, string>;
  /** Advice that the user has dismissed, each for one field. */
  dismissed?: { code: string; path: Path }[];
}

/** A resource's files, by their paths inside its folder, with the values that they stand for. */
export interface ParsedFiles {
  files: Record<string, string>;
  binaries?: Record<string, Uint8Array>;
  /** Permission bits, where they are known. */
  modes?: Record<string, number>;
  /** The name that labels in the text follow, where the resource is being given another. */
  name?: string;
  target: string;
  values: Values;
  /** The parts of the text that have no form. */
  kept?: Kept[];
}

export interface Place {
  index: number;
  /** How many objects the file had. While it has as many, the index holds even if the name changes. */
  of: number;
}

export interface Kept {
  file: string;
  line?: number;
  what: string;
  /** Its place in a YAML document, such as `users[0].groups`. */
  key?: string;
}
