/** Keeps the results of a function's last few calls. They are shared, so nobody may change one. */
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
