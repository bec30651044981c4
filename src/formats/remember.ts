// Remembered results are shared, so nobody may change one.

/** Computes once for each object, which must not change afterwards. The result goes when the object does. */
export function rememberEach<Key extends object, Result>(
  compute: (key: Key) => Result,
): (key: Key) => Result {
  const known = new WeakMap<Key, Result>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Result;
  };
}

/** Keeps the results of a function's last few calls. */
export function rememberRecent<Args extends unknown[], Result>(
  count: number,
  compute: (...args: Args) => Result,
): (...args: Args) => Result {
  let recent: { args: Args; result: Result }[] = [];
  return (...args) => {
    const known = recent.find(
      (call) => call.args.length === args.length && call.args.every((arg, at) => arg === args[at]),
    );
    const call = known ?? { args, result: compute(...args) };
    recent = [call, ...recent.filter((other) => other !== call)].slice(0, count);
    return call.result;
  };
}

/** Characters of text that each generation of a cache holds. */
const generationSize = 2_000_000;

/**
 * Remembers what a function gave for a text. A keystroke changes one of a machine's files, so the others
 * cost a lookup.
 */
export function rememberByText<Result extends object>(
  compute: (text: string) => Result,
): (text: string) => Result {
  let [young, old] = [new Map<string, Result>(), new Map<string, Result>()];
  let size = 0;
  return (text) => {
    const known = young.get(text);
    if (known) return known;
    const result = old.get(text) ?? compute(text);
    if (size > generationSize) [young, old, size] = [new Map(), young, 0];
    young.set(text, result);
    size += text.length + 200;
    return result;
  };
}

/** Shorter contents are quick to work on again. */
const largeLength = 4096;
/** For all that one function remembers: twice the most that a resource's local files may take. */
const largeTotal = 32 * 2 ** 20;

/** Remembers what a function gave for a large text, or for the very same bytes, such as those of an embedded file. */
export function rememberLarge<Contents extends string | Uint8Array, Result>(
  compute: (contents: Contents) => Result,
): (contents: Contents) => Result {
  const known = new Map<Contents, Result>();
  let total = 0;
  return (contents) => {
    if (contents.length < largeLength) return compute(contents);
    const result = known.has(contents) ? (known.get(contents) as Result) : compute(contents);
    // A map keeps its order, so what was used longest ago comes first.
    if (!known.delete(contents)) total += contents.length;
    known.set(contents, result);
    for (const oldest of known.keys()) {
      if (total <= largeTotal) break;
      known.delete(oldest);
      total -= oldest.length;
    }
    return result;
  };
}
