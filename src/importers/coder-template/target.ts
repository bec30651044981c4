import { plainText } from '../../formats/hcl/ast.ts';
import { blocksOf, type Module, type ModuleBlock } from '../../formats/hcl/module.ts';
import { referencesOf } from '../../formats/hcl/references.ts';
import { entriesOf, findAttribute, findBlocks } from '../../formats/hcl/values.ts';
import {
  dataSources,
  fieldFor,
  isCoderBlock,
  kindOf,
  providerTypes,
  typesOn06,
} from '../../schemas/coder-template/blocks.ts';
import { coder2, coder06 } from '../../schemas/coder-template/common.ts';
import { lowestVersion, pinnedVersion } from '../../schemas/coder-template/provider-version.ts';
import { movedToOwner } from '../../schemas/coder-template/references.ts';

/** The `terraform` block that requires Coder's provider, or any of them, and the versions that it accepts. */
export function findRequirement(module: Pick<Module, 'blocks'>): { block?: ModuleBlock; version?: string } {
  const blocks = blocksOf(module, 'terraform');
  for (const block of blocks) {
    const [coder] = findBlocks(block, 'required_providers').flatMap(
      (providers) => findAttribute(providers, 'coder') ?? [],
    );
    const version = coder && entriesOf(coder.value)?.find(({ name }) => name === 'version');
    if (coder) return { block, version: version && plainText(version.value) };
  }
  return { block: blocks[0] };
}

/** A pin decides. Without one, the attributes that only one target has do. */
export function pickTarget(module: Module, fallback = coder2): { target: string; why: string } {
  const { version } = findRequirement(module);
  const [major, minor = 0] = pinnedVersion(version) ?? [];
  if (major !== undefined && (major > 0 || minor <= 6)) {
    return { target: major > 0 ? coder2 : coder06, why: `it pins the provider to ${version}` };
  }
  if (lowestVersion(version)?.[0]) return { target: coder2, why: `it requires provider ${version}` };
  const evidence = module.blocks.flatMap(evidenceIn);
  const [old, current] = [coder06, coder2].map((target) => evidence.filter((sign) => sign.target === target));
  const [sign] = ((old?.length ?? 0) > (current?.length ?? 0) ? old : current) ?? [];
  return sign
    ? { target: sign.target, why: `it uses ${sign.name}` }
    : { target: fallback, why: 'nothing ties it to another version' };
}

function evidenceIn(block: ModuleBlock): { target: string; name: string }[] {
  const [type = ''] = block.labels;
  const row = kindOf(block)?.row;
  return [
    ...(isCoderBlock(block) && providerTypes.has(type) && !typesOn06.includes(type)
      ? [{ target: coder2, name: type }]
      : []),
    ...block.body.flatMap(({ name }) =>
      ((row && fieldFor(row, name)?.field.targets) ?? []).map((target) => ({ target, name })),
    ),
    ...referencesOf(block)
      .filter(({ names }) => names[1] === dataSources.workspace && movedToOwner.has(names[3] ?? ''))
      .map(({ names }) => ({ target: coder06, name: names.join('.') })),
  ];
}
