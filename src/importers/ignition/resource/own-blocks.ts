import { folderOf } from '../../../formats/file-path.ts';
import { addressOf, blocksOf, type ModuleBlock } from '../../../formats/hcl/module.ts';
import { referencesOf } from '../../../formats/hcl/references.ts';
import { moduleIn } from '../../../formats/terraform/repo.ts';
import { labelFor } from '../../../renderers/ignition/resource/ct-config.ts';
import type { IgnitionResource } from '../../../renderers/ignition/resource/parts.ts';
import { nodesOf } from '../../../renderers/templating/nodes.ts';
import type { InputFile } from '../../importer.ts';

/** A config's `ct_config` blocks, and the `template_file` blocks that nothing else uses. */
export function ownBlocks(resource: IgnitionResource, files: readonly InputFile[]): ModuleBlock[] {
  const { terraform = {}, template } = resource.values;
  if (resource.target === 'butane' || terraform.omit) return [];
  const module = moduleIn(files, folderOf(terraform.file ?? ''));
  const labels = new Set([undefined, ...nodesOf(template)].map((node) => labelFor(resource, node)));
  const configs = [...labels].flatMap((label) => blocksOf(module, 'data', 'ct_config', label));
  const servesOnlyThese = (block: ModuleBlock): boolean => {
    const users = module.blocks.filter((user) =>
      referencesOf(user).some(({ names }) => names.slice(0, 3).join('.') === addressOf(block)),
    );
    return users.length > 0 && users.every((user) => configs.includes(user));
  };
  return [...configs, ...blocksOf(module, 'data', 'template_file').filter(servesOnlyThese)];
}
