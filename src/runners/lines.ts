const longestLine = 8192;

/** Cuts chunks into lines. Unlike readline's, its memory is bounded: a line that never ends is cut too. */
export class LineSplitter {
  private readonly decoder = new TextDecoder();
  private rest = '';

  push(chunk: Uint8Array): string[] {
    const lines = (this.rest + this.decoder.decode(chunk, { stream: true })).split(/\r?\n/);
    this.rest = lines.pop() ?? '';
    return this.rest.length > longestLine ? [...lines, ...this.flush()] : lines;
  }

  flush(): string[] {
    const { rest } = this;
    this.rest = '';
    return rest ? [rest] : [];
  }
}
