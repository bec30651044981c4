import { lineEnd, nextLine } from '../lines.ts';
import type { ScalarNode } from './nodes.ts';

/** A function from an index in a scalar's text to the offset in the YAML at which that character was written. */
export function offsetsInScalar(yaml: string, node: ScalarNode): (index: number) => number {
  const offsets = node.style === 'literal' ? literalOffsets(yaml, node) : foldedOffsets(yaml, node);
  return (index) => offsets[index] ?? node.to;
}

/** Each line of a `|` block is the end of a line of the YAML. */
function literalOffsets(yaml: string, { text, from }: ScalarNode): number[] {
  let start = nextLine(yaml, from);
  return text.split('\n').flatMap(({ length }) => {
    const first = lineEnd(yaml, start) - length;
    start = nextLine(yaml, start);
    return Array.from({ length: length + 1 }, (_, column) => first + column);
  });
}

const escapeLengths: Record<string, number> = { x: 4, u: 6, U: 10 };

/** The other styles fold white space and may have escapes, but keep all else in its order. */
function foldedOffsets(yaml: string, { text, style, from, to }: ScalarNode): number[] {
  let at = style === 'folded' ? nextLine(yaml, from) : from + Number(style !== 'plain');
  return Array.from({ length: text.length }, (_, index) => {
    const char = text.charAt(index);
    const isEscape = (): boolean => style === 'double' && yaml[at] === '\\';
    const isFolded = (): boolean =>
      isEscape() ? /[\r\n]/.test(yaml.charAt(at + 1)) : /\s/.test(yaml.charAt(at));
    while (at < to && yaml[at] !== char && isFolded() && !/\s/.test(char)) at++;
    const offset = Math.min(at, to);
    if (isEscape() && !isFolded()) at += escapeLengths[yaml.charAt(at + 1)] ?? 2;
    else if (yaml[at] === char) at += style === 'single' && char === "'" ? 2 : 1;
    return offset;
  });
}
