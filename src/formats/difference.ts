import { getIn, type Values } from './path.ts';

/** How a value differs from an earlier one. `null` where it doesn't. */
export type Difference =
  null | { whole: unknown } | { items: Difference[] } | { members: [string, Difference][] };

/** Looks into lists and plain objects. Anything else, such as bytes, is the same only where it is the same object. */
export function differenceBetween(last: unknown, next: unknown): Difference {
  if (Object.is(last, next)) return null;
  if (Array.isArray(last) && Array.isArray(next)) {
    const items = next.map((item, at) =>
      at < last.length ? differenceBetween(last[at], item) : { whole: item },
    );
    return items.length === last.length && items.every((item) => item === null) ? null : { items };
  }
  if (!isPlain(last) || !isPlain(next)) return { whole: next };
  const keys = Object.keys(last);
  const members = Object.keys(next).map((key): [string, Difference] => [
    key,
    differenceBetween(getIn(last, [key]), next[key]),
  ]);
  const isSame =
    members.length === keys.length && members.every(([key, member], at) => !member && key === keys[at]);
  return isSame ? null : { members };
}

/** The later value, which shares all that hasn't changed with `last`. */
export function withDifference(last: unknown, difference: Difference): unknown {
  if (!difference) return last;
  if ('whole' in difference) return difference.whole;
  if ('items' in difference)
    return difference.items.map((item, at) => withDifference(getIn(last, [at]), item));
  return Object.fromEntries(
    difference.members.map(([key, member]) => [key, withDifference(getIn(last, [key]), member)]),
  );
}

function isPlain(value: unknown): value is Values {
  return typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}
