import { lineEnd, lineStart, newlineOf } from '../../lines.ts';
import type { Range } from '../../spans.ts';
import type { Splice } from '../../splice.ts';
import { descendants, type MapNode, placeOf, type YamlNode } from '../nodes.ts';
import { houseLayout, type Layout, YamlWriter } from '../write.ts';

/** The text being patched, seen as lines and columns. */
export class Source {
  readonly text: string;
  /** How this text indents, so that what is added looks like what is there. */
  readonly layout: Layout;

  constructor(text: string, root: YamlNode) {
    this.text = text;
    const nodes = descendants(root);
    this.layout = {
      step: this.stepTo('map', nodes) ?? houseLayout.step,
      listStep: this.stepTo('list', nodes) ?? houseLayout.listStep,
      newline: newlineOf(text),
      isJson: this.match(/\{\s*"/y, root.from) !== '',
    };
  }

  slice({ from, to }: Range): string {
    return this.text.slice(from, to);
  }

  /** A part of the text, with some edits inside it applied. */
  edited(edits: readonly Splice[], { from, to }: Range = { from: 0, to: this.text.length }): string {
    let result = '';
    let at = from;
    for (const edit of edits.toSorted((a, b) => a.from - b.from)) {
      result += this.text.slice(at, edit.from) + edit.insert;
      at = edit.to;
    }
    return result + this.text.slice(at, to);
  }

  lineStart(offset: number): number {
    return lineStart(this.text, offset);
  }

  lineEnd(offset: number): number {
    return lineEnd(this.text, offset);
  }

  column(offset: number): number {
    return offset - this.lineStart(offset);
  }

  /** What a sticky pattern matches at an offset. */
  match(pattern: RegExp, offset: number): string {
    pattern.lastIndex = offset;
    return pattern.exec(this.text)?.[0] ?? '';
  }

  /** The column of a block map's keys, which for a key with an anchor or a `?` is left of its text. */
  keyColumn(map: MapNode): number {
    const first = map.entries[0] ? placeOf(map.entries[0].keyNode) : map;
    return this.match(/ *(?:[-:] +)*/y, this.lineStart(first.from)).length;
  }

  write(writeParts: (writer: YamlWriter) => void): string {
    const writer = new YamlWriter(this.layout);
    writeParts(writer);
    return writer.text;
  }

  private stepTo(type: 'map' | 'list', nodes: YamlNode[]): number | undefined {
    for (const node of nodes) {
      if (node.type !== 'map' || node.flow || node.alias) continue;
      for (const { value } of node.entries) {
        if (value.type !== type || value.flow || value.alias) continue;
        const column = value.type === 'map' ? this.keyColumn(value) : this.column(value.from);
        return Math.max(column - this.keyColumn(node), type === 'map' ? 1 : 0);
      }
    }
    return undefined;
  }
}
