/** Characters of text that each generation of a cache holds. */
const generationSize = 2_000_000;

/**
 * Remembers what a function gave for a text. A keystroke changes one of a machine's files, so the others
 * cost a lookup. Results are shared, and nobody may change one.
 */
export function byText<Result extends object>(compute: (text: string) => Result): (text: string) => Result {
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
