import { Gunzip } from 'fflate';

export function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

/** `undefined` where the bytes aren't gzip, or unpack to more than `limit` bytes. */
export function gunzip(bytes: Uint8Array, limit = 32 * 2 ** 20): Uint8Array | undefined {
  if (!isGzip(bytes)) return undefined;
  const chunks: Uint8Array[] = [];
  let size = 0;
  const stream = new Gunzip((chunk) => {
    chunks.push(chunk);
    size += chunk.length;
  });
  // Deflate expands by about a thousand at most, so small steps notice a bomb early.
  const step = 4096;
  try {
    for (let at = 0; at < bytes.length && size <= limit; at += step) {
      stream.push(bytes.subarray(at, at + step), at + step >= bytes.length);
    }
  } catch {
    return undefined;
  }
  if (size > limit) return undefined;
  const unpacked = new Uint8Array(size);
  let offset = 0;
  for (const chunk of chunks) {
    unpacked.set(chunk, offset);
    offset += chunk.length;
  }
  return unpacked;
}
