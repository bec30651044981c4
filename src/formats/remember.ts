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
    const known = recent.find((call) => call.args.every((arg, at) => arg === args[at]));
    const call = known ?? { args, result: compute(...args) };
    recent = [call, ...recent.filter((other) => other !== call)].slice(0, count);
    return call.result;
  };
}
