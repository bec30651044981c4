import { type ExpressionNode, plainText } from '../../../formats/hcl/ast.ts';
import { blocksOf, type Module, type ModuleBlock } from '../../../formats/hcl/module.ts';
import { entriesOf, findAttribute, findBlocks } from '../../../formats/hcl/values.ts';
import { providerVersions } from '../../../schemas/ignition/targets.ts';
import type { Dialect } from './dialect.ts';

export interface Choice {
  target: string;
  why: string;
}

/** The provider's version constraint, from `required_providers` or, before that existed, `provider`. */
export function pinOf(module: Module): string | undefined {
  const required = blocksOf(module, 'terraform')
    .flatMap((block) => findBlocks(block, 'required_providers'))
    .flatMap((block) => findAttribute(block, 'ct')?.value ?? [])
    .map((value): ExpressionNode => entriesOf(value)?.find(({ name }) => name === 'version')?.value ?? value);
  const configured = blocksOf(module, 'provider', 'ct').flatMap(
    (block) => findAttribute(block, 'version')?.value ?? [],
  );
  return [...required, ...configured].map(plainText).find(Boolean);
}

/** The target of a constraint that allows one minor version only, such as `0.11.0` or `~> 0.13.0`. */
export function pinnedTarget(pin: string | undefined): string | undefined {
  const [, exact, patches] = /^\s*(?:=?\s*v?0\.(\d+)(?:\.\d+)?|~>\s*0\.(\d+)\.\d+)\s*$/.exec(pin ?? '') ?? [];
  const minor = Number(exact ?? patches);
  if (Number.isNaN(minor)) return undefined;
  if (minor >= 12) return `ct-0.${Math.min(minor, 14)}`;
  if (minor >= 4) return 'ct-0.11';
  return minor === 3 ? 'ct-0.3' : 'ct-0.2';
}

export function chooseTarget(module: Module, block: ModuleBlock, dialect: Dialect | undefined): Choice {
  const pin = pinOf(module);
  const pinned = pinnedTarget(pin);
  if (pinned) {
    const isExact = pin?.includes(`${providerVersions[pinned]?.replace(/\d+$/, '')}`);
    return {
      target: pinned,
      why: `${isExact ? 'it is' : 'it is the nearest to'} the pinned version, ${pin}`,
    };
  }
  if (dialect !== 'clc') return { target: 'ct-0.14', why: 'it is the newest provider that reads Butane' };
  if (isLegacy(block)) {
    const target = /\b0\.2\b/.test(pin ?? '') ? 'ct-0.2' : 'ct-0.3';
    return { target, why: 'the code is written for Terraform 0.11' };
  }
  return { target: 'ct-0.11', why: 'it is the last provider that reads Container Linux Configs' };
}

function isLegacy(block: ModuleBlock): boolean {
  const content = findAttribute(block, 'content')?.value;
  const isWrapped =
    content?.type === 'template' &&
    /^"\$\{(?!templatefile)/.test(block.file.text.slice(content.from, content.to));
  return block.file.syntax === '0.11' || (isWrapped && !findAttribute(block, 'strict'));
}
