import type { Expression } from '../../formats/expression.ts';
import type { Values } from '../../formats/path.ts';
import { type FieldSchema, group, list, select, toggle, variant } from '../builders.ts';
import type { Scope } from '../field.ts';
import type { RunsOnValues } from '../runs-on.ts';
import { type Cloud, cloud } from '../templating/clouds.ts';
import { type TemplateValues, template, templateScope } from '../templating/template.ts';
import { butaneTargets, isButaneTarget, specsOn } from './butane/specs.ts';
import { platforms } from './clc/platforms.ts';
import { clcTargets } from './clc/targets.ts';
import { filesDir, type LocalFileValues, localFiles } from './local-files.ts';
import { runsOn } from './runs-on.ts';
import {
  contentFields,
  fileFields,
  type SourceScope,
  type SourceValues,
  sourceRules,
  sourceScope,
  variantOf,
} from './source.ts';
import { providerTargets } from './targets.ts';
import { type TerraformValues, terraform } from './terraform.ts';

export type IgnitionValues = SourceValues & {
  snippets?: SourceValues[];
  localFiles?: LocalFileValues[];
  template?: TemplateValues;
  runsOn?: RunsOnValues;
  platform?: string | Expression;
  pretty_print?: boolean | Expression;
  raw?: boolean;
  strict?: boolean | Expression;
  files_dir?: string;
  cloud?: Cloud;
  terraform?: TerraformValues;
};

interface ResourceScope extends SourceScope {
  templateSwitch?: boolean;
}

/** What a new config starts with: the newest Flatcar spec that the target reads. */
export function headerOn(target: string): { variant: string; version?: string } {
  const variant = 'flatcar';
  return { variant, version: specsOn(target).findLast((spec) => spec.variant === variant)?.version };
}

const section = 'Ignition output';

const platform = select(
  platforms.map(({ id }) => id),
  {
    label: 'Platform',
    help: 'Where `{PRIVATE_IPV4}` and the like come from, in etcd and flannel options.',
    optionLabels: Object.fromEntries(platforms.map(({ id, label }) => [id, label])),
    optionTargets: Object.fromEntries(platforms.map(({ id, targets }) => [id, targets])),
    targets: clcTargets,
    expression: true,
    section,
  },
);

function snippetsHelp(target: string): string {
  if (target === 'butane')
    return 'Snippets are merged by terraform-provider-ct, so they need the target ct-0.14.';
  return isButaneTarget(target)
    ? 'Further configs, merged in order. An entry with the same path or name overrides the earlier one.'
    : 'Further configs, whose entries are appended in order.';
}

function otherSnippets(target: string): { label: string; value: SourceValues }[] {
  const butane = { label: 'Butane snippet', value: { butane: headerOn(target) } };
  const expression = { label: 'From a Terraform expression', value: { expression: 'var.extra_config' } };
  return target === 'ct-0.11' ? [butane, expression] : [expression];
}

function snippets(target: string): FieldSchema<SourceValues[]> {
  const snippet = group(
    {
      ...contentFields(target),
      ...fileFields('snippet-1.yaml'),
    },
    {
      label: 'Snippet',
      scope: (values, outer: ResourceScope) => sourceScope(values, outer, outer.templateSwitch),
      rules: sourceRules,
    },
  );
  return list(snippet, {
    label: 'Snippets',
    help: snippetsHelp(target),
    titleKeys: ['file', 'expression'],
    readyMade: providerTargets.includes(target) ? otherSnippets(target) : undefined,
    newItem: { config: isButaneTarget(target) ? headerOn(target) : {} },
  });
}

export function ignitionResource(target: string): FieldSchema<Values> {
  return group(
    {
      ...contentFields(target),
      snippets: snippets(target),
      localFiles,
      template,
      runsOn,
      pretty_print: toggle({
        label: 'Pretty print',
        help: 'Indents the JSON, which makes it easier to read and larger.',
        default: false,
        expression: providerTargets.includes(target),
        section,
      }),
      strict: toggle({
        label: 'Strict',
        help: 'Refuses a config that has warnings.',
        default: false,
        targets: [...butaneTargets, 'ct-0.11'],
        expression: providerTargets.includes(target),
        section,
      }),
      raw: toggle({
        label: 'Raw Ignition',
        help: 'Gives the Ignition config alone, with no MachineConfig around it.',
        default: false,
        targets: ['butane'],
        when: (values) => variantOf(values)?.wrapper !== undefined,
        section,
      }),
      platform,
      files_dir: variant(filesDir, { section }),
      cloud: variant(cloud, { section }),
      terraform,
      ...fileFields(target === 'butane' ? 'config.bu' : 'config.yaml'),
    },
    {
      label: 'Ignition',
      scope: (values, outer: Scope): ResourceScope => {
        const templateSwitch = templateScope(values, outer).template;
        return { ...sourceScope(values, outer, templateSwitch), templateSwitch };
      },
      rules: sourceRules,
    },
  );
}
