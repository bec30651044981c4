import { toBytes } from '../bytes.ts';
import { isRecord, type Path } from '../path.ts';
import { type SpannedText, SpanWriter } from '../spans.ts';
import { goScalar, hasLineBreak } from './go-scalar.ts';

/**
 * JSON data as gopkg.in/yaml.v3 writes it with an indent of two, less the line feeds at its end.
 * A span's path is that of its value in the data, and in a map it includes the key.
 */
export function writeGoYaml(data: unknown, header = ''): SpannedText {
  const writer = new GoYamlWriter();
  writer.write(header);
  writer.value(data, [], 0);
  const text = writer.text.replace(/(?<!\n)\n+$/, '');
  return { text, spans: writer.spans.map((span) => ({ ...span, to: Math.min(span.to, text.length) })) };
}

const longestSimpleKey = 128;

class GoYamlWriter extends SpanWriter {
  /** Only a block scalar ends its own last line. */
  private isLineEnded = false;

  /** Writes from where the text ends. The value's further lines start in `column`. */
  value(data: unknown, path: Path, column: number): void {
    const members = membersOf(data);
    for (const [index, [step, member]] of members.entries()) {
      if (index > 0) this.startLine(column);
      const inner = [...path, step];
      this.within(inner, () => {
        if (typeof step === 'string') this.key(step, membersOf(member).length > 0, column);
        else this.write('- ');
        this.value(member, inner, column + 2);
      });
    }
    if (members.length > 0) return;
    if (Array.isArray(data)) this.write('[]');
    else if (isRecord(data)) this.write('{}');
    else this.scalar(data, column);
  }

  private key(key: string, holdsBlock: boolean, column: number): void {
    const isSimple = !hasLineBreak(key) && toBytes(key).length <= longestSimpleKey;
    if (!isSimple) this.write('? ');
    this.scalar(key, column + 2);
    if (!isSimple) this.startLine(column);
    this.write(':');
    if (isSimple && holdsBlock) this.startLine(column + 2);
    else this.write(' ');
  }

  private scalar(data: unknown, column: number): void {
    const text = goScalar(data, column);
    this.write(text);
    this.isLineEnded = hasLineBreak(text.slice(-1));
  }

  private startLine(column: number): void {
    this.write((this.isLineEnded ? '' : '\n') + ' '.repeat(column));
    this.isLineEnded = false;
  }
}

function membersOf(data: unknown): [string | number, unknown][] {
  if (Array.isArray(data)) return [...data.entries()];
  const entries = isRecord(data) ? Object.entries(data) : [];
  return entries.filter(([, member]) => member !== undefined).sort(([a], [b]) => compareKeys(a, b));
}

/** Go's order is a natural one: `a2` comes before `a10`. Letters follow all else, except after a digit. */
function compareKeys(first: string, second: string): number {
  const [a, b] = [[...first], [...second]];
  const at = a.findIndex((character, index) => character !== b[index]);
  const [left, right] = [a[at], b[at]];
  if (left === undefined || right === undefined) return a.length - b.length;

  const byCode = Number(left.codePointAt(0)) - Number(right.codePointAt(0));
  const sharedDigits = /\d*$/.exec(a.slice(0, at).join(''))?.[0] ?? '';
  const letters = [left, right].filter((character) => /\p{L}/u.test(character));
  if (letters.length === 2) return byCode;
  if (letters.length === 1) return (letters[0] === left) === (sharedDigits !== '') ? -1 : 1;

  const [x = '', y = ''] = [a, b].map((key) => /^\d*/.exec(key.slice(at).join(''))?.[0]);
  // Inside a number, a zero isn't a leading one.
  const lead = /[1-9]/.test(sharedDigits) ? '1' : '0';
  return Number(lead + x) - Number(lead + y) || x.length - y.length || byCode;
}
