import { getIn, type Path } from '../../formats/path.ts';
import type { Field } from '../../schemas/field.ts';
import { fieldInside, identityOf, rowsWith } from '../../schemas/rows.ts';

/** A row, by what it is. `nth` counts the rows above it that have the same identity. */
export interface RowName {
  row: unknown;
  nth?: number;
}

/** The way to a field that still leads there after rows have been added or moved in the text. */
export type Address = (string | RowName)[];

export function rowName(list: Field | undefined, rows: readonly unknown[], index: number): RowName {
  const row = identityOf(list, rows[index]) ?? {};
  const nth = rowsWith(list, rows, row).indexOf(index);
  return nth > 0 ? { row, nth } : { row };
}

export function indexOfRow(
  list: Field | undefined,
  rows: unknown,
  { row, nth = 0 }: RowName,
): number | undefined {
  return Array.isArray(rows) ? rowsWith(list, rows, row)[nth] : undefined;
}

/** `undefined` where the path names a row that isn't there. */
export function addressOf(
  field: Field | undefined,
  value: unknown,
  [step, ...rest]: Path,
): Address | undefined {
  if (step === undefined) return [];
  const inner = addressOf(fieldInside(field, step), getIn(value, [step]), rest);
  if (typeof step === 'string') return inner && [step, ...inner];
  return inner && Array.isArray(value) && step < value.length
    ? [rowName(field, value, step), ...inner]
    : undefined;
}

/** `undefined` where the address names a row that isn't there. */
export function pathOf(field: Field | undefined, value: unknown, [step, ...rest]: Address): Path | undefined {
  if (step === undefined) return [];
  const key = typeof step === 'string' ? step : indexOfRow(field, value, step);
  if (key === undefined) return undefined;
  const inner = pathOf(fieldInside(field, key), getIn(value, [key]), rest);
  return inner && [key, ...inner];
}
