import { closestWord } from '../../formats/closest-word.ts';
import type { Diagnostic } from '../../formats/diagnostic.ts';
import { addressOf, blocksOf, type Module, type ModuleBlock } from '../../formats/hcl/module.ts';
import { findAttribute } from '../../formats/hcl/values.ts';
import { spanAt } from '../../formats/spans.ts';
import {
  argumentsFor,
  type BlockList,
  isCoderBlock,
  kindOf,
  providerTypes,
  typesOn06,
} from '../../schemas/coder-template/blocks.ts';
import { coder06 } from '../../schemas/coder-template/common.ts';
import { providerSettings } from '../../schemas/coder-template/provider-arguments.ts';
import { isBetweenTargets, isPastTargets, lacksIt } from '../../schemas/coder-template/provider-version.ts';
import { checkAttributes, checkRequired, refusal } from './validate-attributes.ts';

/** What the provider requires, and the form fills in when it is left out. Imported text may lack it. */
const impliedAttributes: Partial<Record<BlockList, string[]>> = {
  parameters: ['name'],
  presets: ['name'],
  apps: ['agent_id', 'slug'],
  scripts: ['agent_id', 'display_name'],
  env: ['agent_id'],
  devcontainers: ['agent_id'],
};

/** Only the releases between the two targets have it. */
const gitAuth = 'coder_git_auth';

export function checkBlocks(module: Module, target: string, pin: string | undefined): Diagnostic[] {
  const strays = module.files.flatMap((file) =>
    file.body
      .filter(({ type }) => type === 'attribute')
      .map((node) =>
        refusal(
          'stray-attribute',
          `Only blocks can stand here. Move ${node.name} into one, such as locals.`,
          file,
          node,
        ),
      ),
  );
  const coderBlocks = module.blocks
    .filter(isCoderBlock)
    .filter(({ labels: [type] }) => !(type === gitAuth && isBetweenTargets(pin)));
  const settings = target === coder06 ? [] : blocksOf(module, 'provider', 'coder');
  const found = [
    ...coderBlocks.flatMap((block) => checkCoderBlock(block, target)),
    ...settings.flatMap((block) => checkAttributes(block, providerSettings, block.file, target)),
  ];
  return [...strays, ...found.flatMap((problem) => forPin(problem, pin) ?? [])];
}

/** A release that Kindling doesn't know may have other names. There, only a near miss is worth a warning. */
function forPin(problem: Diagnostic, pin: string | undefined): Diagnostic | undefined {
  if (!isBetweenTargets(pin) && !isPastTargets(pin)) return problem;
  const { code, fix } = problem;
  if (code.startsWith('unknown-'))
    return fix && { ...problem, severity: 'warning', fix: { ...fix, guess: true } };
  return isPastTargets(pin) ? problem : undefined;
}

export function checkDuplicates(module: Module): Diagnostic[] {
  const declarations = [
    ...module.blocks.map((block) => ({
      address:
        block.name === 'provider' && !findAttribute(block, 'alias')
          ? `The provider ${block.labels[0]}`
          : addressOf(block),
      file: block.file,
      at: block.labelRanges.at(-1)?.from ?? block.from,
    })),
    ...blocksOf(module, 'locals').flatMap(({ body, file }) =>
      body.map(({ name, from }) => ({ address: `local.${name}`, file, at: from })),
    ),
  ];
  const seen = new Set<string>();
  return declarations.flatMap(({ address, file, at }): Diagnostic[] => {
    if (address === undefined) return [];
    const isRepeat = seen.has(address);
    seen.add(address);
    const message = `${address} is declared twice. Rename or remove one.`;
    return isRepeat ? [{ severity: 'error', code: 'duplicate-block', message, ...file.place(at) }] : [];
  });
}

function checkCoderBlock(block: ModuleBlock, target: string): Diagnostic[] {
  const { file, labels, name: keyword } = block;
  const [type = ''] = labels;
  const expected = providerTypes.get(type);
  if (!expected) {
    const meant = type === gitAuth ? 'coder_external_auth' : closestWord(type, [...providerTypes.keys()]);
    const message = `Coder's provider has no ${type}. ${meant ? `Did you mean ${meant}?` : lacksIt(target)}`;
    const textEdits = block.labelRanges
      .slice(0, 1)
      .map((range) => ({ ...range, file: file.path, insert: `"${meant}"` }));
    const fix = meant ? { title: `Change to ${meant}`, textEdits } : undefined;
    return [{ ...refusal('unknown-block', message, file, block), fix }];
  }
  if (target === coder06 && !typesOn06.includes(type)) {
    return [
      refusal('not-on-target', `Provider 0.6 has no ${type}. Remove it, or upgrade to 2.x.`, file, block),
    ];
  }
  if (keyword !== expected)
    return [refusal('unknown-block', `Declare a ${type} with ${expected}, not ${keyword}.`, file, block)];
  const kind = kindOf(block);
  const group = argumentsFor(block);
  if (!group) return [];
  const isRow = kind && spanAt(file.spans, block.from)?.path[0] !== 'raw';
  const missing = ((kind && impliedAttributes[kind.list]) ?? [])
    .filter((name) => !findAttribute(block, name))
    .map((name) => refusal('required', `A ${type} needs ${name}. Add it to the block.`, file, block));
  return [
    ...missing,
    ...(isRow ? [] : checkRequired(block, group, file, target)),
    ...checkAttributes(block, group, file, target),
  ];
}
