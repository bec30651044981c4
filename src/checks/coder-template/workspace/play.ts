import { addressOf, blocksOf } from '../../../formats/hcl/module.ts';
import type { TemplateValue } from '../../../formats/template/types.ts';
import { stepTo, unknownIn } from '../../../formats/template/unknown.ts';
import { compareText, isObject } from '../../../formats/template/values.ts';
import type { RepoFile } from '../../../formats/terraform/repo.ts';
import type { Scope } from '../../../formats/terraform/scope.ts';
import { instancesOf } from './instances.ts';
import type { Choices } from './provider.ts';
import { type Question, questionOf } from './questions.ts';
import { type Shown, shown, textOf } from './shown.ts';
import { type Spec, specsOf } from './specs.ts';

/** Set where only Terraform knows whether a block is there at all: what that depends on. */
type Maybe<Item> = Item & { onlyIf?: string[] };

export interface Preset {
  name: string;
  isDefault: boolean;
  answers: Record<string, string>;
}

/** The form that Coder shows for some choices, and the workspace that they make. */
export interface Played {
  questions: Maybe<Question>[];
  presets: Preset[];
  compute: Maybe<{ address: string; specs: Spec[] }>[];
  apps: Maybe<{ name: Shown }>[];
  /** Calls of modules that are neither among the files nor in the catalogue. They may ask and add more. */
  unseenModules: string[];
  /** Each `var.NAME` that has no default. */
  openVariables: string[];
}

/** Evaluates the template at the top of `files`, as a new workspace's first start would. */
export function playTemplate(files: readonly RepoFile[], choices: Choices = {}): Played {
  const { instances, root, unseenModules } = instancesOf(files, choices);
  const each = <Item>(type: string | undefined, read: (scope: Scope) => Item): Maybe<Item>[] =>
    instances
      .filter(({ scope }) => (type ? scope.block?.labels[0] === type : scope.block?.name === 'resource'))
      .map(({ scope, onlyIf }) => ({ ...read(scope), ...(onlyIf && { onlyIf }) }));

  const questions = each('coder_parameter', (scope) => questionOf(scope, choices.answers ?? {}));
  return {
    // Coder's order.
    questions: questions.sort(
      (a, b) => a.order - b.order || compareText(a.name.toLowerCase(), b.name.toLowerCase()),
    ),
    presets: each('coder_workspace_preset', presetOf),
    compute: each(undefined, (scope) => ({ address: nameOf(scope), specs: specsOf(scope) })).filter(
      ({ specs }) => specs.length > 0,
    ),
    apps: each('coder_app', appOf).flatMap(({ isHidden, ...app }) => (isHidden ? [] : [app])),
    unseenModules,
    openVariables: blocksOf(root.declarations.whole, 'variable')
      .filter((variable) => !root.declarations.argument(variable, 'default'))
      .map(({ labels }) => `var.${labels[0]}`),
  };
}

/** All that the form and the workspace depend on, and that only Terraform knows. */
export function unknownsOf({ questions, compute, apps }: Played): string[] {
  const values = [
    ...questions.map(({ value }) => value),
    ...compute.flatMap(({ specs }) => specs.map(({ value }) => value)),
    ...apps.map(({ name }) => name),
  ];
  return [
    ...values.flatMap(({ dependsOn = [] }) => dependsOn),
    ...questions.flatMap(({ moreOptions = [] }) => moreOptions),
    ...[...questions, ...compute, ...apps].flatMap(({ onlyIf = [] }) => onlyIf),
  ];
}

function nameOf({ block, key }: Scope): string {
  return `${block && addressOf(block)}${key ? stepTo(key) : ''}`;
}

function appOf(app: Scope): { name: Shown; isHidden: boolean } {
  const name: TemplateValue =
    app.argument('display_name') || app.argument('slug') || (app.block?.labels[1] ?? '');
  return { name: shown(name), isHidden: textOf(app.argument('hidden')) === 'true' };
}

/** A value that is unknown is left for the owner to give. */
export function presetOf(preset: Scope): Preset {
  const parameters = preset.argument('parameters') ?? null;
  const entries = Object.entries(isObject(parameters) ? parameters : {});
  return {
    name: textOf(preset.argument('name')) ?? nameOf(preset),
    isDefault: textOf(preset.argument('default')) === 'true',
    answers: Object.fromEntries(
      entries.flatMap(([name, value]) => (unknownIn(value) ? [] : [[name, textOf(value) ?? '']])),
    ),
  };
}
