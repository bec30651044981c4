/** The way to a value inside nested objects and lists, such as `['storage', 'files', 0, 'mode']`. */
export type Path = readonly (string | number)[];

export type Values = Record<string, unknown>;

/** For a field of the new values, the field of the old values that it was; `undefined` where it is new. */
export type FormerField = (field: Path) => Path | undefined;

/** The `FormerField` of an edit that adds, removes and moves no row. */
export const sameField: FormerField = (field) => field;

export function isRecord(value: unknown): value is Values {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function pathKey(path: Path): string {
  return path.join('.');
}

export function startsWith(path: Path, prefix: Path): boolean {
  return prefix.length <= path.length && prefix.every((step, index) => step === path[index]);
}

export function samePath(a: Path, b: Path): boolean {
  return a.length === b.length && startsWith(a, b);
}

export function getIn(root: unknown, path: Path): unknown {
  let node = root;
  for (const step of path) {
    if (typeof node !== 'object' || node === null || !Object.hasOwn(node, step)) return undefined;
    node = (node as Values)[step];
  }
  return node;
}

/** A copy with one value changed, sharing all else. `undefined` removes a key or a list item. */
export function setIn<Root>(root: Root, path: Path, value: unknown): Root {
  const [step, ...rest] = path;
  if (step === undefined) return value as Root;
  const current = getIn(root, [step]);
  if (value === undefined && current === undefined) return root;
  const child = setIn(current, rest, value);
  if (typeof step === 'number') {
    const items: unknown[] = Array.isArray(root) ? root : [];
    return (child === undefined ? items.toSpliced(step, 1) : items.toSpliced(step, 1, child)) as Root;
  }
  const record: Values = { ...(isRecord(root) ? root : {}), [step]: child };
  if (child === undefined) delete record[step];
  return record as Root;
}

/** Whether two plain values are equal, whatever the order of their keys. An undefined key is no key. */
export function isSame(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => isSame(item, b[index]));
  }
  if (!isRecord(a) || !isRecord(b)) return false;
  return Object.keys({ ...a, ...b }).every((key) => isSame(a[key], b[key]));
}

/** `next`, but with each part that equals its counterpart in `last` being that very object. */
export function reusing<Value>(last: unknown, next: Value): Value {
  if (isSame(last, next)) return last as Value;
  if (Array.isArray(next)) return next.map((item, index) => reusing(getIn(last, [index]), item)) as Value;
  if (!isRecord(next)) return next;
  return Object.fromEntries(
    Object.entries(next).map(([key, child]) => [key, reusing(getIn(last, [key]), child)]),
  ) as Value;
}
