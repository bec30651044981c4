import type { Diagnostic } from '../formats/diagnostic.ts';
import { type Path, pathKey } from '../formats/path.ts';
import { offsetsIn, type Position, positionsIn, spanAt } from '../formats/spans.ts';
import type { RenderedFile } from '../renderers/renderer.ts';

/** Gives each diagnostic that has a field its line, and each that has a line its field. */
export function locate(diagnostics: readonly Diagnostic[], files: readonly RenderedFile[]): Diagnostic[] {
  if (diagnostics.length === 0) return [];
  const indexes = files.filter(({ role }) => role === 'source').map((file) => new FileIndex(file));
  return diagnostics.map((diagnostic) => {
    const { path, file, line, column = 1, inlineLine } = diagnostic;
    const named = indexes.filter((index) => index.file.path === file);
    if (line !== undefined)
      return path ? diagnostic : { ...diagnostic, path: named[0]?.fieldAt({ line, column }) };
    const place = path && placeOf(path, file ? named : indexes);
    return { ...diagnostic, ...place, ...(place && inlineLine && inHeredoc(place, inlineLine, files)) };
  });
}

/** If the field's value is a heredoc, the start of one of its lines. */
function inHeredoc(
  field: { file: string } & Position,
  inlineLine: number,
  files: readonly RenderedFile[],
): Position | undefined {
  const lines = files.find(({ path }) => path === field.file)?.text.split('\n') ?? [];
  const line = field.line + inlineLine;
  if (!/<<-?[\w-]+\r?$/.test(lines[field.line - 1] ?? '')) return undefined;
  return { line, column: Math.max(lines[line - 1]?.search(/\S/) ?? 0, 0) + 1 };
}

/** Where a field was written or, for one that is unset, where the nearest group around it was. */
function placeOf(path: Path, indexes: FileIndex[]): ({ file: string } & Position) | undefined {
  for (let length = path.length; length >= 0; length--) {
    for (const index of indexes) {
      const position = index.positionOf(path.slice(0, length));
      if (position) return { file: index.file.path, ...position };
    }
  }
  return indexes[0] && { file: indexes[0].file.path, line: 1, column: 1 };
}

class FileIndex {
  private readonly starts = new Map<string, number>();
  // Finding a large file's lines is slow, and most files have no problem in them.
  private positionAt?: (offset: number) => Position;
  private offsetAt?: (position: Position) => number;

  constructor(readonly file: RenderedFile) {
    for (const { path, from } of file.spans) {
      const key = pathKey(path);
      this.starts.set(key, Math.min(from, this.starts.get(key) ?? from));
    }
  }

  positionOf(path: Path): Position | undefined {
    const start = this.starts.get(pathKey(path));
    if (start === undefined) return undefined;
    this.positionAt ??= positionsIn(this.file.text);
    return this.positionAt(start);
  }

  fieldAt(position: Position): Path | undefined {
    this.offsetAt ??= offsetsIn(this.file.text);
    return spanAt(this.file.spans, this.offsetAt(position))?.path;
  }
}
