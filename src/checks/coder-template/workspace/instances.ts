import type { ModuleBlock } from '../../../formats/hcl/module.ts';
import { Evaluation, maxInstances } from '../../../formats/terraform/evaluation.ts';
import { ModuleInstance } from '../../../formats/terraform/module-instance.ts';
import { Repo, type RepoFile } from '../../../formats/terraform/repo.ts';
import { Scope } from '../../../formats/terraform/scope.ts';
import { listingOf } from '../../../schemas/coder-template/modules/signature.ts';
import { attributesOf, type Choices } from './provider.ts';
import { shown } from './shown.ts';
import { standInFolder, standIns } from './stand-ins.ts';

export interface Instance {
  scope: Scope;
  /** Set where only Terraform knows whether it is there at all: what that depends on. */
  onlyIf?: string[];
}

export interface Instances {
  instances: Instance[];
  /** Calls of modules that are neither among the files nor in the catalogue. They may ask and add more. */
  unseenModules: string[];
}

/** The resources and data sources of the template at the top of `files`, and of the modules that it calls. */
export function instancesOf(files: readonly RepoFile[], choices: Choices = {}): Instances {
  const evaluation = new Evaluation(new Repo([...files, ...standIns]), {
    provide: (instance) => attributesOf(instance, choices),
  });
  const found: Instances = { instances: [], unseenModules: [] };
  collect(evaluation.rootAt(''), undefined, found);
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
  for (const block of module.declarations.module.blocks) {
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
    const listed = called.length === 0 && listingOf(block);
    if (listed)
      called.push(
        ...scopes.map((call) => new ModuleInstance(module.evaluation, standInFolder(listed), call)),
      );
    if (called.length === 0 && all.length > 0) found.unseenModules.push(block.labels[0] ?? '');
    for (const child of called) collect(child, onlyIf, found);
  }
}
