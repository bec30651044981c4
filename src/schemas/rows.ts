import { Pairing } from '../formats/pairing.ts';
import { getIn, isRecord, isSame, type Path } from '../formats/path.ts';
import { childOf, type Field } from './field.ts';

/** The field of what a group, list or map holds at one step. Unset where the schema has none. */
export function fieldInside(field: Field | undefined, step: string | number): Field | undefined {
  if (field?.control === 'group') return childOf(field, String(step));
  return field?.control === 'list' || field?.control === 'map' ? field.item : undefined;
}

export function fieldAlong(root: Field | undefined, path: Path): Field | undefined {
  return path.reduce(fieldInside, root);
}

/** The children that can name a row, best first: one that others refer to, or else those of its title. */
export function nameKeysOf(list: Field | undefined): readonly string[] {
  const item = fieldInside(list, 0);
  if (item?.control !== 'group') return [];
  const keys = Object.keys(item.children);
  const referredTo = keys.filter((key) => getIn(item.children, [key, 'renames']));
  return [...referredTo, ...((list?.control === 'list' && list.titleKeys) || keys.slice(0, 1))];
}

/** What a row is, wherever it stands: `{ path: '/etc/motd' }`, `{}` for a row with no name, or a plain row's value. */
export function identityOf(list: Field | undefined, row: unknown): unknown {
  const keys = nameKeysOf(list);
  if (keys.length === 0 || !isRecord(row)) return row;
  const key = keys.find((name) => row[name] !== undefined);
  return key === undefined ? {} : { [key]: row[key] };
}

/**
 * For each row of `to`, the index of the row of `from` that has its identity. Where as many rows are left
 * over on both sides, those pair up in order.
 */
export function matchRows(
  list: Field | undefined,
  from: readonly unknown[],
  to: readonly unknown[],
): (number | undefined)[] {
  const keyOf = (row: unknown): string => JSON.stringify(identityOf(list, row)) ?? '';
  const pairing = new Pairing([...to.keys()], [...from.keys()]).byKey(
    (is) => keyOf(to[is]),
    (was) => keyOf(from[was]),
  );
  const anything = (): string => '';
  if (from.length === to.length) pairing.byKey(anything, anything);
  return to.map((_, is) => pairing.pairs.get(is));
}

/** The indices of the rows that have an identity. */
export function rowsWith(list: Field | undefined, rows: readonly unknown[], identity: unknown): number[] {
  return [...rows.keys()].filter((index) => isSame(identityOf(list, rows[index]), identity));
}
