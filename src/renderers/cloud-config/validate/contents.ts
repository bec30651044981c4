import { strFromU8, strToU8 } from 'fflate';
import { fromGoBase64, toBytes } from '../../../formats/bytes.ts';
import { gunzip, isGzip } from '../../../formats/gzip/gunzip.ts';
import type { ScalarNode } from '../../../formats/yaml/nodes.ts';
import type { WrittenFile } from '../../../schemas/cloud-config/lists.ts';

/** A scalar in a text field. `!!binary` gives a character per byte, which is how bare gzip is written. */
export function scalarText({ tag, text }: ScalarNode): string {
  return tag === '!!binary' ? strFromU8(fromGoBase64(text) ?? new Uint8Array(), true) : text;
}

/** The bytes of a file, or `undefined` where they aren't in its encoding. */
export function decodeContents({ content = '', encoding }: WrittenFile): Uint8Array | undefined {
  if (!encoding) return toBytes(content);
  const packed = encoding.endsWith('64') ? fromGoBase64(content) : strToU8(content, true);
  if (!packed || !encoding.startsWith('gz')) return packed;
  const hasHeader = isGzip(packed) && packed[2] === 8 && packed.length >= 10;
  // Past a sound header, coreos-cloudinit keeps quiet about damage.
  return hasHeader ? (gunzip(packed) ?? new Uint8Array()) : undefined;
}
