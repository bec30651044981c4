import { bisect } from '../formats/bisect.ts';
import type { Diagnostic, Fix, TextEdit, ValueEdit } from '../formats/diagnostic.ts';
import { getIn, type Path, pathKey, type Values } from '../formats/path.ts';
import { spliced } from '../formats/splice.ts';

export type Fixable = Diagnostic & { fix: Fix };

/**
 * The first problem, and those after it whose fixes can be applied with its own. Each fix was made for the
 * resource as it is, so no two may touch the same row or the same stretch of text.
 */
export function independentFixes(problems: readonly Fixable[], values: Values): Fixable[] {
  const [first] = problems;
  if (!first) return [];
  const style = styleOf(first.fix, values);
  if (style === 'mixed') return [first];
  const alike = problems.filter(({ fix }) => styleOf(fix, values) === style);
  return style === 'values' ? apartInValues(alike, values) : apartInText(alike, values);
}

/** One fix that does what these independent ones do. */
export function joinFixes(problems: readonly Fixable[], values: Values): Fix {
  const fixes = problems.map(({ fix }) => fix);
  const edits = fixes.flatMap((fix) => fix.edits ?? []);
  const isInFields = fixes.every((fix) => styleOf(fix, values) === 'field text');
  return {
    title: '',
    edits: isInFields ? joinedInText(edits, values) : joinedInRows(edits, values),
    textEdits: fixes.flatMap(({ textEdits = [] }) => textEdits),
  };
}

/** `field text` is a change within a field of many lines, such as a unit, or a template that has no form. */
function styleOf(
  { edits = [], textEdits = [] }: Fix,
  values: Values,
): 'file text' | 'field text' | 'values' | 'mixed' {
  if (textEdits.length > 0) return edits.length > 0 ? 'mixed' : 'file text';
  const isLong = (text: unknown): boolean => typeof text === 'string' && text.includes('\n');
  return edits.every(({ path, value }) => isLong(value) && isLong(getIn(values, path)))
    ? 'field text'
    : 'values';
}

function apartInText(problems: readonly Fixable[], values: Values): Fixable[] {
  const touched = new Set<string>();
  return problems.filter(({ fix: { edits = [], textEdits = [] } }) => {
    const splices = [...textEdits, ...edits.map((edit) => spliceOf(edit, values))];
    const places = splices.flatMap(({ file, from, to }) =>
      Array.from({ length: to - from + 1 }, (_, at) => `${from + at} ${file}`),
    );
    if (places.some((place) => touched.has(place))) return false;
    for (const place of places) touched.add(place);
    return true;
  });
}

/** The stretch in which a field's new text differs from its old. The field stands for the file. */
function spliceOf({ path, value }: ValueEdit, values: Values): TextEdit {
  const [old, text] = [String(getIn(values, path)), String(value)];
  // Halving lets the engine compare long stretches at once.
  const longest = (limit: number, isSame: (length: number) => boolean): number =>
    bisect(limit, (at) => isSame(at + 1));
  const shorter = Math.min(old.length, text.length);
  const from = longest(shorter, (length) => old.slice(0, length) === text.slice(0, length));
  const tail = longest(shorter - from, (length) => old.slice(-length) === text.slice(-length));
  return { file: pathKey(path), from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
}

function joinedInText(edits: readonly ValueEdit[], values: Values): ValueEdit[] {
  const fields = new Map<string, { path: Path; splices: TextEdit[] }>();
  for (const edit of edits) {
    const splice = spliceOf(edit, values);
    const field = fields.get(splice.file) ?? { path: edit.path, splices: [] };
    field.splices.push(splice);
    fields.set(splice.file, field);
  }
  return [...fields.values()].map(({ path, splices }) => ({
    path,
    value: spliced(String(getIn(values, path)), splices),
  }));
}

function apartInValues(problems: readonly Fixable[], values: Values): Fixable[] {
  const [taken, around] = [new Set<string>(), new Set<string>()];
  const prefixesOf = (path: Path): string[] => path.map((_, length) => pathKey(path.slice(0, length)));
  const clashes = (row: Path): boolean =>
    around.has(pathKey(row)) || [...prefixesOf(row), pathKey(row)].some((key) => taken.has(key));
  return problems.filter(({ fix: { edits = [] } }) => {
    const rows = edits.map((edit) => rowOf(edit, values));
    if (rows.some(clashes)) return false;
    for (const row of rows) {
      taken.add(pathKey(row));
      for (const key of prefixesOf(row)) around.add(key);
    }
    return true;
  });
}

/** The row that an edit is in, such as a file or a unit. A snippet is no such row: its own lists hold them. */
function rowOf(edit: ValueEdit, values: Values): Path {
  const { path, value } = edit;
  const at = path.findIndex((step, depth) => typeof step === 'number' && path[depth - 1] !== 'snippets');
  // A new row is known by what it holds, so that two fixes add two rows, but never one row twice.
  if (at === path.length - 1 && addsRow(edit, values)) return path.with(-1, JSON.stringify(value));
  return at < 0 ? path : path.slice(0, at + 1);
}

/** Each fix counted the rows as they were, so new rows queue up, and rows are removed last, from the end. */
function joinedInRows(edits: readonly ValueEdit[], values: Values): ValueEdit[] {
  const lengths = new Map<string, number>();
  const queued = (edit: ValueEdit): ValueEdit => {
    const list = pathKey(edit.path.slice(0, -1));
    const index = lengths.get(list) ?? Number(edit.path.at(-1));
    lengths.set(list, index + 1);
    return { ...edit, path: edit.path.with(-1, index) };
  };
  const removesRow = ({ path, value }: ValueEdit): boolean =>
    value === undefined && typeof path.at(-1) === 'number';
  const removals = edits
    .filter(removesRow)
    .sort((a, b) => b.path.length - a.path.length || Number(b.path.at(-1)) - Number(a.path.at(-1)));
  const others = edits.filter((edit) => !removesRow(edit));
  return [...others.map((edit) => (addsRow(edit, values) ? queued(edit) : edit)), ...removals];
}

function addsRow({ path, value }: ValueEdit, values: Values): boolean {
  return typeof path.at(-1) === 'number' && value !== undefined && getIn(values, path) === undefined;
}
