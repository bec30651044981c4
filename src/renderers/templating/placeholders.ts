import type { Diagnostic } from '../../formats/diagnostic.ts';
import { isExpression } from '../../formats/expression.ts';
import type { Path } from '../../formats/path.ts';
import { positionsIn } from '../../formats/spans.ts';
import { placeholderMark } from '../../formats/template/placeholders.ts';
import type { Cause } from '../../formats/template/unknown.ts';
import type { TemplateValues } from '../../schemas/templating/template.ts';
import type { PlaceholderLines, RenderedFile } from '../renderer.ts';
import type { Expansion } from './expansion.ts';
import { inputName } from './hcl.ts';
import { standsForEntries } from './placeholder-shapes.ts';

const maxNamed = 8;

/** Marks a derived file that depends on values that are missing. */
export function marked(file: RenderedFile, causes: readonly Cause[]): RenderedFile {
  if (causes.length === 0) return file;
  return { ...file, hasPlaceholders: true, placeholders: namesOf(causes) };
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

/** The expressions whose entries the preview lacks. */
export function unseenEntries(expansions: readonly Expansion[]): string[] {
  const insertions = expansions.flatMap((expansion) => expansion.insertions);
  return insertions.flatMap(({ causes, value, expression }) =>
    causes && standsForEntries(value) ? [`\${${expression}}`] : [],
  );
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

/** What is at fault in the code, and one piece of advice that names what is missing and leads to the samples. */
export function placeholderAdvice(causes: readonly Cause[], template: TemplateValues = {}): Diagnostic[] {
  const names = namesOf(causes);
  if (names.length === 0) return [];
  const fields = names.map((name) => sampleField(name, template));
  const [path = ['template'], ...related] = fields.filter((field) => field !== undefined);
  const edits = names
    .filter((_, at) => !fields[at])
    .map((key, at) => ({
      path: ['template', 'samples', (template.samples?.length ?? 0) + at],
      value: { key },
    }));
  const [has, it] = names.length === 1 ? ['a placeholder', 'it a sample'] : ['placeholders', 'them samples'];
  const advice: Diagnostic = {
    severity: 'advice',
    code: 'needs-sample',
    message: `The preview has ${has} for ${listed(names)}, which only Terraform knows, so it is never saved or exported. Give ${it} to get the real file.`,
    path,
    ...(related.length > 0 && { related }),
    ...(edits.length > 0 && {
      fix: {
        title: edits.length === 1 ? 'Add a row for its sample' : 'Add rows for their samples',
        edits,
        guess: true,
      },
    }),
  };
  const problems = new Map(
    causes.flatMap(({ problem }) => (problem ? [[JSON.stringify(problem), problem]] : [])),
  );
  return [...problems.values(), advice];
}

function namesOf(causes: readonly Cause[]): string[] {
  return [...new Set(causes.map(({ name }) => name))];
}

function listed(names: readonly string[]): string {
  const shown = names
    .slice(0, maxNamed)
    .map((name) => `\`${name.replace(/\s+/g, ' ').replace(/(?<=^.{60}).+/, '…')}\``);
  const more = names.length > maxNamed ? [`${names.length - maxNamed} more`] : [];
  return new Intl.ListFormat('en-GB').format([...shown, ...more]);
}

/** Where the form already has a place for a sample: in a row of its own, or beside a variable that is just that value. */
function sampleField(name: string, { variables = [], samples = [] }: TemplateValues): Path | undefined {
  const row = samples.findIndex(({ key }) => key === name);
  if (row >= 0) return ['template', 'samples', row, 'value'];
  const variable = variables.findIndex(({ name: own = '', value, sample }) => {
    const code = isExpression(value) ? value.expr : value === undefined && `var.${inputName(own)}`;
    return sample === undefined && (own === name || code === name);
  });
  return variable >= 0 ? ['template', 'variables', variable, 'sample'] : undefined;
}
