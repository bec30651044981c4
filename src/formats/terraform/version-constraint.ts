function partsOf(version: string): number[] {
  return version.split('.').map(Number);
}

/** Negative where `a` is the older. Parts that are left out count as 0. */
export function compareVersions(a: string, b: string): number {
  const [left, right] = [partsOf(a), partsOf(b)];
  return [0, 1, 2].map((at) => (left[at] ?? 0) - (right[at] ?? 0)).find((gap) => gap !== 0) ?? 0;
}

/** Whether a Terraform constraint, such as `~> 1.2, != 1.3.0`, takes a release. An empty one takes any. */
export function allows(constraint: string, version: string): boolean {
  return constraint.trim() === '' || constraint.split(',').every((term) => meets(term.trim(), version));
}

function meets(term: string, version: string): boolean {
  const [, operator = '=', bound] = /^(=|!=|[<>]=?|~>)?\s*v?(\d+(?:\.\d+){0,2})$/.exec(term) ?? [];
  if (bound === undefined) return false;
  const order = compareVersions(version, bound);
  if (operator === '!=') return order !== 0;
  if (operator !== '~>') return operator.includes(order < 0 ? '<' : order > 0 ? '>' : '=');
  const fixed = partsOf(bound).slice(0, bound.includes('.') ? -1 : 1);
  return order >= 0 && fixed.every((part, at) => part === partsOf(version)[at]);
}
