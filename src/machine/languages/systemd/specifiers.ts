import type { Fault } from '../language.ts';

const specifiers = 'aAbBcCdDEfgGhHiIjJlLmMnNopPqrRsStTuUvVwWyY%';

/** The formats of `date` and `printf`, whose `%Y` and `%s` are also specifiers that systemd knows. */
const format = /\b(?:date\b[^|;)+]*["']?\+|printf\s+)(?:\\?"[^"]*"|'[^']*'|[^\s)]+)/g;

/** A `%` that was meant as text, but that systemd replaces or refuses. */
export function specifierFault(value: string, isFatal = false): Fault | undefined {
  if (!value.includes('%')) return undefined;
  const formats = [...value.matchAll(format)];
  const isInFormat = (at: number, letter: string): boolean =>
    formats.some(
      ({ 0: text, index }) =>
        at > index && at < index + text.length && (text.startsWith('date') ? /[^%inN]/ : /[sd]/).test(letter),
    );
  const meantAsText = [...value.matchAll(/%([%A-Za-z\d])/g)].filter(
    ({ 1: letter = '', index }) => !specifiers.includes(letter) || isInFormat(index, letter),
  );
  const unknown = meantAsText.find(({ 1: letter = '' }) => !specifiers.includes(letter));
  const first = unknown ?? meantAsText[0];
  if (!first) return undefined;
  // In a URL's `%C3%A9`, some escapes happen to be specifiers, so the fix is no more than a guess.
  const guess = /%\d/.test(value) && /%[A-F][\dA-F]/.test(value);
  const splices = meantAsText.map(({ index }) => ({ from: index, to: index, insert: '%' }));
  return {
    code: 'unescaped-percent',
    part: { from: first.index, to: first.index + 2 },
    reason: `systemd reads \`${first[0]}\` as a specifier${unknown ? ', and has no such one' : ''}. A plain % is written \`%%\`.`,
    isFatal: isFatal && Boolean(unknown),
    outcome: unknown ? undefined : 'The program gets other text in its place.',
    fix: { title: 'Write % as %%', splices, guess },
  };
}
