import { rememberByText } from '../../formats/remember.ts';
import type { Range } from '../../formats/spans.ts';
import { overlaps } from '../../formats/spans.ts';

const placeholder = new RegExp(
  [
    // Terraform, envsubst and coreos-cloudinit
    /[$%]\{(?:[^{}\n]|\{[^{}\n]*\})*\}?|\$[A-Za-z_]\w*/,
    // Go templates, Jinja and ERB
    /\{\{.*?(?:\}\}|$)|\{%.*?(?:%\}|$)|<%.*?(?:%>|$)/,
    // Marks for sed, or for a reader to replace
    /\{[A-Za-z_]\w*\}|<[A-Za-z][\w .-]*>|@\w+@|\b__\w+__|%%[A-Z_]+%%|\b[xX]+(?:\.[xX]+){3}\b|^[ \t]*\.\.\.$/,
    /(?<==[ "']{0,2})(?:[A-Z]+(?:_[A-Z\d]+)+|CHANGEME)\b(?!=)/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gm',
);

const placeholdersIn = rememberByText((text): Range[] =>
  [...text.matchAll(placeholder)].map(({ 0: found, index }) => ({ from: index, to: index + found.length })),
);

/** Whether some of a range is text that something else may replace before the machine reads it. */
export function touchesPlaceholder(text: string, range: Range): boolean {
  return placeholdersIn(text).some((other) => overlaps(other, range));
}

/** The same text at the same offsets, where a line that a template starts has become a comment. */
export function withoutTemplateLines(text: string): string {
  return text.replace(/^([ \t]*)(?:%(?=\{)|\{(?=[{%])|<(?=%)|\$(?=\{[^}]*\}[ \t]*\r?$))/gm, '$1#');
}
