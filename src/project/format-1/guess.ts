import { fingerprint, itemLeaves, lazily, likeness, valueLeaves } from '../../formats/hcl/patch/likeness.ts';
import type { ListItem } from '../../formats/hcl/patch/lineage.ts';
import { groupOf, identityOf, onlyOnes } from '../../formats/hcl/patch/match.ts';
import type { HclItem } from '../../formats/hcl/tree.ts';
import { Pairing } from '../../formats/pairing.ts';
import { pathKey } from '../../formats/path.ts';
import { byContent } from '../../formats/yaml/patch/lineage.ts';
import type { Document } from '../../renderers/renderer.ts';
import type { Lineage } from '../../renderers/sources.ts';

/**
 * Format 1 stored old and new values but not what happened in between, and guessed that at each rendering.
 * These are its guesses, right or wrong: a better one would change the bytes of a stored project.
 */
export const guessedLineage: Lineage = {
  documents: guessDocuments,
  yaml: byContent,
  hcl: {
    isGuess: true,
    yaml: byContent,
    items: guessItems,
    listItems: guessListItems,
    renamedFile: (_, fresh, index) => fresh[index],
  },
};

/** The one with its path, or else one whose path is gone. */
function guessDocuments(before: readonly Document[], after: readonly Document[]): (Document | undefined)[] {
  const path = (document: Document): string => document.path;
  const sort = (document: Document): string =>
    `${document.format} ${document.format === 'yaml' && document.header}`;
  const gone = before.filter((old) => !after.some((document) => path(document) === path(old)));
  return after.map((document) => {
    const at = gone.findIndex((old) => sort(old) === sort(document));
    return before.find((old) => path(old) === path(document)) ?? (at < 0 ? undefined : gone.splice(at, 1)[0]);
  });
}

function guessItems(before: readonly HclItem[], after: readonly HclItem[]): Pairing<HclItem, HclItem> {
  const leavesOf = lazily(itemLeaves);
  const isOnly = onlyOnes(before.map(identityOf), after.map(identityOf));
  const soleIdentity = (item: HclItem): string | undefined =>
    isOnly(identityOf(item)) ? identityOf(item) : undefined;
  const sourceField = (item: HclItem): string | undefined => {
    if (item.type === 'blank' || item.type === 'comment') return undefined;
    const field = (item.type === 'block' && item.labelField) || item.field;
    return field && `${groupOf(item)} ${pathKey(field)}`;
  };
  const unlabelled = (item: HclItem): string | undefined =>
    item.type === 'attribute' || (item.type === 'block' && item.labels.length > 0)
      ? undefined
      : groupOf(item);
  const attributeValue = (item: HclItem): string | undefined =>
    item.type === 'attribute' ? fingerprint(item.value) : undefined;
  return new Pairing(after, before)
    .byKey(soleIdentity, soleIdentity)
    .byKey(fingerprint, fingerprint)
    .byScore((is, was) => {
      const score =
        is.type === 'block' && groupOf(is) === groupOf(was) ? likeness(leavesOf(is), leavesOf(was)) : 0;
      return score < 0.5 ? 0 : score + (sourceField(is) === sourceField(was) ? 0.01 : 0);
    })
    .byKey(sourceField, sourceField)
    .byPlace(unlabelled, unlabelled)
    .byPlace(attributeValue, attributeValue);
}

function guessListItems(
  before: readonly ListItem[],
  after: readonly ListItem[],
): Pairing<ListItem, ListItem> {
  const leavesOf = lazily(({ value }: ListItem) => valueLeaves(value));
  const content = ({ value }: ListItem): string => fingerprint(value);
  const contentInPlace = (item: ListItem, index: number): string => `${index} ${content(item)}`;
  const anything = (): string => '';
  const pairing = new Pairing(after, before);
  if (before.length === after.length) pairing.byKey(contentInPlace, contentInPlace);
  return pairing
    .byKey(content, content)
    .byScore((is, was) => likeness(leavesOf(is), leavesOf(was)))
    .byPlace(anything, anything);
}
