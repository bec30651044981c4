/** The candidate that a misspelt word most likely stands for, if any is near enough. */
export function closestWord(word: string, candidates: readonly string[], mostEdits = 3): string | undefined {
  let closest: string | undefined;
  let allowed = Math.min(mostEdits, Math.floor((word.length + 1) / 3));
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - word.length) > allowed) continue;
    const distance = editDistance(word, candidate);
    if (distance > allowed) continue;
    closest = candidate;
    allowed = distance - 1;
  }
  return closest;
}

/** Counts insertions, deletions, replacements and swaps of neighbours. */
function editDistance(a: string, b: string): number {
  const rows: number[][] = [];
  const cost = (i: number, j: number): number => (i < 0 || j < 0 ? Math.max(i, j) + 1 : (rows[i]?.[j] ?? 0));
  for (let i = 0; i < a.length; i++) {
    const row: number[] = [];
    rows.push(row);
    for (let j = 0; j < b.length; j++) {
      const swap =
        i > 0 && j > 0 && a[i] === b[j - 1] && a[i - 1] === b[j] ? cost(i - 2, j - 2) + 1 : Infinity;
      row.push(
        Math.min(cost(i - 1, j) + 1, cost(i, j - 1) + 1, cost(i - 1, j - 1) + Number(a[i] !== b[j]), swap),
      );
    }
  }
  return cost(a.length - 1, b.length - 1);
}
