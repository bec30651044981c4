import { placeText } from '../../../formats/diagnostic.ts';
import { isExpression } from '../../../formats/expression.ts';
import { references } from '../../../formats/hcl/references.ts';
import { labelFor } from '../../../renderers/ignition/resource/ct-config.ts';
import type { CloudConfigValues } from '../../../schemas/cloud-config/resource.ts';
import { expressionsIn } from '../../../schemas/expressions.ts';
import type { IgnitionValues } from '../../../schemas/ignition/resource.ts';
import type { Kept, Resource } from '../../../schemas/resource.ts';
import type { TemplateValues, TemplateVariable } from '../../../schemas/templating/template.ts';
import type { Upgraded, UpgradeNote } from '../../importer.ts';

const isCode = ({ file }: Kept): boolean => file.endsWith('.tf');

/**
 * Terraform code that the form doesn't stand for can't be written anew, and would break without what it reads.
 * So every imported file stays, and the Butane config goes beside them until the user switches over.
 */
export function besideOwnCode(anew: Upgraded, { name, parsed }: Resource<CloudConfigValues>): Upgraded {
  const { kept = [], files, binaries, modes } = parsed ?? { files: {} };
  if (!kept.some(isCode)) return anew;

  const { target } = anew;
  const { terraform: { label } = {}, ...settings } = anew.values as IgnitionValues;
  const { template } = settings;
  const source = { ...settings, ...(template && { template: withOwnTable(template) }), file: 'config.bu' };
  const hasCode = target !== 'butane';
  const values = hasCode
    ? { ...source, terraform: { ...(label && { label }), file: 'ignition.tf' } }
    : source;
  const config = `data.ct_config.${labelFor({ kind: 'ignition', name, target, values })}`;
  const rendered = `${config}${template?.nodes ? '[NODE]' : ''}.rendered`;
  const userData = hasCode ? `${rendered}, which needs a current Terraform` : 'config.ign';
  const unread = kept
    .filter((part) => !isCode(part))
    .map(
      ({ file, line, what }): UpgradeNote => ({
        outcome: 'dropped',
        what: `${what} (${placeText({ file, line })})`,
        why: "It has no form, so it isn't in the Butane config.",
      }),
    );
  const switchOver: UpgradeNote = {
    outcome: 'changed',
    what: 'Your Terraform code',
    why: `It stays as it was imported, and still boots machines from the cloud-config. Point its user data at ${userData}, then remove the old config.`,
  };
  return {
    ...anew,
    values,
    notes: [switchOver, ...repetitions(template), ...anew.notes, ...unread],
    keepsText: true,
    parsed: {
      files,
      binaries,
      modes,
      target,
      values: hasCode ? { ...source, terraform: { omit: true } } : source,
      kept: kept.filter(isCode),
    },
  };
}

/** The old code keeps its local of nodes, so the new code's needs another name. */
function withOwnTable(template: TemplateValues): TemplateValues {
  const { table, variables } = template;
  if (!table) return template;
  const renamed = `ignition_${table}`;
  const rename = (variable: TemplateVariable): TemplateVariable => {
    const { value } = variable;
    if (!isExpression(value)) return variable;
    const expr = value.expr.replace(/\blocal\.([\w-]+)/g, (whole, name) =>
      name === table ? `local.${renamed}` : whole,
    );
    return { ...variable, value: { expr } };
  };
  return { ...template, table: renamed, variables: variables?.map(rename) };
}

/** Variables that only mean something in a block that repeats, as the old one did. */
function repetitions({ variables = [], nodes }: TemplateValues = {}): UpgradeNote[] {
  const repeated = nodes ? ['count'] : ['count', 'each'];
  const names = variables.flatMap(({ name = '', value }) => {
    const roots = expressionsIn(value).flatMap(({ source }) =>
      references(source).map(({ names: [root = ''] }) => root),
    );
    return roots.some((root) => repeated.includes(root)) ? [name] : [];
  });
  const why =
    'They differ by machine. Give the new ct_config the count or for_each of the block that they came from.';
  return names.length > 0 ? [{ outcome: 'changed', what: `The variables ${names.join(', ')}`, why }] : [];
}
