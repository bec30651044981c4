import type { Finding, Rule } from './rule.ts';

/** A config's text, with the way from an offset in it back to the source. */
export interface PlacedText {
  text: string;
  placeAt(offset: number): Omit<Finding, 'message'>;
}

/** A marker between documents, or the start of a line that holds more than a comment or a directive. */
const significant = /^\uFEFF?(?:(---|\.\.\.)(?![^ \t\r\n])([ \t]+[^\s#])?|(?!%)[ \t]*[^\s#\uFEFF])/gm;

export const secondDocument: Rule<PlacedText> = {
  code: 'second-document',
  effect: 'no-effect',
  summary: 'A config, or a cloud-config, holds a second YAML document. Only the first is read.',
  check({ text, placeAt }) {
    const offset = secondDocumentIn(text);
    if (offset === undefined) return [];
    const message =
      'Only the first YAML document is read, so all that follows this line is ignored. Join the two, or give the second a file of its own.';
    return [{ ...placeAt(offset), message }];
  },
};

/** The offset of the marker that ends the first document, if anything follows it. That needn't be valid YAML. */
function secondDocumentIn(text: string): number | undefined {
  if (!text.includes('\n---') && !text.includes('\n...')) return undefined;
  let hasStarted = false;
  let end: number | undefined;
  for (const { 1: marker, 2: sameLine, index } of text.matchAll(significant)) {
    if (marker && hasStarted) end ??= index;
    if (end !== undefined && (!marker || sameLine)) return end;
    hasStarted = true;
  }
  return undefined;
}
