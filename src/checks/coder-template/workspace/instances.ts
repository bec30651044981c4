import type { ModuleBlock } from '../../../formats/hcl/module.ts';
import { Evaluation, type EvaluationOptions, maxInstances } from '../../../formats/terraform/evaluation.ts';
import type { ModuleInstance } from '../../../formats/terraform/module-instance.ts';
import { Repo, type RepoFile } from '../../../formats/terraform/repo.ts';
import { Scope } from '../../../formats/terraform/scope.ts';
import { listingOf } from '../../../schemas/coder-template/modules/signature.ts';
import { attributesOf, type Choices, certainAttributesOf, defaultAttributesOf } from './provider.ts';
import { shown } from './shown.ts';
import { standInFolder, standIns } from './stand-ins.ts';

export interface Instance {
  scope: Scope;
  /** Set where only Terraform knows whether it is there at all: what that depends on. */
  onlyIf?: string[];
}

export interface Instances {
  instances: Instance[];
  root: ModuleInstance;
  /** Those that it calls, and those that they call. */
  modules: ModuleInstance[];
  /** Calls of modules that are neither among the files nor in the catalogue. They may ask and add more. */
  unseenModules: string[];
}

/** The resources and data sources of the template at the top of `files`, and of the modules that it calls. */
export function instancesOf(files: readonly RepoFile[], choices: Choices = {}): Instances {
  return evaluated(files, {
    provide: (instance) => attributesOf(instance, choices),
    samples: choices.variables,
  });
}

/** Likewise, but with no variable or answer taken for granted: what is known here holds for every workspace. */
export function certainInstancesOf(files: readonly RepoFile[]): Instances {
  return evaluated(files, { provide: certainAttributesOf, hasOpenVariables: true });
}

/** Likewise, with the defaults of variables and parameters, as Coder's first plan of a pushed template has them. */
export function defaultInstancesOf(files: readonly RepoFile[]): Instances {
  return evaluated(files, { provide: defaultAttributesOf });
}

function evaluated(files: readonly RepoFile[], options: EvaluationOptions): Instances {
  const standInFor = (call: ModuleBlock): string | undefined => {
    const listed = listingOf(call);
    return listed && standInFolder(listed);
  };
  const root = new Evaluation(new Repo([...files, ...standIns]), { ...options, standInFor }).rootAt('');
  const found: Instances = { instances: [], root, modules: [], unseenModules: [] };
  collect(root, undefined, found);
  return found;
}

export function ofType({ instances }: Instances, type: string): Instance[] {
  return instances.filter(({ scope }) => scope.block?.name !== 'module' && scope.block?.labels[0] === type);
}

/** The template's own block that makes an instance: its block, or the call of the module that it is in. */
export function topBlockOf(scope: Scope): ModuleBlock | undefined {
  return scope.module.call ? topBlockOf(scope.module.call) : scope.block;
}

function collect(module: ModuleInstance, outer: string[] | undefined, found: Instances): void {
  for (const block of module.declarations.whole.blocks) {
    if (!['resource', 'data', 'module'].includes(block.name) || found.instances.length > maxInstances ** 2)
      continue;
    const { all, unknown } = module.repetitionsOf(block);
    const onlyIf = shown(unknown).dependsOn ?? outer;
    const scopes = all.slice(0, maxInstances).map((repetition) => new Scope(module, block, repetition));
    if (block.name !== 'module') {
      found.instances.push(...scopes.map((scope) => ({ scope, onlyIf })));
      continue;
    }
    const called = module.calledBy(block).slice(0, maxInstances);
    found.modules.push(...called);
    if (called.length === 0 && all.length > 0) found.unseenModules.push(block.labels[0] ?? '');
    for (const child of called) collect(child, onlyIf, found);
  }
}
