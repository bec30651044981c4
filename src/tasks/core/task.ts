import type { Path } from '../../formats/path.ts';
import { counted } from '../../formats/prose.ts';
import type { Config } from './config.ts';
import type { Setting } from './settings.ts';
import type { System } from './system.ts';

/** A job that people come to do. It stores nothing: it reads and edits ordinary files, units and fields. */
export interface Task {
  id: string;
  title: string;
  /** The words by which people look for it. */
  keywords: string;
  /** Both, if left out. */
  only?: System;
  entries(config: Config): Entry[];
  /** The ways to add an entry. A task with none always has exactly one. */
  starters?(config: Config): Starter[];
}

/** One container, say. It holds for as long as its config is unchanged, so it serves one edit. */
export interface Entry {
  title: string;
  /** What the overview says of it. */
  facts: (string | false | undefined)[];
  /** The rows and fields of the config that it stands for. */
  parts: (Path | undefined)[];
  settings(): Settings;
  /** Where there is more to it than removing its parts. */
  remove?(): void;
}

export type Settings = Record<string, Setting | false | undefined>;

export interface Starter {
  label: string;
  add(): void;
}

export function countedIfAny(count: number, noun: string): string | undefined {
  return count > 0 ? counted(count, noun) : undefined;
}
