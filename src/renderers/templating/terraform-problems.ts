import type { Diagnostic } from '../../formats/diagnostic.ts';
import { isExpression } from '../../formats/expression.ts';
import { references } from '../../formats/hcl/references.ts';
import type { HclSyntax } from '../../formats/hcl/tree.ts';
import type { Path } from '../../formats/path.ts';
import { expressionsIn } from '../../schemas/expressions.ts';
import type { Resource } from '../../schemas/resource.ts';
import type { TemplateValues } from '../../schemas/templating/template.ts';
import type { InstanceValues } from '../../schemas/templating/terraform.ts';
import { badExpressions } from '../bad-expressions.ts';
import type { RenderedFile } from '../renderer.ts';
import { namesSetBy, nodesOf } from './nodes.ts';

/** The Terraform code that the form writes or patches, as one text. Empty where there is none. */
export function codeIn(files: readonly RenderedFile[]): string {
  const code = files.filter(({ language, role }) => language === 'hcl' && role === 'source');
  return code.map(({ text }) => text).join('');
}

/** What Terraform would refuse in the values of the variables and of the nodes table. Samples never reach it. */
export function badTemplateValues(
  { values, parsed }: Resource<{ template?: TemplateValues }>,
  syntax: HclSyntax,
): Diagnostic[] {
  const { enabled, variables = [], nodes } = values.template ?? {};
  if (!enabled) return [];
  // A call that the user wrote may stand in a loop, whose names its values can use.
  const hasLoop = (): boolean =>
    parsed?.kept?.some(({ file }) => /\b(for|dynamic)\s/.test(parsed.files[file] ?? '')) ?? false;
  const written = { variables: variables.map(({ value }) => ({ value })), nodes };
  return badExpressions(written, syntax, ['template']).filter(
    ({ code }) => code !== 'bare-name' || !hasLoop(),
  );
}

/** `each` exists only in a block that has `for_each`. A variable that is a bare `each.key` is written out elsewhere. */
export function strayEach(template: TemplateValues | undefined, code: string): Diagnostic[] {
  if (!template?.enabled) return [];
  const nodes = nodesOf(template);
  const stray = (value: unknown, path: Path, message: string): Diagnostic[] =>
    expressionsIn(value).some(({ source }) => references(source).some(({ names }) => names[0] === 'each'))
      ? [{ severity: 'error', code: 'no-each', message, path }]
      : [];

  const inCells = nodes.flatMap(({ values = [], field }) =>
    values.flatMap(({ value }, index) =>
      stray(
        value,
        [...field, 'values', index, 'value'],
        "The table can't refer to `each`. Enter the value itself.",
      ),
    ),
  );
  const isRepeated = code.includes('for_each');
  const inVariables = (template.variables ?? []).flatMap(({ name = '', value }, index) => {
    const path = ['template', 'variables', index, 'value'];
    if (nodes.length === 0) {
      const message = '`each` stands for a node, and there are none. Add a node, or enter another value.';
      return isRepeated ? [] : stray(value, path, message);
    }
    const cells = nodes.filter((node) => namesSetBy(node).includes(name)).length;
    if (cells === nodes.length || (isExpression(value) && value.expr === 'each.key')) return [];
    if (isRepeated && cells === 0) return [];
    const cause = isRepeated ? "This fills the table's empty cells, which have" : 'Terraform 0.11 has';
    return stray(
      value,
      path,
      `${cause} no \`each\`. Use \`each.key\` on its own, or give the value in the nodes table.`,
    );
  });
  return [...inVariables, ...inCells];
}

/** Only advice: the block is often a sketch, to be merged into one that has these already. */
export function incompleteInstance(instance: InstanceValues | undefined, code: string): Diagnostic[] {
  if (!instance || code.includes('launch_template')) return [];
  const missing = (['ami', 'instance_type'] as const).find((key) => instance[key] === undefined);
  if (!missing) return [];
  const message = 'The AWS provider needs an AMI and an instance type before it can launch this instance.';
  return [
    { severity: 'advice', code: 'instance-incomplete', message, path: ['terraform', 'instance', missing] },
  ];
}
