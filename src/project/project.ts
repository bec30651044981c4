import { fileNameOf, isSafeName } from '../formats/file-path.ts';
import type { Values } from '../formats/path.ts';
import type { KindId, Place } from '../schemas/resource.ts';
import type { Dialect } from '../schemas/user-data.ts';
import type { Address } from './notes/address.ts';
import type { Note } from './notes/notes.ts';

/** An immutable value. It has each file once, however many resources read it. */
export interface Project {
  name: string;
  /** By path, with forward slashes. */
  files: ReadonlyMap<string, ProjectFile>;
  resources: readonly View[];
  /** The highest id that a resource has had, so that none is used twice. */
  lastId: number;
  /** The files are in someone's own layout, so renaming a resource doesn't move its folder. */
  keepsLayout?: boolean;
}

/** It has `text` or, where it isn't text, `bytes`. */
export interface ProjectFile {
  text?: string;
  bytes?: Uint8Array;
  /** Permission bits, where they are known. */
  mode?: number;
  /** While `text` doesn't parse, the last text that did. */
  lastReadable?: string;
}

/** What a project stores of a resource: where in the files it starts, and what no file can hold. */
export interface View {
  id: number;
  kind: KindId;
  name: string;
  target: string;
  /** The target that the text suggests, where the user has chosen another. */
  impliedTarget?: string;
  /** The folder that its paths start from: empty, or ending in a slash. */
  root: string;
  /** The few values that say where it is, such as a file's name and a block's label. */
  start: Values;
  place?: Place;
  isImported?: boolean;
  /** In a folder that is edited in place: its main file, from `root`, and its name among its neighbours. */
  home?: { file: string; label: string };
  /** In a folder, what the user has said of a cloud-config that could be either's. */
  dialect?: Dialect;
  /** Its preview goes by its samples alone, and not by its module's values, as in format 1. */
  usesOnlySamples?: boolean;
  notes?: Note[];
  /** Typed values that would break the text, which keeps the value from before. */
  unwritten?: Unwritten[];
  dismissed?: { code: string; at: Address }[];
}

export interface Unwritten extends Note {
  code: string;
  message: string;
}

export function emptyProject(name: string): Project {
  return { name, files: new Map(), resources: [], lastId: 0 };
}

export function viewOf({ resources }: Project, id: number): View {
  const view = resources.find((candidate) => candidate.id === id);
  if (!view) throw new Refusal('That resource is no longer in the project.');
  return view;
}

export function homePathOf({ root, home }: View): string {
  return root + (home?.file ?? '');
}

export function withView(project: Project, view: View): Project {
  return { ...project, resources: project.resources.map((old) => (old.id === view.id ? view : old)) };
}

export function withText(project: Project, path: string, text: string, lastReadable?: string): Project {
  const { mode } = project.files.get(path) ?? {};
  const file = {
    text,
    ...(mode !== undefined && { mode }),
    ...(lastReadable !== undefined && { lastReadable }),
  };
  return { ...project, files: new Map(project.files).set(path, file) };
}

/** An edit that can't be made. Its message is for the user, and nothing has changed. */
export class Refusal extends Error {}

export const projectFileName = 'kindling.json';
export const formatVersion = 2;
export const maxProjectBytes = 64 * 2 ** 20;
/** How the URL fragment of a share link starts. */
export const sharePrefix = '#share=';
/** Chromium takes addresses of 2 MB, and other browsers fewer. */
export const maxLinkLength = 1_000_000;

export function isProjectFile({ path, text = '' }: { path: string; text?: string }): boolean {
  return fileNameOf(path) === projectFileName || /^\s*\{\s*"formatVersion"\s*:\s*\d/.test(text);
}

/** Why a name can't be a resource's folder beside the `others`, or `undefined` where it can. */
export function nameProblem(name: string, others: readonly string[]): string | undefined {
  if (name.trim() === '') return 'Enter a name. It becomes the folder that the files are exported to.';
  if (!isSafeName(name) || name === projectFileName) {
    return `"${name}" can't be a folder's name. Use letters, digits, dots, dashes and underscores.`;
  }
  // Folders that differ only in case are one folder on macOS and Windows.
  const taken = others.some((other) => other.toLowerCase() === name.toLowerCase());
  return taken ? `Another resource is already named "${name}".` : undefined;
}

/** A name like `wanted` that has no problem beside the `others`. */
export function freeName(wanted: string, others: readonly string[]): string {
  const plain =
    wanted
      .slice(0, 80)
      .replace(/[^\p{L}\p{N}_.-]+/gu, '-')
      .replace(/^[.-]+|[.-]+$/g, '') || 'resource';
  let name = plain;
  for (let count = 2; nameProblem(name, others); count++) name = `${plain}-${count}`;
  return name;
}
