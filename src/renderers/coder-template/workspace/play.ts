import { addressOf } from '../../../formats/hcl/module.ts';
import type { TemplateValue } from '../../../formats/template/types.ts';
import { stepTo, unknownIn } from '../../../formats/template/unknown.ts';
import { compareText, isObject } from '../../../formats/template/values.ts';
import { Evaluation, maxInstances } from '../../../formats/terraform/evaluation.ts';
import type { ModuleInstance } from '../../../formats/terraform/module-instance.ts';
import { type RepoFile, repoOf } from '../../../formats/terraform/repo.ts';
import { Scope } from '../../../formats/terraform/scope.ts';
import { attributesOf, type Choices } from './provider.ts';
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
  /** Calls of modules that aren't among the files. They may ask and add more. */
  unseenModules: string[];
}

interface Instance {
  scope: Scope;
  onlyIf?: string[];
}

/** Evaluates the template at the top of `files`, as a new workspace's first start would. */
export function playTemplate(files: readonly RepoFile[], choices: Choices = {}): Played {
  const evaluation = new Evaluation(repoOf(files), {
    provide: (instance) => attributesOf(instance, choices),
  });
  const unseenModules: string[] = [];
  const instances = instancesIn(evaluation.rootAt(''), undefined, unseenModules);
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
  };
}

/** The resources and data sources of a module, and of the local modules that it calls. */
function instancesIn(
  module: ModuleInstance,
  outer: string[] | undefined,
  unseenModules: string[],
): Instance[] {
  const found: Instance[] = [];
  for (const block of module.declarations.module.blocks) {
    if (!['resource', 'data', 'module'].includes(block.name) || found.length > maxInstances ** 2) continue;
    const { all, unknown } = module.repetitionsOf(block);
    const onlyIf = shown(unknown).dependsOn ?? outer;
    if (block.name !== 'module') {
      found.push(
        ...all
          .slice(0, maxInstances)
          .map((repetition) => ({ scope: new Scope(module, block, repetition), onlyIf })),
      );
      continue;
    }
    const called = module.calledBy(block).slice(0, maxInstances);
    if (called.length === 0 && all.length > 0) unseenModules.push(block.labels[0] ?? '');
    for (const child of called)
      if (found.length <= maxInstances ** 2) found.push(...instancesIn(child, onlyIf, unseenModules));
  }
  return found;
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
function presetOf(preset: Scope): Preset {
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
