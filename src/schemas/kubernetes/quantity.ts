import type { Diagnostic } from '../../formats/diagnostic.ts';
import type { Path } from '../../formats/path.ts';

const decimal = String.raw`[-+]?(?:\d+(?:\.\d*)?|\.\d+)`;
const quantity = new RegExp(`^(${decimal})(?:([KMGTPE])i|([numkMGTPE])|[eE](${decimal}))?$`);

/** The amount that a Kubernetes quantity such as `500m` or `2Gi` stands for. */
export function parseQuantity(text: string): number | undefined {
  const [, digits, binary, metric, exponent = '0'] = quantity.exec(text) ?? [];
  if (digits === undefined) return undefined;
  if (binary) return Number(digits) * 1024 ** ('KMGTPE'.indexOf(binary) + 1);
  const power = metric ? 3 * ('num kMGTPE'.indexOf(metric) - 3) : Math.trunc(Number(exponent));
  // Read as one decimal number, so that `700m` and `0.7` are exactly equal.
  return Number(`${digits}e${power}`);
}

export function checkQuantity(text: string, path: Path): Diagnostic[] {
  if (parseQuantity(text) !== undefined) return [];
  const message = 'Enter a number with an optional unit, such as 2, 500m, 512Mi or 1Gi.';
  const problem: Diagnostic = { severity: 'error', code: 'invalid-quantity', message, path };
  const [, amount, unit] = /^\s*([\d.]+)\s*([kmgtp])(?:i?b|i)\s*$/i.exec(text) ?? [];
  const value = `${amount}${unit?.toUpperCase()}i`;
  if (parseQuantity(value) !== undefined)
    problem.fix = { title: `Change to ${value}`, edits: [{ path, value }] };
  return [problem];
}
