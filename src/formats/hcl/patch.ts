import type { SpannedText } from '../spans.ts';
import { addressOf } from './module.ts';
import { patchBody } from './patch/body.ts';
import { type Container, fileContainer } from './patch/container.ts';
import { Draft } from './patch/draft.ts';
import type { HclLineage } from './patch/lineage.ts';
import { withMovedObjects } from './patch/moved-objects.ts';
import { withoutStillNeeded } from './patch/still-needed.ts';
import { referencesOf } from './references.ts';
import type { HclFile, HclItem } from './tree.ts';
import { writeHcl } from './write.ts';

/**
 * Carries the difference between `before` and `after` into the files of one module, and gives every file that
 * the module then has, with the spans of `after`'s fields. What the difference doesn't touch keeps its bytes.
 */
export function patchHcl(
  texts: Record<string, string>,
  before: readonly HclFile[],
  after: readonly HclFile[],
  lineage: HclLineage,
): Record<string, SpannedText> {
  const patched = patchModule(texts, before, after, lineage);
  const lesser = lineage.isGuess ? undefined : withoutStillNeeded(before, after, Object.values(patched));
  return lesser ? patchModule(texts, lesser, after, lineage) : patched;
}

function patchModule(
  texts: Record<string, string>,
  before: readonly HclFile[],
  after: readonly HclFile[],
  lineage: HclLineage,
): Record<string, SpannedText> {
  const newPaths = renamedFiles(texts, before, after, lineage);
  const newSyntax =
    lineage.isGuess || before[0]?.syntax === after[0]?.syntax ? undefined : before[0] && after[0]?.syntax;
  const files = new Map<string, Container>();
  for (const [path, text] of Object.entries(texts)) {
    const { syntax = 'current' } = before.find((file) => file.path === path) ?? before[0] ?? after[0] ?? {};
    files.set(newPaths.get(path) ?? path, fileContainer(new Draft(text, syntax), newSyntax));
  }
  const trees = lineage.isGuess || newSyntax ? after : withMovedObjects([...files.values()], before, after);
  const homes = new Map<HclItem, Container>();
  for (const { path, syntax, body } of trees) {
    const file = files.get(path) ?? fileContainer(new Draft('', syntax));
    files.set(path, file);
    for (const item of body) homes.set(item, file);
  }

  for (const { path, body } of before) {
    const file = files.get(newPaths.get(path) ?? path);
    for (const item of body) if (file && !homes.has(item)) homes.set(item, file);
  }

  const drafts = [...files.values()].map(({ draft }) => draft);
  const oldItems = before.flatMap(({ body }) => body);
  const newItems = trees.flatMap(({ body }) => body);
  const { relabelled, absent } = patchBody([...files.values()], oldItems, newItems, lineage, (item) =>
    homes.get(item),
  );
  addNewlyNeeded(absent, drafts, homes);
  for (const { before: was, after: is } of relabelled) {
    // Of two blocks with one name, the references stay with the one that keeps it.
    const hasTwin = oldItems.some(
      (item) => item !== was && item.type === 'block' && addressOf(item) === addressOf(was),
    );
    if (!hasTwin) renameInKeptText(drafts, addressOf(was), addressOf(is));
  }
  for (const [was, is] of renamedLocals(oldItems, newItems, lineage))
    renameInKeptText(drafts, `local.${was}`, `local.${is}`);

  const patched: Record<string, SpannedText> = {};
  for (const [path, { draft }] of files) {
    const file = draft.finish();
    const wasEmptied = file.text.trim() === '' && (draft.edits.length > 0 || !Object.hasOwn(texts, path));
    if (!wasEmptied) patched[path] = file;
  }
  return patched;
}

/** The new path of each file that was renamed. */
function renamedFiles(
  texts: Record<string, string>,
  before: readonly HclFile[],
  after: readonly HclFile[],
  lineage: HclLineage,
): Map<string, string> {
  const isIn = (files: readonly HclFile[], path: string): boolean => files.some((file) => file.path === path);
  const gone = before.filter(({ path }) => Object.hasOwn(texts, path) && !isIn(after, path));
  const fresh = after.filter(({ path }) => !Object.hasOwn(texts, path) && !isIn(before, path));
  const newPaths = new Map<string, string>();
  gone.forEach((file, index) => {
    const { path } = lineage.renamedFile(file, fresh, index) ?? {};
    if (path !== undefined && ![...newPaths.values()].includes(path)) newPaths.set(file.path, path);
  });
  return newPaths;
}

/** The old and new name of each local value that was renamed. */
function renamedLocals(
  before: readonly HclItem[],
  after: readonly HclItem[],
  lineage: HclLineage,
): [string, string][] {
  const localsOf = (items: readonly HclItem[]): HclItem[] =>
    items.flatMap((item) => (item.type === 'block' && item.name === 'locals' ? item.body : []));
  return [...lineage.items(localsOf(before), localsOf(after)).pairs].flatMap(([is, was]) =>
    is.type === 'attribute' && was.type === 'attribute' && is.name !== was.name ? [[was.name, is.name]] : [],
  );
}

/** The text could do without these blocks, unless what was just written refers to them. */
function addNewlyNeeded(
  absent: readonly HclItem[],
  drafts: readonly Draft[],
  homes: Map<HclItem, Container>,
): void {
  const written = drafts.flatMap(({ edits }) => edits.map(({ insert }) => insert.text)).join('\n');
  const names = written.match(/[\w-]+(?:\.[\w-]+)+/g) ?? [];
  for (const item of absent) {
    const address = item.type === 'block' ? addressOf(item) : undefined;
    const { draft, context } = homes.get(item) ?? {};
    if (!address || !draft || !context || !names.some((name) => `${name}.`.startsWith(`${address}.`)))
      continue;
    const isEmpty = draft.text === '' && draft.edits.length === 0;
    draft.insert(draft.text.length, isEmpty ? '' : '\n', writeHcl([item], context.syntax));
  }
}

function renameInKeptText(drafts: readonly Draft[], was: string | undefined, is: string | undefined): void {
  if (was === undefined || is === undefined) return;
  const oldAddress = was.split('.');
  for (const draft of drafts) {
    // A `moved` block speaks of the old name on purpose.
    for (const { names, from, ends } of draft.body
      .filter(({ name }) => name !== 'moved')
      .flatMap(referencesOf)) {
      const to = ends[oldAddress.length - 1];
      const matches = to !== undefined && oldAddress.every((name, index) => names[index] === name);
      if (matches && !draft.isEdited({ from, to })) draft.replace({ from, to }, is);
    }
  }
}
