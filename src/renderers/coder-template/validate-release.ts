import type { Diagnostic } from '../../formats/diagnostic.ts';
import type { BodyNode } from '../../formats/hcl/ast.ts';
import type { Module, ModuleFile } from '../../formats/hcl/module.ts';
import type { RepoFile } from '../../formats/terraform/repo.ts';
import { isCoderBlock } from '../../schemas/coder-template/blocks.ts';
import { addedIn, removedIn } from '../../schemas/coder-template/provider-arguments.ts';
import { allows, compareVersions } from '../../schemas/coder-template/version-constraint.ts';
import { refusal } from './validate-attributes.ts';

const lockEntry = /provider "[^"]*\/coder\/coder" \{\s*version\s*=\s*"([\d.]+)"/;

/** Blocks and arguments that provider 2.x has, but not in the release that Terraform would install. */
export function checkRelease(module: Module, pin: string, sources: readonly RepoFile[]): Diagnostic[] {
  const locked = lockEntry.exec(sources.find(({ path }) => path === '.terraform.lock.hcl')?.text ?? '')?.[1];
  const [constraint, holder] =
    locked && allows(pin, locked) ? [locked, `The lock file's ${locked}`] : [pin, `The pin ${pin}`];
  const release = newestAllowed(constraint);
  if (release === undefined) return [];

  const check = (node: BodyNode, name: string, file: ModuleFile): Diagnostic[] => {
    const [added, removed] = [addedIn.get(name), removedIn.get(name)];
    if (added && compareVersions(release, added) < 0) {
      const message = `${name} came with provider ${added}. ${holder} rules that out, so raise it.`;
      return [refusal('not-in-release', message, file, node)];
    }
    if (removed && compareVersions(release, removed) >= 0) {
      const message = `Provider ${removed} removed ${name}. ${holder} takes such a release, so remove the block, or pin an earlier one.`;
      return [refusal('not-in-release', message, file, node)];
    }
    return node.type === 'block'
      ? node.body.flatMap((inner) => check(inner, `${name}.${inner.name}`, file))
      : [];
  };
  return module.blocks
    .filter(isCoderBlock)
    .flatMap((block) => check(block, block.labels[0] ?? '', block.file));
}

/** Of the numbers that a 2.x release could have. */
function newestAllowed(constraint: string): string | undefined {
  for (let minor = 50; minor >= 0; minor--) {
    for (let patch = 9; patch >= 0; patch--)
      if (allows(constraint, `2.${minor}.${patch}`)) return `2.${minor}.${patch}`;
  }
  return undefined;
}
