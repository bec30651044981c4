import { bisect } from '../../formats/bisect.ts';
import type { Diagnostic } from '../../formats/diagnostic.ts';
import { offsetsIn, positionsIn, type Span } from '../../formats/spans.ts';
import type { Insertion, RenderedTemplate } from '../../formats/template/types.ts';
import type { Cause } from '../../formats/template/unknown.ts';
import type { RenderedFile } from '../renderer.ts';

/** A source file as the consuming tool gets it, with the way back to where each part was written. */
export interface Expansion {
  source: RenderedFile;
  text: string;
  /** The source's spans, moved to where their text has landed. */
  spans: Span[];
  insertions: Insertion[];
  /** The missing values that it has placeholders for. */
  causes: readonly Cause[];
  /** The conditions and the loops' collections that were guessed at. */
  guessed: string[];
  /** Where in the source an offset of `text` came from. */
  sourceOffset(offset: number): number;
  /** Moves a diagnostic from its line and column in `text` to those in the source. */
  trace(diagnostic: Diagnostic): Diagnostic;
}

/** Without `rendered`, the source is no template, and stands for itself. */
export function expansionOf(source: RenderedFile, rendered?: RenderedTemplate): Expansion {
  const text = rendered?.text ?? source.text;
  const offsetAt = offsetsIn(text);
  const positionAt = positionsIn(source.text);
  const sourceOffset = (offset: number): number => rendered?.sourceOffset(offset) ?? offset;

  // A loop repeats text, but only inside one field, so the offsets at which fields meet stay in order.
  const outputOffset = (wanted: number): number => bisect(text.length, (at) => sourceOffset(at) < wanted);
  const moved = ({ path, from, to }: Span): Span => ({
    path,
    from: outputOffset(from),
    to: outputOffset(to),
  });

  return {
    source,
    text,
    spans: rendered ? source.spans.map(moved) : source.spans,
    insertions: rendered?.insertions ?? [],
    guessed: rendered?.guessed ?? [],
    causes: rendered?.causes ?? [],
    sourceOffset,
    trace(diagnostic) {
      const { line, column = 1 } = diagnostic;
      const inSource = { ...diagnostic, file: source.path };
      if (!rendered || line === undefined) return inSource;
      return { ...inSource, ...positionAt(sourceOffset(offsetAt({ line, column }))) };
    },
  };
}
