import { toText } from '../../../formats/bytes.ts';
import { decodeDataUrl } from '../../../formats/data-url.ts';
import { gunzip, isGzip } from '../../../formats/gzip/gunzip.ts';
import type { Path, Values } from '../../../formats/path.ts';
import { JsonFault, jsonPath } from './read-json.ts';

const maxMegabytes = 10;

/** Decodes the files embedded in one config, within one limit on what they unpack to. */
export class EmbeddedFiles {
  private room = maxMegabytes * 2 ** 20;

  /** The text in a data URL. Anything remote or binary has none, and stays as it is. */
  textOf({ source, compression }: Values, path: Path): string | undefined {
    const bytes = typeof source === 'string' ? decodeDataUrl(source) : undefined;
    if (!bytes || !compression) return bytes && toText(bytes);
    if (compression !== 'gzip' || !isGzip(bytes)) return undefined;
    const unpacked = gunzip(bytes, this.room);
    if (!unpacked) {
      throw new JsonFault(
        'ignition-gzip',
        `The gzip data at ${jsonPath(path)} is damaged, or unpacks past ${maxMegabytes} MB, the most that Kindling reads from one config.`,
      );
    }
    this.room -= unpacked.length;
    return toText(unpacked);
  }

  /**
   * The same, for a source language that can't compress. Text that is gzipped stays so, or the user data
   * would grow, perhaps past its cloud's limit.
   */
  uncompressedTextOf(contents: Values, path: Path): string | undefined {
    const text = this.textOf(contents, path);
    return contents.compression ? undefined : text;
  }
}
