import type { Path, Values } from '../formats/path.ts';
import type { Evaluated } from './templating/evaluated.ts';

export const kindIds = [
  'ignition',
  'cloud-config',
  'coder-template',
  'coder-provisioner',
  'dcos-agents',
] as const;

export type KindId = (typeof kindIds)[number];

export interface Resource<V = Values> {
  kind: KindId;
  /** Also the folder that it is exported to. */
  name: string;
  /** The version of the consuming tool. */
  target: string;
  values: V;
  evaluated?: Evaluated;
  origin?: Origin;
  /** Source text that the user typed but that doesn't parse yet, by file path. */
  drafts?: Record<string, string>;
  /** Advice that the user has dismissed, each for one field. */
  dismissed?: { code: string; path: Path }[];
}

/**
 * Text that was imported or typed into a pane, with the values that it stood for.
 * Rendering patches this text by the difference between those values and today's. They are stored,
 * not read again, so that a later importer that understands more can't take its gains for deletions.
 */
export interface Origin {
  files: Record<string, string>;
  /** Files that came along but aren't text, in base64. */
  binaries?: Record<string, string>;
  target: string;
  values: Values;
  /** The parts of the text that have no form. */
  kept?: Kept[];
}

export interface Kept {
  file: string;
  line?: number;
  what: string;
}
