import type { SpannedText } from '../../spans.ts';
import { parseHcl } from '../parse.ts';
import { referencesOf } from '../references.ts';
import type { HclFile, HclItem } from '../tree.ts';
import { isRow } from './lineage.ts';

/**
 * A variable or a provider that the trees no longer need may serve the module's other code. This gives the old
 * trees without any that the patched text still uses, so that a patch from them leaves those alone.
 */
export function withoutStillNeeded(
  before: readonly HclFile[],
  after: readonly HclFile[],
  patched: readonly SpannedText[],
): HclFile[] | undefined {
  const declaredIn = (files: readonly HclFile[]): string[] =>
    files.flatMap(({ body }) => declarationsIn(body));
  const staying = new Set(declaredIn(after));
  const gone = declaredIn(before).filter((name) => !staying.has(name));
  const used = new Set(gone.length > 0 ? patched.flatMap(({ text }) => usesIn(text)) : []);
  const needed = new Set<string | undefined>(gone.filter((name) => used.has(name)));
  const pruned = (items: HclItem[], parent?: string): HclItem[] =>
    items
      .filter((item) => !needed.has(declarationOf(item, parent)))
      .map((item) => (item.type === 'block' ? { ...item, body: pruned(item.body, item.name) } : item));
  return needed.size > 0 ? before.map((file) => ({ ...file, body: pruned(file.body) })) : undefined;
}

/** A variable that is a row of the form goes when the user says so, whatever uses it. */
function declarationOf(item: HclItem, parent: string | undefined): string | undefined {
  if (item.type === 'attribute') return parent === 'required_providers' ? `provider.${item.name}` : undefined;
  if (item.type !== 'block' || parent !== undefined) return undefined;
  if (item.name === 'provider') return `provider.${item.labels[0]}`;
  return item.name === 'variable' && !isRow(item.field) ? `var.${item.labels[0]}` : undefined;
}

function declarationsIn(items: HclItem[], parent?: string): string[] {
  return items.flatMap(
    (item) =>
      declarationOf(item, parent) ?? (item.type === 'block' ? declarationsIn(item.body, item.name) : []),
  );
}

function usesIn(text: string): string[] {
  const parsed = parseHcl(text);
  return (parsed.error ? [] : parsed.body).flatMap((node) => [
    ...(node.type === 'block' && ['resource', 'data'].includes(node.name)
      ? [`provider.${node.labels[0]?.split('_')[0]}`]
      : []),
    ...referencesOf(node).map(({ names }) => names.slice(0, 2).join('.')),
  ]);
}
