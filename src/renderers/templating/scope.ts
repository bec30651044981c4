import type { Diagnostic } from '../../formats/diagnostic.ts';
import { type Expression, type Interpolated, isExpression } from '../../formats/expression.ts';
import { writeValue } from '../../formats/hcl/write-value.ts';
import { isSame, type Path } from '../../formats/path.ts';
import { evaluateExpression } from '../../formats/template/render.ts';
import type { TemplateObject, TemplateValue } from '../../formats/template/types.ts';
import { Unknown, unknownIn } from '../../formats/template/unknown.ts';
import { isObject, own } from '../../formats/template/values.ts';
import { templateVariables } from '../../formats/terraform/file-functions.ts';
import type { Resource } from '../../schemas/resource.ts';
import type { Evaluated, EvaluatedInstance } from '../../schemas/templating/evaluated.ts';
import type { TemplateValues } from '../../schemas/templating/template.ts';
import { inputName } from './hcl.ts';
import { nodesOf } from './nodes.ts';

type Entered = string | Expression | Interpolated | undefined;

/** What the templates of one node, or of one instance of a block, are rendered with. */
export interface NodeScope {
  node?: string;
  /** By the template's file. `needed` are the variables that it refers to. */
  variablesOf(file: string, needed: () => string[]): TemplateObject;
  samples: TemplateObject;
  instance?: EvaluatedInstance;
  diagnostics: Diagnostic[];
}

/** The samples for expressions. Any that can't be evaluated is added to `faults`. */
export function samplesOf(template: TemplateValues = {}, faults: Diagnostic[] = []): TemplateObject {
  return known(
    (template.samples ?? []).map(({ key, value }, index) => [
      key,
      sampleOf(value, {}, ['template', 'samples', index, 'value'], faults),
    ]),
  );
}

/**
 * One scope for each node of the table. Without a table, one for each instance that the Terraform code makes, or a
 * single one where they are all alike.
 */
export function scopesOf(
  template: TemplateValues = {},
  evaluated?: Evaluated,
  secrets?: Resource['secrets'],
): NodeScope[] {
  const sharedFaults: Diagnostic[] = [];
  const samples = samplesOf(template, sharedFaults);
  const nodes = nodesOf(template).map((node) => ({
    node,
    cells: known((node.values ?? []).map(({ key, value }) => [key, evaluate(value, {}, samples).value])),
  }));
  const table = known(nodes.map(({ node, cells }) => [node.name, cells]));
  const local: TemplateObject = template.table ? { local: { [template.table]: table } } : {};
  const declared = template.enabled ? (template.variables ?? []) : [];

  const scopeOf = (instance?: EvaluatedInstance, row?: (typeof nodes)[number]): NodeScope => {
    const context = row ? { ...local, each: { key: row.node.name, value: row.cells } } : {};
    const diagnostics = [...sharedFaults];
    const rows = declared.map(({ name = '', value, sample, secret }, index) => {
      const cell = row?.node.values?.find(({ key, value }) => key === name && value !== undefined);
      const inForm = evaluate(cell?.value ?? value, context, samples).value;
      if (secret) return { name, inForm, typed: secrets?.get(inputName(name)) };
      const field = ['template', 'variables', index, 'sample'];
      return {
        name,
        inForm,
        typed: inForm === undefined ? sampleOf(sample, samples, field, diagnostics) : undefined,
      };
    });
    const variablesOf: NodeScope['variablesOf'] = (file, needed) => {
      const given = own(instance?.templates ?? {}, file)?.variables ?? {};
      const fromCode =
        given instanceof Unknown ? templateVariables(given, needed()) : isObject(given) ? given : {};
      const listed = rows.map(({ name, inForm, typed }): Entry => {
        // The code knows the variables' types, and what each template is passed. The form may have a sample that it lacks.
        const inCode = own(fromCode, name);
        const settled = inCode !== undefined && !unknownIn(inCode) ? inCode : undefined;
        return [
          name,
          [typed, settled, inForm, inCode, Unknown.named(name)].find((value) => value !== undefined),
        ];
      });
      return { ...fromCode, ...known(listed) };
    };
    return { node: row?.node.name ?? instance?.name, variablesOf, samples, instance, diagnostics };
  };

  const instances = evaluated?.instances ?? [];
  if (nodes.length > 0) {
    const byKey = new Map(instances.toReversed().map((instance) => [instance.key, instance]));
    return nodes.map((row) => scopeOf(byKey.get(row.node.name), row));
  }
  const scopes = instances.map((instance) => scopeOf(instance));
  const [first = scopeOf(), ...others] = scopes;
  return others.every((other) => areAlike(first, other)) ? [{ ...first, node: undefined }] : scopes;
}

function areAlike(a: NodeScope, b: NodeScope): boolean {
  const inputsOf = ({ instance, variablesOf }: NodeScope): unknown => [
    instance?.texts,
    Object.entries(instance?.templates ?? {}).map(([file, { variables, calls }]) => [
      variables instanceof Unknown ? variables : variablesOf(file, () => []),
      calls,
    ]),
  ];
  return isSame(inputsOf(a), inputsOf(b));
}

type Entry = [name: string | undefined, value: TemplateValue | undefined];

function known(entries: Entry[]): TemplateObject {
  return Object.fromEntries(
    entries.flatMap(([name, value]) => (name && value !== undefined ? [[name, value]] : [])),
  );
}

/** Nothing else will read a sample, so any problem with one is added to `faults`. */
function sampleOf(
  entered: Entered,
  samples: TemplateObject,
  path: Path,
  faults: Diagnostic[],
): TemplateValue | undefined {
  const {
    value,
    problems: [fault],
  } = evaluate(entered, {}, samples);
  if (fault) faults.push({ severity: 'error', code: fault.code, message: fault.message, path });
  return value;
}

function evaluate(
  entered: Entered,
  context: TemplateObject,
  samples: TemplateObject,
): ReturnType<typeof evaluateExpression> {
  if (typeof entered !== 'object') return { value: entered, problems: [] };
  const source = isExpression(entered)
    ? entered.expr
    : writeValue(entered, { syntax: 'current', indent: '' }).text;
  return evaluateExpression(source, context, samples);
}
