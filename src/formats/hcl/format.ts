import { descendants, type ExpressionNode, wrappedIn } from './ast.ts';
import { parseExpression, parseHcl } from './parse.ts';

export const indentStep = '  ';

export interface FormattedExpression {
  text: string;
  /** Leaves a bracket open on its first line, which ends a run of aligned `=` signs. */
  opens?: boolean;
  /** Ends in a heredoc's marker or a comment, so nothing may follow on the line. */
  endsLine?: boolean;
}

interface Line {
  indent: string;
  tokens: string[];
}

const simpleReference = /^[A-Za-z_][\w-]*(?:\.[A-Za-z_][\w-]*)*$/;
const tokenPattern =
  /\n|(?:#|\/\/)[^\r\n]*|\/\*[\s\S]*?\*\/|\d+(?:\.\d+)?(?:[eE][-+]?\d+)?|[\p{ID_Start}_][\p{ID_Continue}-]*|\.\.\.|::|=>|[=!<>]=|&&|\|\||\S/gu;
const nameStart = /^[\p{ID_Start}_]/u;
const lineEnder = /^(?:#|\/\/|<<)/;
const beforeASign = /^(?:[-+*/%([{=:,?!<>]|[=!<>]=|&&|\|\|)$/;

/**
 * A user's expression as `terraform fmt` would have it, on a line indented by `indent`. Strings are left as
 * typed. What doesn't parse is kept, on one line, so that Terraform refuses it just there.
 */
export function formatExpression(typed: string, indent: string): FormattedExpression {
  const source = typed.trim() || 'null';
  if (simpleReference.test(source)) return { text: source };
  const parsed = parseExpression(source);
  if (parsed.error)
    return {
      text: source
        .split(/[\r\n]+/)
        .map((line) => line.trim())
        .join(' '),
    };

  const wrapped = !source.includes('\n') && wrappedIn(parsed.node);
  if (wrapped) return formatExpression(source.slice(wrapped.from, wrapped.to), indent);
  const tokens = tokenize(source, parsed.node);
  const needsParentheses = tokens.includes('\n') && parseHcl(`value = ${source}\n`, 'current').error;
  const lines = indentLines(needsParentheses ? ['(', '\n', ...tokens, '\n', ')'] : tokens, indent);
  return {
    text: alignedLines(lines).join('\n').trimStart(),
    opens: netBrackets(lines[0]?.tokens ?? []) > 0,
    endsLine: lineEnder.test(lines.at(-1)?.tokens.at(-1) ?? ''),
  };
}

/** Segmenting takes time and memory that grow with the square of the length. */
const maxSegmentedLength = 1000;

export function columnsOf(text: string): number {
  const isPlain = text.length > maxSegmentedLength || /^[ -~]*$/.test(text);
  return isPlain ? text.length : [...new Intl.Segmenter().segment(text)].length;
}

function tokenize(source: string, root: ExpressionNode): string[] {
  const strings = descendants(root, ({ type }) => type !== 'template').filter(
    ({ type }) => type === 'template',
  );
  const between = (from: number, to?: number): string[] => source.slice(from, to).match(tokenPattern) ?? [];
  return [
    ...strings.flatMap(({ from, to }, index) => [
      ...between(strings[index - 1]?.to ?? 0, from),
      source.slice(from, to),
    ]),
    ...between(strings.at(-1)?.to ?? 0),
  ];
}

function netBrackets(tokens: readonly string[]): number {
  return tokens.reduce(
    (net, token) => net + Number(/^[([{]$/.test(token)) - Number(/^[)\]}]$/.test(token)),
    0,
  );
}

/** A line indents those below by one level, however many brackets it opens. */
function indentLines(tokens: readonly string[], base: string): Line[] {
  const lines: string[][] = [[]];
  for (const token of tokens) {
    if (token === '\n') lines.push([]);
    else lines.at(-1)?.push(token);
  }
  const levelStarts: number[] = [];
  let depth = 0;
  return lines.map((line) => {
    const net = netBrackets(line);
    while (net < 0 && (levelStarts.at(-1) ?? -1) >= depth + net) levelStarts.pop();
    const indent = base + indentStep.repeat(levelStarts.length);
    if (net > 0) levelStarts.push(depth);
    depth += net;
    return { indent, tokens: line };
  });
}

function alignedLines(lines: readonly Line[]): string[] {
  const runs: { lead: string; rest?: string }[][] = [];
  for (const { indent, tokens } of lines) {
    const equals = tokens.indexOf('=');
    const aligns = runs.length > 0 && equals > 0 && netBrackets(tokens.slice(equals)) === 0;
    const lead = tokens.length === 0 ? '' : indent + spaced(aligns ? tokens.slice(0, equals) : tokens);
    const run = runs.at(-1);
    if (!aligns) runs.push([{ lead }]);
    else if (run?.[0]?.rest) run.push({ lead, rest: spaced(tokens.slice(equals)) });
    else runs.push([{ lead, rest: spaced(tokens.slice(equals)) }]);
  }
  return runs.flatMap((run) => {
    const widest = run.reduce((most, { lead, rest }) => (rest ? Math.max(most, columnsOf(lead)) : most), 0);
    return run.map(({ lead, rest }) =>
      rest ? `${lead}${' '.repeat(widest - columnsOf(lead))} ${rest}` : lead,
    );
  });
}

function spaced(tokens: readonly string[]): string {
  return tokens
    .map((token, index) => {
      const next = tokens[index + 1];
      return next !== undefined && spaceBetween(tokens[index - 1], token, next) ? `${token} ` : token;
    })
    .join('');
}

function spaceBetween(previous: string | undefined, token: string, next: string): boolean {
  if (next === '(' && nameStart.test(token)) return false;
  if (['.', '::'].includes(token) || ['.', '::', ',', '...'].includes(next)) return false;
  if (token === ',' || (token === 'in' && nameStart.test(previous ?? ''))) return true;
  if (next === '[' && (nameStart.test(token) || /^[\d)\]}]/.test(token))) return false;
  if (token === '!') return false;
  if (token === '-') return previous !== undefined && !beforeASign.test(previous);
  if (token === '{' || next === '}') return token + next !== '{}';
  return netBrackets([token]) <= 0 && netBrackets([next]) >= 0;
}
