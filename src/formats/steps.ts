/** Long work that pauses between its parts, so that whoever runs it can do something else first, or give it up. */
export type Steps<Result> = Generator<void, Result>;

/** Like `map`, with a pause between one item and the next. */
export function* mapInSteps<Item, Result>(
  items: readonly Item[],
  each: (item: Item) => Result,
): Steps<Result[]> {
  const results: Result[] = [];
  for (const item of items) {
    if (results.length > 0) yield;
    results.push(each(item));
  }
  return results;
}

export function* asSteps<Result extends object>(work: Result | Steps<Result>): Steps<Result> {
  return 'next' in work ? yield* work : work;
}

/** Runs the steps until they end, or until a pause at which `mustPause` says so. They can be resumed then. */
export function resume<Result>(steps: Steps<Result>, mustPause: () => boolean): Result | undefined {
  let step = steps.next();
  while (!step.done && !mustPause()) step = steps.next();
  return step.done ? step.value : undefined;
}

export function finish<Result>(steps: Steps<Result>): Result {
  let step = steps.next();
  while (!step.done) step = steps.next();
  return step.value;
}
