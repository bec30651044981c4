import type { Range } from '../spans.ts';

/** Where `${…}` and `%{…}` stand in template source. `$${` and `%%{` are text, as is one left open. */
export function templateSpans(text: string): Range[] {
  const spans: Range[] = [];
  const opening = /\$\$\{|%%\{|([$%]\{)/g;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    if (!match[1]) continue;
    const to = endOfSpan(text, opening.lastIndex);
    if (to === undefined) break;
    spans.push({ from: match.index, to });
    opening.lastIndex = to;
  }
  return spans;
}

function endOfSpan(text: string, from: number): number | undefined {
  const open = ['{'];
  for (let at = from; at < text.length; at++) {
    const char = text[at];
    if (open.at(-1) !== '"') {
      if (char === '{' || char === '"') open.push(char);
      else if (char === '}') open.pop();
    } else if (char === '\\') at++;
    else if (char === '"') open.pop();
    else if (char === '{' && /[^$]\$|[^%]%/.test(text.slice(at - 2, at))) open.push('{');
    if (open.length === 0) return at + 1;
  }
  return undefined;
}

/** Changes the literal parts of template source, and leaves its `${…}` and `%{…}` as they are. */
export function mapLiterals(text: string, change: (literal: string) => string): string {
  let changed = '';
  let at = 0;
  for (const { from, to } of templateSpans(text)) {
    changed += change(text.slice(at, from)) + text.slice(from, to);
    at = to;
  }
  return changed + change(text.slice(at));
}

/** Characters that Unicode reserves for a program's internal use stand in for those that YAML acts on. */
const firstStandIn = 0xfdd0;
const syntax = '"\'\\:#,[]{}%?';

/** The same text, at the same offsets, with nothing inside `${…}` and `%{…}` that YAML would act on. */
export function maskTemplates(text: string): string {
  let masked = '';
  for (const { from, to } of templateSpans(text)) {
    masked += text.slice(masked.length, from);
    masked += text
      .slice(from, to)
      .replace(/["'\\:#,[\]{}%?]/g, (char) => String.fromCharCode(firstStandIn + syntax.indexOf(char)));
  }
  return masked + text.slice(masked.length);
}

export function unmaskTemplates(text: string): string {
  return text.replace(/[\uFDD0-\uFDDB]/g, (char) => syntax.charAt(char.charCodeAt(0) - firstStandIn));
}
