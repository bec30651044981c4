import type { ValueEdit } from '../formats/diagnostic.ts';
import {
  type FormerField,
  getIn,
  isRecord,
  type Path,
  setIn,
  startsWith,
  type Values,
} from '../formats/path.ts';
import type { Field, GroupField } from './field.ts';
import { fieldAlong, fieldInside, matchRows } from './rows.ts';

/** What the user did to a list. `path` is the row's. */
export type RowOperation =
  | { type: 'insert'; path: Path; rows: unknown[] }
  | { type: 'move'; path: Path; to: number }
  | { type: 'remove' | 'duplicate'; path: Path };

/** What the user did in a form. A `ValueEdit` sets or unsets a field; setting a name that others refer to renames it. */
export type Operation = RowOperation | ValueEdit;

/** Values after some operations, and where each field went. */
export interface Operated {
  values: Values;
  /** The fields that were set or unset. */
  edited: Path[];
  former: FormerField;
  /** The inverse of `former`; `undefined` for a field of a removed row. */
  follow(field: Path): Path | undefined;
}

/** For each row that a list now has, the index that it had. */
interface Reordering {
  list: Path;
  order: (number | undefined)[];
}

export function applyOperations(root: GroupField, start: Values, operations: readonly Operation[]): Operated {
  const steps: Reordering[] = [];
  const edits: { path: Path; stepsBefore: number }[] = [];
  let values = start;
  for (const operation of operations.map(removalAsSuch)) {
    const path = 'type' in operation ? operation.path.slice(0, -1) : operation.path;
    const field = fieldAlong(root, path);
    const old = getIn(values, path);
    if ('type' in operation) {
      const { rows, order } = rearranged(field, Array.isArray(old) ? old : [], operation);
      values = setIn(values, path, rows.length > 0 ? rows : undefined);
      steps.push({ list: path, order });
    } else {
      values = setIn(values, path, operation.value);
      steps.push(...reorderingsIn(field, old, operation.value, path));
      edits.push({ path, stepsBefore: steps.length });
    }
  }
  return {
    values,
    edited: edits.flatMap(({ path, stepsBefore }) => {
      const moved = forwards(steps.slice(stepsBefore), path);
      return moved ? [moved] : [];
    }),
    former: (field) => steps.reduceRight(backwards, field as Path | undefined),
    follow: (field) => forwards(steps, field),
  };
}

/** A fix removes a row by unsetting it. */
function removalAsSuch(operation: Operation): Operation {
  const isRow = typeof operation.path.at(-1) === 'number';
  return isRow && !('type' in operation) && operation.value === undefined
    ? { type: 'remove', path: operation.path }
    : operation;
}

function rearranged(
  list: Field | undefined,
  old: unknown[],
  operation: RowOperation,
): { rows: unknown[]; order: Reordering['order'] } {
  const at = Number(operation.path.at(-1));
  const indices: Reordering['order'] = [...old.keys()];
  const spliced = (start: number, count: number, rows: unknown[], order: Reordering['order']) => ({
    rows: old.toSpliced(start, count, ...rows),
    order: indices.toSpliced(start, count, ...order),
  });
  if (operation.type === 'insert')
    return spliced(
      at,
      0,
      operation.rows.map((row) => besideNeighbour(list, row, old[at - 1] ?? old[at])),
      Array.from(operation.rows, () => undefined),
    );
  if (at >= old.length) return { rows: old, order: indices };
  if (operation.type === 'duplicate') return spliced(at + 1, 0, [copyOf(list, old, at)], [at]);
  const { rows, order } = spliced(at, 1, [], []);
  if (operation.type !== 'move') return { rows, order };
  const moved = inPlaceOf(list, old[at], old[operation.to]);
  return { rows: rows.toSpliced(operation.to, 0, moved), order: order.toSpliced(operation.to, 0, at) };
}

/** Rows are read file by file, so a new one stays where it was put only in its neighbour's file. */
function besideNeighbour(list: Field | undefined, row: unknown, neighbour: unknown): unknown {
  if (!isRecord(row) || !isRecord(neighbour)) return row;
  const inherited = Object.entries(neighbour).filter(([key]) => isInherited(list, key));
  return inherited.length > 0 ? { ...Object.fromEntries(inherited), ...row } : row;
}

/** Likewise, a row that is moved joins the file of the one whose place it takes. */
function inPlaceOf(list: Field | undefined, row: unknown, other: unknown): unknown {
  if (!isRecord(row) || !isRecord(other)) return row;
  return Object.keys({ ...row, ...other })
    .filter((key) => isInherited(list, key) && row[key] !== other[key])
    .reduce((moved, key) => setIn(moved, [key], other[key]), row);
}

function isInherited(list: Field | undefined, key: string): boolean {
  return getIn(fieldInside(fieldInside(list, 0), key), ['inherited']) === true;
}

/** Two blocks, files or entries of a map can't share a name, so the copy gets the next free one. */
function copyOf(list: Field | undefined, rows: unknown[], index: number): unknown {
  const row = rows[index];
  if (!isRecord(row)) return row;
  const renamed = Object.entries(row).map(([key, value]) => {
    const field = fieldInside(fieldInside(list, 0), key);
    const isName =
      field?.control === 'text' &&
      (field.renames || field.namesFile || (list?.control === 'map' && key === 'key'));
    if (!isName || typeof value !== 'string') return [key, value];
    const numbered = (count: number): string => value.replace(/(?<=[^/])(\.[^/]*)?$/, `_${count}$1`);
    let count = 2;
    while (rows.some((other) => getIn(other, [key]) === numbered(count))) count++;
    return [key, numbered(count)];
  });
  return Object.fromEntries(renamed);
}

/** A fix or an upgrade can give a whole list at once. Its rows are then known by their identity. */
function reorderingsIn(field: Field | undefined, old: unknown, value: unknown, path: Path): Reordering[] {
  if (old === value) return [];
  if (Array.isArray(value) && Array.isArray(old)) {
    const order = matchRows(field, old, value);
    const inRows = value.flatMap((row, at) =>
      reorderingsIn(fieldInside(field, at), old[order[at] ?? -1], row, [...path, at]),
    );
    return [{ list: path, order }, ...inRows];
  }
  if (!isRecord(value) || !isRecord(old)) return [];
  return Object.entries(value).flatMap(([key, child]) =>
    reorderingsIn(fieldInside(field, key), old[key], child, [...path, key]),
  );
}

function backwards(field: Path | undefined, { list, order }: Reordering): Path | undefined {
  return throughList(field, list, (index) => order[index]);
}

function forwards(steps: readonly Reordering[], field: Path): Path | undefined {
  return steps.reduce<Path | undefined>(
    (path, { list, order }) => throughList(path, list, (index) => order.indexOf(index)),
    field,
  );
}

function throughList(
  field: Path | undefined,
  list: Path,
  other: (index: number) => number | undefined,
): Path | undefined {
  const index = field?.[list.length];
  if (!field || typeof index !== 'number' || !startsWith(field, list)) return field;
  const moved = other(index) ?? -1;
  return moved < 0 ? undefined : field.with(list.length, moved);
}
