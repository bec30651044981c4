import { folderOf } from '../../formats/file-path.ts';
import { rememberEach } from '../../formats/remember.ts';
import { networkdFolder, unitFolder } from '../../machine/languages/choose.ts';
import type { Language } from '../../machine/languages/language.ts';
import { dropinsAmong, type Quadlet, quadletsOf } from '../../machine/languages/quadlet/generator.ts';
import { suffixOf } from '../../machine/languages/systemd/names.ts';
import type { MachineSubject } from '../machine/subject.ts';
import { type EmbeddedFile, filesOn, type Line } from './files.ts';

/** A file with its drop-ins, as its program reads them together. */
export interface Assembled {
  file: EmbeddedFile;
  language: Language;
  /** The file's suffix, such as `service`. */
  type: string;
  /** The file, then its drop-ins in order. */
  parts: EmbeddedFile[];
  lines: Line[];
  quadlet?: Quadlet<EmbeddedFile>;
  /** No config or line that we can't see adds to it, so what it lacks is really missing. */
  isComplete(): boolean;
}

/** The machine's units, Quadlets, networkd files and keyfiles. */
export const assembledOn = rememberEach(assemble);

export function unitsOn(subject: MachineSubject): Assembled[] {
  return assembledOn(subject).filter(({ file }) => unitFolder.test(file.path));
}

export function quadletsOn(subject: MachineSubject): (Assembled & { quadlet: Quadlet<EmbeddedFile> })[] {
  return assembledOn(subject).flatMap((one) => (one.quadlet ? { ...one, quadlet: one.quadlet } : []));
}

function assemble(subject: MachineSubject): Assembled[] {
  const files = filesOn(subject);
  const quadlets = new Map(quadletsOf(files).map((quadlet) => [quadlet.file, quadlet]));
  const dropinsOf = dropinsAmong(files);
  return files.flatMap((file): Assembled[] => {
    const { language, name, path } = file;
    const quadlet = quadlets.get(file);
    const isReadAlone = language?.syntax === 'keyfile';
    // A file deeper down is a link that enables a unit, or isn't read at all.
    const isInFolder = [unitFolder, networkdFolder].some(
      (folder) => folder.exec(path)?.[0] === folderOf(path),
    );
    if (
      !language ||
      language.isFragment ||
      !(quadlet || isReadAlone || (isInFolder && language.syntax === 'systemd'))
    )
      return [];
    const isBeside = (other: EmbeddedFile): boolean => other.path.startsWith(folderOf(path));
    const parts = [file, ...(quadlet?.dropins ?? dropinsOf(name, isBeside))];
    const isComplete = (): boolean =>
      (isReadAlone || !subject.isPartial) && parts.every(({ isKnown }) => isKnown);
    return [
      {
        file,
        language,
        type: suffixOf(name),
        parts,
        lines: parts.flatMap(({ lines }) => lines),
        quadlet,
        isComplete,
      },
    ];
  });
}
