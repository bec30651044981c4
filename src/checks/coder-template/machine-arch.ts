import { descendants, type ExpressionNode, plainText } from '../../formats/hcl/ast.ts';
import { addressOf, blocksOf, type Module, type ModuleBlock } from '../../formats/hcl/module.ts';
import { addressIn, dottedName, referencesOf } from '../../formats/hcl/references.ts';
import { findAttribute, findBlocks, unwrap } from '../../formats/hcl/values.ts';
import { archOfInstanceType } from '../../schemas/coder-template/compute.ts';

/** A setting that tells a machine's architecture. */
export interface ArchSign {
  arch: string;
  value: string;
  block: ModuleBlock;
  offset: number;
}

type ArchOf = (value: string) => string | undefined;

const named: ArchOf = (value) => {
  if (/(^|[^a-z])(arm64|aarch64)/i.test(value)) return 'arm64';
  return /(^|[^a-z])(amd64|x86_64)/i.test(value) ? 'amd64' : undefined;
};

function family(arm: RegExp): ArchOf {
  return (value) => (arm.test(value) ? 'arm64' : value ? 'amd64' : undefined);
}

/** By the start of a resource's type, the attributes and map keys that tell. */
const signs: readonly [type: string, key: string, archOf: ArchOf][] = [
  ['aws_', 'instance_type', archOfInstanceType],
  ['aws_', 'cpu_architecture', named],
  ['google_compute_', 'machine_type', family(/^(t2a|c4a|n4a|a4x)-/)],
  [
    'azurerm_',
    'size',
    (value) => (/^Standard_/.test(value) ? family(/^Standard_[A-Z]+\d+[a-z]*p[a-z]*_/)(value) : undefined),
  ],
  ['hcloud_server', 'server_type', family(/^cax/)],
  ['kubernetes_', 'kubernetes.io/arch', named],
  ['docker_', 'platform', named],
  ['docker_container', 'image', named],
  ['kubernetes_', 'image', named],
];

/** The signs in the resources that run an agent, or in all of them where it is the only one. */
export function archSigns(module: Module, agent: string): ArchSign[] {
  const isOnly = blocksOf(module, 'resource', 'coder_agent').length === 1;
  const resources = blocksOf(module, 'resource');
  const running = resources.filter(
    (block) =>
      !block.labels[0]?.startsWith('coder_') &&
      referencesOf(block).some(({ names }) => names[0] === 'coder_agent' && names[1] === agent),
  );
  const used = new Set(running.flatMap((block) => referencesOf(block)).map(({ names }) => addressIn(names)));
  const images = resources.filter(({ labels }) => labels[0] === 'docker_image' && used.has(labels.join('.')));
  // User data often reaches its machine through a local or a data source.
  const machines = running.length === 0 && isOnly ? resources : [...running, ...images];
  return machines.flatMap((block) =>
    descendants(block).flatMap((node) => {
      if (node.type !== 'attribute' && node.type !== 'entry') return [];
      const archOf = signs.find(([type, key]) => key === node.name && block.labels[0]?.startsWith(type))?.[2];
      return (archOf ? possibleTexts(node.value, module) : []).flatMap((value) => {
        const arch = archOf?.(value);
        return arch ? [{ arch, value, block, offset: node.from }] : [];
      });
    }),
  );
}

/** A literal, or the default and the options of the parameter or variable that it refers to. */
function possibleTexts(node: ExpressionNode, module: Module): string[] {
  const inner = unwrap(node);
  const address = dottedName(inner)
    ?.names.join('.')
    .replace(/\.value$/, '');
  const source =
    address === undefined ? undefined : module.blocks.find((block) => addressOf(block) === address);
  const attributes = source && [
    findAttribute(source, 'default'),
    ...findBlocks(source, 'option').map((option) => findAttribute(option, 'value')),
  ];
  const candidates = attributes?.flatMap((attribute) => attribute?.value ?? []) ?? [inner];
  return candidates.flatMap((candidate) => plainText(candidate) ?? []);
}
