import type { Range } from '../spans.ts';
import { type BlockNode, type BodyNode, type EntryNode, type ExpressionNode, plainText } from './ast.ts';
import { bareKey, readExpression } from './parse-expression.ts';
import { readHeredoc, readQuoted } from './parse-template.ts';
import { identifier, type Scanner } from './scanner.ts';

const equals = /=(?!=)/y;
const legacyName = /[\p{L}_][\p{L}\p{Nd}_.-]*/uy;
const legacyLiteralPattern =
  /(?:true|false|-?(?:0[xX][\da-fA-F]+|\d+(?:\.\d*)?(?:[eE][-+]?\d+)?))(?![\w.-])/y;

/** Attributes and blocks, up to a closing brace or the end of the text. */
export function readBody(scanner: Scanner): BodyNode[] {
  const body: BodyNode[] = [];
  const attributes = new Set<string>();
  while (scanner.skip(true) < scanner.text.length && !scanner.sees('}')) {
    const item = readItem(scanner);
    if (item.type === 'attribute') {
      if (attributes.has(item.name)) scanner.fail(`\`${item.name}\` is set twice. Remove one.`, item.from);
      attributes.add(item.name);
    }
    body.push(item);
    if (scanner.legacy) scanner.take(',');
    else if (!scanner.seesLineEnd()) scanner.unexpected('a new line');
  }
  return body;
}

function readItem(scanner: Scanner): BodyNode {
  const from = scanner.skip();
  const name = scanner.legacy
    ? readLabel(scanner, 'an attribute or a block')
    : scanner.expect(identifier, 'the name of an attribute or a block');
  const nameTo = scanner.end;
  if (!scanner.take(equals)) return readBlock(scanner, name, from);
  const value = scanner.legacy ? readLegacyValue(scanner) : readExpression(scanner);
  return { type: 'attribute', name, nameTo, value, from, to: value.to };
}

function readBlock(scanner: Scanner, name: string, from: number): BlockNode {
  const labels: string[] = [];
  const labelRanges: Range[] = [];
  while (!scanner.sees('{')) {
    const labelFrom = scanner.at;
    labels.push(readLabel(scanner, labels.length === 0 ? '`=` or `{`' : '`{`'));
    labelRanges.push({ from: labelFrom, to: scanner.end });
  }
  const open = scanner.at;
  scanner.expect('{');
  const body = scanner.nested(() => {
    if (scanner.legacy || scanner.seesLineEnd() || scanner.sees('}')) return readBody(scanner);
    const only = readItem(scanner);
    if (only.type === 'block' || !scanner.sees('}')) {
      scanner.fail('A block on one line holds one attribute at most. Start a new line after `{`.', only.from);
    }
    return [only];
  });
  scanner.close('}', open);
  return { type: 'block', name, labels, labelRanges, open, body, from, to: scanner.end };
}

function readLabel(scanner: Scanner, wanted: string): string {
  scanner.count();
  if (!scanner.sees('"')) return scanner.expect(scanner.legacy ? legacyName : identifier, wanted);
  const label = readQuoted(scanner);
  if (scanner.legacy) return plainText(label) ?? scanner.text.slice(label.from + 1, label.to - 1);
  return plainText(label) ?? scanner.fail('A label is plain text, without `${…}`.', label.from);
}

/** Terraform 0.11 has only data outside its strings. */
function readLegacyValue(scanner: Scanner): ExpressionNode {
  const from = scanner.skip(true);
  if (scanner.sees('"')) return readQuoted(scanner);
  if (scanner.sees('<<')) return readHeredoc(scanner);
  if (scanner.take('[')) return scanner.nested(() => readLegacyList(scanner, from), true);
  if (scanner.take('{')) return scanner.nested(() => readLegacyObject(scanner, from), true);
  const literal = scanner.expect(
    legacyLiteralPattern,
    'a value (in Terraform 0.11, expressions go inside "${…}")',
  );
  return { type: 'literal', value: legacyLiteral(literal), from, to: scanner.end };
}

function legacyLiteral(text: string): number | boolean {
  if (text === 'true' || text === 'false') return text === 'true';
  if (text.startsWith('-')) return -legacyLiteral(text.slice(1));
  return /^0[0-7]+$/.test(text) ? Number.parseInt(text, 8) : Number(text);
}

function readLegacyList(scanner: Scanner, from: number): ExpressionNode {
  const items: ExpressionNode[] = [];
  while (scanner.skip() < scanner.text.length && !scanner.sees(']')) {
    scanner.count();
    items.push(readLegacyValue(scanner));
    if (!scanner.take(',')) break;
  }
  scanner.close(']', from, '`,` or `]`');
  return { type: 'list', items, from, to: scanner.end };
}

function readLegacyObject(scanner: Scanner, open: number): ExpressionNode {
  const entries: EntryNode[] = [];
  while (scanner.skip() < scanner.text.length && !scanner.sees('}')) {
    const from = scanner.at;
    const name = readLabel(scanner, 'a key');
    const nameTo = scanner.end;
    if (!scanner.sees('{')) scanner.expect(equals, '`=` after the key');
    const value = readLegacyValue(scanner);
    entries.push({
      type: 'entry',
      key: bareKey(name, from, nameTo),
      name,
      nameTo,
      value,
      from,
      to: value.to,
    });
    scanner.take(',');
  }
  scanner.close('}', open);
  return { type: 'object', entries, from: open, to: scanner.end };
}
