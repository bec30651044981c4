/** The last `capacity` bytes of a host's output. Offsets count from its very first byte. */
export class LogBuffer {
  private ring: Buffer | undefined;
  length = 0;

  constructor(private readonly capacity: number) {}

  append(output: Uint8Array | string): void {
    const bytes =
      typeof output === 'string'
        ? Buffer.from(output)
        : Buffer.from(output.buffer, output.byteOffset, output.length);
    const kept = bytes.subarray(-this.capacity);
    this.ring ??= Buffer.alloc(this.capacity);
    this.length += bytes.length;
    const beforeWrap = kept.copy(this.ring, (this.length - kept.length) % this.capacity);
    kept.copy(this.ring, 0, beforeWrap);
  }

  /** Up to `most` bytes from an offset, or from the oldest one that is still kept. */
  read(offset: number, most: number): { from: number; bytes: Buffer } {
    const from = Math.min(Math.max(offset, this.length - this.capacity), this.length);
    const bytes = Buffer.alloc(Math.min(most, this.length - from));
    const beforeWrap = this.ring?.copy(bytes, 0, from % this.capacity) ?? 0;
    this.ring?.copy(bytes, beforeWrap);
    return { from, bytes };
  }
}
