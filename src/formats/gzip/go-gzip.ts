import { BitWriter } from './bit-writer.ts';
import { deflate } from './deflate.ts';

/** No name and no time; best compression; an unknown system. */
const header = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 2, 0xff];

const crcTable = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

/**
 * The very bytes that Go's gzip gives at its best compression. Any other encoder would make user data that
 * differs from Butane's, and a change in user data can replace a running machine.
 *
 * Deflate leaves an encoder many choices: which matches to take, where to end a block, how to break ties between
 * codes. The ones made in this folder are those of Go's compress/flate at level 9 (the Go Authors, BSD 3-Clause
 * licence), whose lazy matching in turn follows zlib, by Jean-loup Gailly and Mark Adler.
 */
export function goGzip(bytes: Uint8Array): Uint8Array {
  // No token takes more than nine bits for each byte that it stands for.
  const out = new BitWriter(Math.ceil(bytes.length * 1.13) + 64);
  for (const byte of header) out.write(byte, 8);
  deflate(bytes, out);
  for (const word of [crc32(bytes), bytes.length]) {
    out.write(word, 16);
    out.write(word >>> 16, 16);
  }
  return out.written();
}

function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (const byte of bytes) crc = (crcTable[(crc ^ byte) & 0xff] ?? 0) ^ (crc >>> 8);
  return ~crc;
}
