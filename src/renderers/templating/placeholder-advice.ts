import type { Diagnostic } from '../../formats/diagnostic.ts';
import { isExpression } from '../../formats/expression.ts';
import type { Path } from '../../formats/path.ts';
import { secretVariablesOf, type TemplateValues } from '../../schemas/templating/template.ts';
import { inputName } from './hcl.ts';

const maxNamed = 6;

/** Names the values that have placeholders, and leads to their samples. Its fix adds the rows that are lacking. */
export function placeholderAdvice(names: readonly string[], template: TemplateValues = {}): Diagnostic {
  const besideVariables = names.map((name) => variableField(name, template));
  // The samples stay together: either all beside their variables, or all in rows.
  const fields = besideVariables.includes(undefined)
    ? names.map((name) => rowField(name, template))
    : besideVariables;
  const [path = ['template'], ...related] = fields.filter((field) => field !== undefined);
  const rows = template.samples?.length ?? 0;
  const edits = names
    .filter((_, at) => !fields[at])
    .map((key, at) => ({ path: ['template', 'samples', rows + at], value: { key } }));
  const title = edits.length === 1 ? 'Add a row for its sample' : 'Add rows for their samples';
  const [has, give] =
    names.length === 1 ? ['a placeholder', 'it a sample'] : ['placeholders', 'them samples'];
  return {
    severity: 'advice',
    code: 'needs-sample',
    isRemark: true,
    message: `Only Terraform knows ${listed(names)}. The preview has ${has}, which is enough to edit and check the config. To export the user data itself, give ${give}.`,
    path,
    ...(related.length > 0 && { related }),
    ...(edits.length > 0 && { fix: { title, edits, guess: true } }),
  };
}

/** A secret is meant to have no value here, so it needs no sample. */
export function withoutSecrets(names: readonly string[], template: TemplateValues | undefined): string[] {
  const secrets = secretVariablesOf(template).flatMap((name) => [name, `var.${inputName(name)}`]);
  return names.filter((name) => !secrets.includes(name));
}

function listed(names: readonly string[]): string {
  const shown = names
    .slice(0, maxNamed)
    .map((name) => `\`${name.replace(/\s+/g, ' ').replace(/(?<=^.{60}).+/, '…')}\``);
  const more = names.length > maxNamed ? [`${names.length - maxNamed} more`] : [];
  return new Intl.ListFormat('en-GB').format([...shown, ...more]);
}

function rowField(name: string, { samples = [] }: TemplateValues): Path | undefined {
  const row = samples.findIndex(({ key }) => key === name);
  return row >= 0 ? ['template', 'samples', row, 'value'] : undefined;
}

/** The sample of a variable that is just this value, unless the value has a row already. */
function variableField(name: string, template: TemplateValues): Path | undefined {
  if (rowField(name, template)) return undefined;
  const { variables = [] } = template;
  const variable = variables.findIndex(({ name: own = '', value, sample }) => {
    const code = isExpression(value) ? value.expr : value === undefined && `var.${inputName(own)}`;
    return sample === undefined && (own === name || code === name);
  });
  return variable >= 0 ? ['template', 'variables', variable, 'sample'] : undefined;
}
