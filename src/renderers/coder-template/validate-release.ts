import type { Diagnostic } from '../../formats/diagnostic.ts';
import type { BodyNode } from '../../formats/hcl/ast.ts';
import type { Module, ModuleFile } from '../../formats/hcl/module.ts';
import { type Reference, referencesOf } from '../../formats/hcl/references.ts';
import type { RepoFile } from '../../formats/terraform/repo.ts';
import { allows, compareVersions } from '../../formats/terraform/version-constraint.ts';
import { isCoderBlock } from '../../schemas/coder-template/blocks.ts';
import { addedIn, removedIn } from '../../schemas/coder-template/provider-arguments.ts';
import { pinnedVersion } from '../../schemas/coder-template/provider-version.ts';
import { refusal } from './validate-attributes.ts';

const lockEntry = /provider "[^"]*\/coder\/coder" \{\s*version\s*=\s*"([\d.]+)"/;

/** Blocks, arguments and attributes that provider 2.x has, but not in the release that Terraform would install. */
export function checkRelease(module: Module, pin: string, sources: readonly RepoFile[]): Diagnostic[] {
  const locked = lockEntry.exec(sources.find(({ path }) => path === '.terraform.lock.hcl')?.text ?? '')?.[1];
  const [constraint, holder] =
    locked && allows(pin, locked) ? [locked, `The lock file's ${locked}`] : [pin, `The pin ${pin}`];
  const release = newestAllowed(constraint);
  if (release === undefined) return [];

  const check = (node: BodyNode | Reference, name: string, file: ModuleFile): Diagnostic[] => {
    const [added, removed] = [addedIn.get(name), removedIn.get(name)];
    if (added && compareVersions(release, added) < 0) {
      const message = `${name} came with provider ${added}. ${holder} rules that out, so raise it.`;
      return [refusal('not-in-release', message, file, node)];
    }
    if (removed && compareVersions(release, removed) >= 0) {
      const message = `Provider ${removed} removed ${name}. ${holder} takes such a release, so remove the block, or pin an earlier one.`;
      return [refusal('not-in-release', message, file, node)];
    }
    return 'body' in node ? node.body.flatMap((inner) => check(inner, `${name}.${inner.name}`, file)) : [];
  };
  return module.blocks.flatMap((block) => {
    const [type = ''] = block.labels;
    const reads = referencesOf(block).flatMap((reference) => {
      const [source, , attribute] = reference.names.slice(reference.names[0] === 'data' ? 1 : 0);
      return check(reference, `${source}.${attribute}`, block.file);
    });
    return [...(isCoderBlock(block) ? check(block, type, block.file) : []), ...reads];
  });
}

/** Of the numbers that a release up to 2.x could have. */
function newestAllowed(constraint: string): string | undefined {
  for (let major = Math.min(pinnedVersion(constraint)?.[0] ?? 2, 2); major >= 0; major--) {
    for (let minor = 50; minor >= 0; minor--) {
      for (let patch = 9; patch >= 0; patch--)
        if (allows(constraint, `${major}.${minor}.${patch}`)) return `${major}.${minor}.${patch}`;
    }
  }
  return undefined;
}
