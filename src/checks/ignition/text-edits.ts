import type { Diagnostic, Fix } from '../../formats/diagnostic.ts';
import { lineEnd, lineStart, newlineOf, nextLine } from '../../formats/lines.ts';
import { octal } from '../../formats/mode.ts';
import { isRecord, startsWith } from '../../formats/path.ts';
import { type Splice, sharedEnds, spliced } from '../../formats/splice.ts';
import { isBlockScalar, type ScalarNode, type YamlNode } from '../../formats/yaml/nodes.ts';
import { inlineText } from '../../formats/yaml/style.ts';
import { mapping, scalar, sequence, type YamlTree } from '../../formats/yaml/tree.ts';
import { writeYaml } from '../../formats/yaml/write.ts';
import type { Spot, WrittenConfig } from './spot.ts';

/**
 * Rules give their fixes as values. A config that is held as text has no fields for them, so there they
 * become edits of the rendered YAML, carried back into the template. One that can't be carried is dropped.
 */
export function withTextEdits(diagnostic: Diagnostic, configs: readonly WrittenConfig[]): Diagnostic {
  const { fix, ...unfixed } = diagnostic;
  const path = fix?.edits?.[0]?.path ?? [];
  const config = configs.find(
    ({ reading: { heldAs, field } }) =>
      heldAs !== 'form' && path.length > field.length && startsWith(path, field),
  );
  if (!fix?.edits || !config) return fix ? diagnostic : unfixed;
  const edits = fix.edits.map(({ path, value }) => {
    const edit = editFor(config.root.at(...path.slice(config.reading.field.length)), value);
    return edit && inSource(edit, config);
  });
  return edits.every((edit) => edit !== undefined)
    ? { ...unfixed, fix: { ...fixInText(config, fix.title, edits), ...(fix.guess && { guess: true }) } }
    : unfixed;
}

/** A fix from edits of a config's source. Those at one place are given in the order of the text. */
export function fixInText({ reading }: WrittenConfig, title: string, edits: Splice[]): Fix {
  const { file, source, heldAs, field } = reading;
  const lastFirst = edits.toSorted((a, b) => a.from - b.from).toReversed();
  if (heldAs !== 'inline') return { title, textEdits: lastFirst.map((edit) => ({ file, ...edit })) };
  return { title, edits: [{ path: field, value: spliced(source, lastFirst) }] };
}

/** The edit of the rendered YAML that gives a spot this value. */
export function editFor(spot: Spot, value: unknown): Splice | undefined {
  const { node, path } = spot;
  if (value === undefined) return spot.entry ? removal(spot) : itemRemoval(spot);
  if (!node) return addition(spot, value);
  if (node.type !== 'scalar' || node.alias) return undefined;
  if (isBlockScalar(node))
    return continuation(spot, node, String(value)) ?? changedBlock(spot, node, String(value));
  const tree = treeOf(value, path.at(-1));
  const isReplaceable = spot.isSet && spot.isLiteral && (tree.type === 'scalar' || tree.type === 'verbatim');
  return isReplaceable ? { from: node.from, to: node.to, insert: inlineText(tree) } : undefined;
}

function removal({ config, entry }: Spot): Splice | undefined {
  if (!entry) return undefined;
  const { text } = config.reading;
  const from = lineStart(text, entry.keyNode.from);
  const isAlone = text.slice(from, entry.keyNode.from).trim() === '';
  const to = endOfLastLine(text, entry.value);
  const fillsLine = isAlone && /^\s*(#.*)?$/.test(text.slice(entry.value.to, to));
  if (!fillsLine) return undefined;
  // The line break above it goes along, or for the first line, the one below.
  return text[from - 1] === '\n'
    ? { from: lineEnd(text, from - 2), to, insert: '' }
    : { from, to: nextLine(text, to), insert: '' };
}

/** An only item takes its list along, and so on up, since an empty key would be null. */
function itemRemoval({ config, node, parent, path }: Spot): Splice | undefined {
  const { text } = config.reading;
  const list = parent?.node;
  if (!parent || !node || list?.type !== 'list' || list.flow || list.alias) return undefined;
  if (list.items.length === 1) return removal(outermostAlone(parent));
  const dash = list.dashes[Number(path.at(-1))] ?? 0;
  return { from: lineEnd(text, lineStart(text, dash) - 2), to: endOfLastLine(text, node), insert: '' };
}

function outermostAlone(spot: Spot): Spot {
  const { parent } = spot;
  const isAlone = parent?.entry && parent.node?.type === 'map' && parent.node.entries.length === 1;
  return isAlone ? outermostAlone(parent) : spot;
}

/** A block of text ends after its last line break. */
function endOfLastLine(text: string, { from, to }: YamlNode): number {
  return lineEnd(text, from + text.slice(from, to).trimEnd().length);
}

/** A new key or item goes right under the line that opens its parent, where no directive can be around it. */
function addition({ config, parent, path }: Spot, value: unknown): Splice | undefined {
  const { text } = config.reading;
  const [node, step] = [parent?.node, path.at(-1) ?? ''];
  if (parent && !node) return addition(parent, typeof step === 'number' ? [value] : { [step]: value });
  if (!node || node.type === 'scalar' || node.flow || node.alias) return undefined;
  const first = node.type === 'map' ? node.entries[0] : undefined;
  const opener = parent?.entry?.keyNode ?? (first?.value.type === 'scalar' ? first.value : undefined);
  const start = node.type === 'list' ? node.dashes[0] : first?.keyNode.from;
  if (!opener || start === undefined || isBlockScalar(opener)) return undefined;
  const tree = treeOf(value, step);
  const written = writeYaml(typeof step === 'number' ? sequence([tree]) : mapping({ [step]: tree })).text;
  // The top has no line that opens it.
  const after = parent?.parent ? opener.to : text.trimEnd().length;
  return linesAfter(text, after, written, start - lineStart(text, start));
}

/** More lines at the end of a block of text. */
function continuation({ config }: Spot, node: ScalarNode, value: string): Splice | undefined {
  const { text } = config.reading;
  const kept = node.text.trimEnd();
  if (node.style !== 'literal' || !value.startsWith(`${kept}\n`)) return undefined;
  const block = text.slice(node.from, node.to).trimEnd();
  const margin = /\n( *)\S/.exec(block)?.[1]?.length ?? 0;
  return linesAfter(text, node.from + block.length, value.slice(kept.length + 1), margin);
}

/** The characters by which a block of text differs from one with this value. */
function changedBlock({ config }: Spot, node: ScalarNode, value: string): Splice | undefined {
  const { text } = config.reading;
  // The first line of text sets the block's margin.
  if (node.style !== 'literal' || [node.text, value].some((one) => !/^\n*\S/.test(one))) return undefined;
  const start = nextLine(text, node.from);
  const before = text.slice(start, node.to).trimEnd();
  const margin = /^ *(?=\S)/m.exec(before)?.[0] ?? '';
  const after = value
    .trimEnd()
    .replace(/^(?=.)/gm, margin)
    .replaceAll('\n', newlineOf(text));
  const [same, sameAtEnd] = sharedEnds(before, after);
  return {
    from: start + same,
    to: start + before.length - sameAtEnd,
    insert: after.slice(same, after.length - sameAtEnd),
  };
}

function linesAfter(text: string, offset: number, lines: string, margin: number): Splice {
  const at = lineEnd(text, offset);
  const indented = lines
    .trimEnd()
    .split('\n')
    .map((line) => line && ' '.repeat(margin) + line);
  return { from: at, to: at, insert: ['', ...indented].join(newlineOf(text)) };
}

/** The same edit in the template, if the template has that text as it stands. */
export function inSource({ from, to, insert }: Splice, { reading }: WrittenConfig): Splice | undefined {
  const { source, text, sourceOffset } = reading;
  const start = from < text.length ? sourceOffset(from) : source.length;
  const isWritten = source.startsWith(text.slice(from, Math.max(to, from + 1)), start);
  return isWritten ? { from: start, to: start + to - from, insert } : undefined;
}

function treeOf(value: unknown, key: string | number | undefined): YamlTree {
  if (Array.isArray(value)) return sequence(value.map((item, index) => treeOf(item, index)));
  if (isRecord(value)) {
    return mapping(
      Object.fromEntries(Object.entries(value).map(([name, item]) => [name, treeOf(item, name)])),
    );
  }
  const isMode = typeof value === 'number' && String(key).endsWith('mode');
  return isMode ? { type: 'verbatim', source: octal(value) } : scalar(value as string | number | boolean);
}
