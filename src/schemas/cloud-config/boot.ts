import type { Diagnostic } from '../../formats/diagnostic.ts';
import type { Path } from '../../formats/path.ts';
import type { Machine, MachinePart, WrittenText } from '../machine.ts';
import type { LoadedConfig } from './document.ts';

/** One machine booting from a cloud-config: what it reads, and what comes of that. */
export interface Boot {
  /** The user data, as the machine gets it. */
  text: string;
  config: LoadedConfig;
  /** Keys that a map has twice, by their path in `config`. */
  repeatedKeys: Path[];
  machine: Machine;
  /** The scalar behind a path in `config`. */
  writtenAt(path: Path): WrittenText | undefined;
  /** Where in `config` a part of the machine comes from. */
  pathOf(part: MachinePart): Path;
  /** The field and the source line behind a path in `config`, or behind the nearest part around it. */
  placeOf(path: Path): Pick<Diagnostic, 'path' | 'file' | 'line' | 'column'>;
  /** The same, for an offset in `text`. */
  placeAt(offset: number): Pick<Diagnostic, 'path' | 'file' | 'line' | 'column'>;
}
