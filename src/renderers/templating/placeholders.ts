import type { Diagnostic } from '../../formats/diagnostic.ts';
import { relativePath } from '../../formats/file-path.ts';
import { positionsIn } from '../../formats/spans.ts';
import { placeholderMark } from '../../formats/template/placeholders.ts';
import type { Insertion } from '../../formats/template/types.ts';
import type { Cause } from '../../formats/template/unknown.ts';
import type { Resource } from '../../schemas/resource.ts';
import type { TemplateValues } from '../../schemas/templating/template.ts';
import type { PlaceholderLines, RenderedFile } from '../renderer.ts';
import type { Expansion } from './expansion.ts';
import { placeholderAdvice, withoutSecrets } from './placeholder-advice.ts';
import { standsForEntries } from './placeholder-shapes.ts';

/** Marks a derived file that depends on values that are missing. */
export function marked(
  file: RenderedFile,
  causes: readonly Cause[],
  insertions: readonly Insertion[] = [],
): RenderedFile {
  if (causes.length === 0) return file;
  const placeholderRanges = insertions.flatMap(({ from, to, causes }) => (causes ? [{ from, to }] : []));
  return { ...file, hasPlaceholders: true, placeholders: namesOf(causes), placeholderRanges };
}

/** The lines of the sources on which placeholders stand. */
export function placeholderLines(expansions: readonly Expansion[]): PlaceholderLines[] {
  return expansions.flatMap(({ source, insertions, causes }) => {
    if (causes.length === 0) return [];
    const positionAt = positionsIn(source.text);
    const lines = source.text.split('\n');
    const starts = insertions.flatMap((insertion) => (insertion.causes ? [insertion.source.from] : []));
    return Array.from(new Set(starts), (from) => ({
      file: source.path,
      ...linesAround(lines, positionAt(from).line - 1),
    }));
  });
}

/** The first and last line of the entry around a placeholder, where that is a whole unit. */
function linesAround(lines: readonly string[], at: number): Pick<PlaceholderLines, 'first' | 'last'> {
  const code = `${lines[at - 1]}\n${lines[at]}`;
  if (!/contents: *(\|[-+]?\s+)?\$\{.*\}\s*$/.test(code)) return { first: at + 1, last: at + 1 };
  const depthOf = (line = ''): number => line.search(/\S/);
  let first = at;
  while (first > 0 && !(/^ *- /.test(lines[first] ?? '') && depthOf(lines[first]) < depthOf(lines[at])))
    first--;
  let last = at;
  while (last + 1 < lines.length && depthOf(lines[last + 1]) > depthOf(lines[first])) last++;
  return { first: first + 1, last: last + 1 };
}

/** The expressions that may give entries which the preview lacks. */
export function unseenEntries(expansions: readonly Expansion[]): string[] {
  const expressions = expansions.flatMap(({ insertions, guessed }) => [
    ...guessed,
    ...insertions.flatMap(({ causes, value, expression }) =>
      causes && standsForEntries(value) ? expression : [],
    ),
  ]);
  return Array.from(new Set(expressions), (expression) => `\${${expression}}`);
}

/** Whether a finding may be about a placeholder, and so says nothing of the real value. */
export function isAboutPlaceholder(
  { file, line = 0, message }: Diagnostic,
  lines: readonly PlaceholderLines[],
): boolean {
  if (lines.length > 0 && message.includes(`${placeholderMark}-`)) return true;
  return lines.some((range) => range.file === file && line >= range.first && line <= range.last);
}

/** A placeholder that the real tool refuses is no error of the user's, but it does keep the file from being made. */
export function asMisfit({ severity, file, line, column, path }: Diagnostic): Diagnostic[] {
  const message = 'No placeholder fits here, so the preview stops. Give this value a sample.';
  return severity === 'error'
    ? [{ severity: 'advice', code: 'needs-sample', message, file, line, column, path }]
    : [];
}

/** What is at fault in the code, and the advice that names what is missing. */
export function missingValues(
  causes: readonly Cause[],
  { values, evaluated }: Resource<{ template?: TemplateValues }>,
): Diagnostic[] {
  if (causes.length === 0) return [];
  const distinct = new Map(
    causes.flatMap(({ problem }) => (problem ? [[JSON.stringify(problem), problem]] : [])),
  );
  const problems = Array.from(distinct.values(), (problem) => ({
    ...problem,
    file: relativePath(evaluated?.root ?? '', problem.file ?? ''),
  }));
  const names = withoutSecrets(namesOf(causes), values.template);
  return names.length > 0 ? [...problems, placeholderAdvice(names, values.template)] : problems;
}

function namesOf(causes: readonly Cause[]): string[] {
  return [...new Set(causes.map(({ name }) => name))];
}
