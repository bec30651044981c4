import { z } from 'zod';
import type { Diagnostic } from '../../formats/diagnostic.ts';
import { isExpression } from '../../formats/expression.ts';
import { getIn, type Values } from '../../formats/path.ts';
import { group, list, map, text, toggle, type ValueOf } from '../builders.ts';
import type { Reference } from '../definition.ts';
import type { Scope } from '../field.ts';

const variableName = z
  .string()
  .regex(/^[\p{L}_][\p{L}\p{N}_-]*$/u, 'Start with a letter, and use letters, digits, _ and -.');

const nodeName = z
  .string()
  .regex(/^[A-Za-z0-9][\w.-]*$/, 'This also names a file: use letters, digits, dots, _ and -.');

const sampleHelp = 'For a list, map, number or null, switch to an expression, such as `["a", "b"]`.';

const variable = group(
  {
    name: text({
      label: 'Name',
      help: 'The config refers to it as `${name}`.',
      example: 'ssh_key',
      required: true,
      renames: true,
      check: variableName,
    }),
    value: text({
      label: 'Value in Terraform',
      help: 'What Terraform passes in; `each.key` is the name of the node. Left empty, the value comes from the nodes table, or else from an input variable of the same name.',
      expression: true,
      when: ({ secret }) => !secret,
    }),
    sample: text({
      label: 'Sample',
      help: `Stands in for the value in previews, and is never written to Terraform. ${sampleHelp}`,
      expression: true,
      when: ({ value, secret }) => typeof value !== 'string' && !secret,
    }),
    secret: toggle({
      label: 'Secret',
      help: 'Kindling never stores its value. Terraform gets a `sensitive` input variable, and `kindling render` reads `TF_VAR_name` or asks.',
      default: false,
      when: ({ value, sample }) => (value ?? sample) === undefined,
    }),
  },
  { label: 'Variable' },
);

const node = group(
  {
    name: text({ label: 'Name', example: 'node1', required: true, namesFile: true, check: nodeName }),
    values: map({ label: 'Variable', check: variableName }, text({ label: 'Value', expression: true }), {
      label: 'Values',
      help: 'The variables that differ from node to node.',
    }),
  },
  { label: 'Node' },
);

const isOn = ({ enabled }: Values): boolean => enabled === true;

/** Both machine kinds hold this under the key `template`. */
export const template = group(
  {
    enabled: toggle({
      label: 'Terraform template',
      help: 'Terraform fills in `${…}` and `%{…}` before the config is read; write `$${…}` for a shell variable. While this is off, they are plain text.',
      default: false,
    }),
    variables: list(variable, { label: 'Variables', when: isOn }),
    nodes: list(node, {
      label: 'Nodes',
      help: 'Each node gets its own preview and its own user data.',
      widget: 'nodes',
      when: isOn,
    }),
    table: text({
      label: 'Name of the table',
      help: "Writes the nodes as a local of this name, so that a variable's value can draw on all of them, as in `keys(local.nodes)`.",
      example: 'nodes',
      renames: true,
      check: variableName,
      when: (values) => isOn(values) && values.nodes !== undefined,
    }),
    samples: map(
      { label: 'Expression', example: 'timestamp()' },
      text({ label: 'Sample', help: sampleHelp, expression: true }),
      {
        label: 'Samples for expressions',
        help: 'What to preview for an expression that only Terraform can work out.',
        when: isOn,
      },
    ),
  },
  {
    label: 'Template and nodes',
    scope: (_, { target }) => ({ target }),
    rules: ({ variables = [], nodes = [] }) => [
      ...repeatedNames(variables, 'variables'),
      ...repeatedNames(nodes, 'nodes'),
      ...storedSecrets(variables, nodes),
      ...nodes.flatMap(({ values = [] }, row) =>
        values.flatMap(({ key }, index) =>
          key === undefined || variables.some(({ name }) => name === key)
            ? []
            : [undeclared(key, ['nodes', row, 'values', index, 'key'], variables.length)],
        ),
      ),
    ],
  },
);

export type TemplateValues = ValueOf<typeof template>;
export type TemplateVariable = ValueOf<typeof variable>;
export type TemplateNode = ValueOf<typeof node>;

/** The `scope` of a group that holds `template` beside the fields that it applies to. */
export function templateScope(values: Values, outer: Scope): Scope {
  return { ...outer, template: getIn(values, ['template', 'enabled']) === true };
}

/** For `Definition.references`. */
export function templateReferences({ enabled, variables = [] }: TemplateValues = {}): Reference[] {
  return (enabled ? variables : []).flatMap(({ name, value }) =>
    name
      ? [{ expr: name, detail: isExpression(value) ? value.expr : 'Template variable', onlyInTemplate: true }]
      : [],
  );
}

export function secretVariablesOf({ enabled, variables = [] }: TemplateValues = {}): string[] {
  return variables.flatMap(({ name, secret }) => (enabled && name && secret ? name : []));
}

function storedSecrets(variables: TemplateVariable[], nodes: TemplateNode[]): Diagnostic[] {
  return variables.flatMap((row, index) => {
    const cells = nodes.flatMap(({ values = [] }, at) =>
      values.flatMap(({ key }, cell) => (key === row.name ? [['nodes', at, 'values', cell]] : [])),
    );
    const own = (['value', 'sample'] as const).flatMap((key) =>
      row[key] === undefined ? [] : [['variables', index, key]],
    );
    return (row.secret ? [...own, ...cells] : []).map(
      (path): Diagnostic => ({
        severity: 'error',
        code: 'stored-secret',
        message: `${row.name} is a secret, and this value would be stored with the project.`,
        path,
        fix: { title: 'Remove the value', edits: [{ path, value: undefined }], guess: true },
      }),
    );
  });
}

function repeatedNames(rows: { name?: string }[], key: string): Diagnostic[] {
  const seen = new Set<string>();
  return rows.flatMap(({ name }, index): Diagnostic[] => {
    if (name === undefined) return [];
    const repeated = seen.has(name);
    seen.add(name);
    const message = `"${name}" is already used above. Rename or remove one.`;
    return repeated
      ? [{ severity: 'error', code: 'duplicate-name', message, path: [key, index, 'name'] }]
      : [];
  });
}

function undeclared(name: string, path: Diagnostic['path'], count: number): Diagnostic {
  return {
    severity: 'error',
    code: 'unknown-variable',
    message: `There is no variable "${name}". Add it, or remove this value.`,
    path,
    fix: { title: `Add the variable ${name}`, edits: [{ path: ['variables', count], value: { name } }] },
  };
}
