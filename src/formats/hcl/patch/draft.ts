import { newlineOf } from '../../lines.ts';
import type { Path } from '../../path.ts';
import { rememberRecent } from '../../remember.ts';
import type { Range, Span, SpannedText } from '../../spans.ts';
import { overlaps } from '../../spans.ts';
import type { BodyNode, HclDocument, Member } from '../ast.ts';
import { parseHcl } from '../parse.ts';
import type { HclSyntax } from '../tree.ts';
import { join } from '../write-value.ts';
import { isAligned, realign } from './align.ts';
import { applyEdits, applyMoves, type Edit, type Move } from './edits.ts';
import { codeLines } from './lines.ts';

/** Marks an opening brace among the spans, so that it is followed through edits and moves like them. */
const toRealign: Path = [];

/** Each keystroke patches the same module again, and so does each resource in it. */
const parseRecent = rememberRecent(64, (text: string, syntax: HclSyntax) => {
  const expected = parseHcl(text, syntax);
  return expected.error ? parseHcl(text) : expected;
});

/** One file, and the changes planned for it. All offsets are in the text as it was read. */
export class Draft implements HclDocument {
  /** Always ends in a newline, so that every line is alike. `finish` takes an added one off again. */
  readonly text: string;
  readonly syntax: HclSyntax;
  readonly body: BodyNode[];
  readonly newline: string;
  readonly edits: Edit[] = [];
  private readonly lacksFinalNewline: boolean;
  private readonly spans: Span[] = [];
  private readonly bracesSeen = new Set<number>();
  private readonly permutations: Move[][] = [];

  constructor(original: string, syntax: HclSyntax) {
    this.newline = newlineOf(original);
    this.lacksFinalNewline = original !== '' && !original.endsWith('\n');
    this.text = this.lacksFinalNewline ? original + this.newline : original;
    const parsed = parseRecent(this.text, syntax);
    this.syntax = parsed.error ? syntax : parsed.syntax;
    this.body = parsed.error ? [] : parsed.body;
  }

  mark({ from, to }: Range, path: Path | undefined): void {
    if (path) this.spans.push({ path, from, to });
  }

  /** Puts in what the writer wrote, with this file's line ends. */
  replace({ from, to }: Range, ...pieces: (string | SpannedText)[]): void {
    const insert = join(pieces);
    this.edits.push({ from, to, insert: this.newline === '\n' ? insert : withCrlf(insert) });
  }

  insert(at: number, ...pieces: (string | SpannedText)[]): void {
    this.replace({ from: at, to: at }, ...pieces);
  }

  isEdited(range: Range): boolean {
    return this.edits.some((edit) => overlaps(edit, range));
  }

  permute(moves: Move[]): void {
    this.permutations.push(moves);
  }

  /** Has the `=` signs inside the brace at `open` aligned at the end, if they are now. */
  keepAligned(open: number, members: readonly Member[]): void {
    if (this.bracesSeen.has(open)) return;
    this.bracesSeen.add(open);
    if (isAligned(this.text, members)) this.mark({ from: open, to: open + 1 }, toRealign);
  }

  finish(): SpannedText {
    const edited = applyEdits({ text: this.text, spans: this.spans }, this.edits);
    const lengthOf = (moves: Move[]): number => moves.reduce((sum, { slot }) => sum + slot.to - slot.from, 0);
    let result: SpannedText = edited;
    // Inner lists first: they leave the offsets around them as they are.
    for (const moves of this.permutations.toSorted((a, b) => lengthOf(a) - lengthOf(b))) {
      const followed = moves.map(({ slot, source }) => ({
        slot: edited.follow(slot),
        source: edited.follow(source),
      }));
      result = applyMoves(result, followed);
    }
    const braces = new Set(result.spans.filter(({ path }) => path === toRealign).map(({ from }) => from));
    const { text, spans } = braces.size > 0 ? realign(result, braces, this.syntax) : result;
    return {
      text: this.lacksFinalNewline ? text.replace(/\r?\n$/, '') : text,
      spans: spans.filter(({ path }) => path !== toRealign),
    };
  }
}

/** The lines of a heredoc are left alone: Terraform would keep a CR there as part of the value. */
function withCrlf(written: SpannedText): SpannedText {
  const edits = codeLines(written.text)
    .filter(({ line }) => /(?<!\r)\n$/.test(line))
    .map(({ line, from }) => ({
      from: from + line.length - 1,
      to: from + line.length - 1,
      insert: join(['\r']),
    }));
  return applyEdits(written, edits);
}
