import { Unzip, type UnzipFileInfo, UnzipInflate, unzipSync } from 'fflate';
import { toText } from '../formats/bytes.ts';
import { folderOf, isSafePath } from '../formats/file-path.ts';
import { gunzip, isGzip } from '../formats/gzip/gunzip.ts';
import { ImportRefusal, importLimits, isIgnored, type RawFile } from './import-limits.ts';
import type { InputFile } from './importer.ts';

/** Opens zips and gzipped user data, and reads the text of each file that has one. Throws `ImportRefusal`. */
export function unpack(raw: readonly RawFile[]): InputFile[] {
  const tally = importLimits();
  const files = raw.flatMap((file) => {
    // An archive inside a folder is one of that folder's files, such as a Lambda function's code.
    const isLoose = folderOf(file.path) === '';
    if (isLoose && isZip(file.bytes)) return unzip(file, tally);
    const plain = isLoose && isGzip(file.bytes) ? ungzip(file) : file;
    tally(plain.bytes.length);
    return [plain];
  });
  const seen = new Set<string>();
  return files.map(({ path, bytes, executable, mode }) => {
    if (seen.has(path)) throw new ImportRefusal(`Two files are named ${path}. Import them one at a time.`);
    seen.add(path);
    return { path, bytes, executable, mode, text: toText(bytes) };
  });
}

function isZip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b && (bytes[2] === 3 || bytes[2] === 5);
}

function unzip({ path: archive, bytes }: RawFile, tally: (size: number) => void): RawFile[] {
  const plainPath = (name: string): string => name.replaceAll('\\', '/').replace(/^(\.\/)+/, '');
  const wanted = ({ name, originalSize }: UnzipFileInfo): boolean => {
    const path = plainPath(name);
    if (path === '' || path.endsWith('/') || (isIgnored(path) && !path.split('/').includes('..')))
      return false;
    if (!isSafePath(path))
      throw new ImportRefusal(`${archive} holds "${name}", which leads outside its folder.`);
    tally(originalSize);
    return true;
  };
  try {
    // The first pass reads only the directory, so that nothing is unpacked from a zip that is refused.
    const sizes = new Map<string, number>();
    const note = (entry: UnzipFileInfo): false => {
      if (wanted(entry)) sizes.set(entry.name, entry.originalSize);
      return false;
    };
    unzipSync(bytes, { filter: note });
    holdToSizes(bytes, sizes);
    const entries = unzipSync(bytes, { filter: ({ name }) => sizes.has(name) });
    return Object.entries(entries).map(([name, contents]) => ({ path: plainPath(name), bytes: contents }));
  } catch (error) {
    throw error instanceof ImportRefusal
      ? error
      : new ImportRefusal(`${archive} is a damaged zip, or an encrypted one.`);
  }
}

/** A bomb may understate its sizes, and `unzipSync` would work through all of it and cut each file short. */
function holdToSizes(zip: Uint8Array, sizes: ReadonlyMap<string, number>): void {
  let isHonest = true;
  const stream = new Unzip((file) => {
    let room = sizes.get(file.name) ?? -1;
    if (room < 0) return;
    file.ondata = (_, chunk) => {
      room -= chunk?.length ?? 0;
      isHonest &&= room >= 0;
    };
    file.start();
  });
  stream.register(UnzipInflate);
  const step = 8192;
  for (let at = 0; at < zip.length && isHonest; at += step) stream.push(zip.subarray(at, at + step));
  if (!isHonest) throw new Error('A file is larger than the directory says.');
}

function ungzip({ path, bytes }: RawFile): RawFile {
  const unpacked = gunzip(bytes, 32 * 2 ** 20);
  if (!unpacked) throw new ImportRefusal(`${path} is damaged gzip data, or unpacks to more than 32 MB.`);
  return { path: path.replace(/\.gz$/, ''), bytes: unpacked };
}
