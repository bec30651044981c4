import type { Diagnostic } from '../../formats/diagnostic.ts';
import { isRecord, type Values } from '../../formats/path.ts';
import { code, type FieldSchema, text, toggle } from '../builders.ts';
import { type GroupOptions, groupOf, type Scope } from '../field.ts';
import { relativePath } from '../relative-path.ts';
import { blockLabel } from '../templating/terraform.ts';
import { butaneConfig } from './butane/config.ts';
import { butaneTargets, isButaneTarget } from './butane/specs.ts';
import { type Variant, variantNamed } from './butane/variants.ts';
import { clcConfig } from './clc/config.ts';
import { providerTargets } from './targets.ts';

/** The main config, or one snippet. It holds one of `config`, `butane`, `text` and `expression`. */
export type SourceValues = {
  /** A form in the target's own dialect. */
  config?: Values;
  /** A Butane form from ct-0.11, which reads both dialects. It stays valid on the later targets. */
  butane?: Values;
  text?: string;
  /** Terraform code that gives the text. */
  expression?: string;
  file?: string;
  plain?: boolean;
  inline?: boolean;
  templateFile?: string;
  local?: string;
  moreVariables?: string;
};

type ContentKey = 'config' | 'butane' | 'text' | 'expression';
export type SourceFields = { [Key in keyof SourceValues]-?: FieldSchema<NonNullable<SourceValues[Key]>> };

/** Only a config is template source, not the settings around it, so the switch is handed down apart. */
export interface SourceScope extends Scope {
  sourceIsTemplate?: boolean;
  /** Butane that a change of target left in ct-0.11's other form. Rules see only what fits, so they get it here. */
  strandedButane?: Values;
}

export function sourceScope({ config, plain }: Values, outer: Scope, templateSwitch?: boolean): SourceScope {
  const isStranded = outer.target === 'ct-0.11' && isRecord(config) && config.variant !== undefined;
  return {
    ...outer,
    sourceIsTemplate: templateSwitch && !plain,
    strandedButane: isStranded ? config : undefined,
  };
}

export function sourceRules(_: unknown, { strandedButane }: SourceScope): Diagnostic[] {
  if (!strandedButane) return [];
  const edits = [
    { path: ['config'], value: undefined },
    { path: ['butane'], value: strandedButane },
  ];
  const message =
    'This is Butane, and the form on ct-0.11 is for a Container Linux Config. That provider reads both.';
  return [
    {
      severity: 'error',
      code: 'stranded-butane',
      message,
      path: ['config'],
      fix: { title: 'Keep it as Butane', edits },
    },
  ];
}

/** The variant that a config names, in its form or in its text. */
export function variantOf({ config, butane, text = '' }: SourceValues): Variant | undefined {
  return variantNamed((config ?? butane)?.variant ?? variantNameIn(text));
}

export function variantNameIn(text: string): string | undefined {
  return /^\uFEFF?variant:\s*["']?(\w+)/m.exec(text)?.[1];
}

export function formOf(target: string, key: 'config' | 'butane'): FieldSchema<Values> {
  return key === 'butane' || isButaneTarget(target) ? butaneConfig : clcConfig;
}

export function contentFields(target: string): Pick<SourceFields, ContentKey> {
  return {
    config: asSource(formOf(target, 'config'), {
      label: isButaneTarget(target) ? 'Butane config' : 'Container Linux Config',
      when: ({ butane, text, expression }) => (butane ?? text ?? expression) === undefined,
    }),
    butane: asSource(formOf(target, 'butane'), {
      label: 'Butane config',
      targets: [...butaneTargets, 'ct-0.11'],
      when: ({ butane }) => butane !== undefined,
    }),
    text: code({
      label: 'Config as text',
      help: "A form needs YAML, and a template with `%{ if }`, `%{ for }` or `${…}` between its keys isn't YAML until it is rendered. Such a config is edited as text, and is checked and previewed all the same.",
      language: 'yaml',
      widget: 'config-text',
      when: holdsNothing,
      common: true,
    }),
    expression: text({
      label: 'Terraform expression',
      help: 'Code that gives the config. The preview has its text where the files of the module settle it.',
      example: 'var.extra_config',
      targets: providerTargets,
      when: () => false,
    }),
  };
}

export function fileFields(example: string): Omit<SourceFields, ContentKey> {
  const section = 'Source file';
  return {
    file: text({ label: 'File name', example, check: relativePath, namesFile: true, section }),
    plain: toggle({
      label: 'Not a template',
      help: 'Keeps `${…}` as plain text in this file, while the others are templates.',
      default: false,
      section,
    }),
    inline: toggle({
      label: 'Inside the Terraform code',
      help: 'Writes the text into `ct_config` itself, in place of a file.',
      default: false,
      targets: providerTargets,
      when: (source) => source.text !== undefined,
      section,
    }),
    templateFile: text({
      label: 'Through template_file',
      help: 'Renders this template with a `template_file` data source of this name, as older modules do. It takes text values only.',
      check: blockLabel,
      targets: providerTargets,
      section,
    }),
    local: text({
      label: 'Through a local',
      help: 'Reads the file in a local of this name, which other code can use too. Nodes need `each`, which a local lacks.',
      check: blockLabel,
      targets: providerTargets,
      section,
    }),
    moreVariables: text({
      label: 'More variables',
      help: 'Terraform code for an object of variables. Those listed under "Template and nodes" are merged over it.',
      example: 'local.settings',
      targets: providerTargets,
      section,
    }),
  };
}

function holdsNothing({ config, butane, text, expression }: Values): boolean {
  return (config ?? butane ?? text ?? expression) === undefined;
}

function asSource(form: FieldSchema<Values>, changes: GroupOptions): FieldSchema<Values> {
  const field = groupOf(form);
  const scope = (values: Values, outer: SourceScope): Scope => {
    const inside = { target: outer.target, template: outer.sourceIsTemplate };
    return field.scope?.(values, inside) ?? inside;
  };
  return {
    ...field,
    common: true,
    inline: true,
    widget: 'config-form',
    ...changes,
    scope,
  };
}
