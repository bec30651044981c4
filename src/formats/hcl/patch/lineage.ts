import { Pairing } from '../../pairing.ts';
import { type FormerField, type Path, pathKey } from '../../path.ts';
import { type YamlLineage, byField as yamlByField } from '../../yaml/patch/lineage.ts';
import type { HclFile, HclItem, HclList } from '../tree.ts';
import { fingerprint } from './likeness.ts';
import { groupOf, identityOf } from './match.ts';

export type ListItem = HclList['items'][number];

export interface Descent<Item> {
  /** The old item that each new one was. */
  pairs: ReadonlyMap<Item, Item>;
  /** The old item that a new one is a duplicate of. */
  copies?: ReadonlyMap<Item, Item>;
  /** The old items that are gone. */
  spare: readonly Item[];
}

/** Says what each member of a new tree was in the old one. */
export interface HclLineage {
  /** A row that seems to be gone may only have changed, so the comment above it stays. */
  isGuess?: boolean;
  /** For YAML that stands in a string. */
  yaml: YamlLineage;
  items(before: readonly HclItem[], after: readonly HclItem[]): Descent<HclItem>;
  listItems(before: readonly ListItem[], after: readonly ListItem[]): Descent<ListItem>;
  /** Which of the files whose paths are new each of those whose paths are gone has become. */
  renamedFile(gone: HclFile, fresh: readonly HclFile[], index: number): HclFile | undefined;
}

type Key<Item> = (item: Item) => string | undefined;

/** For an edit in the form, which says what it did. What no field stands behind goes by its name and labels. */
export function byField(former: FormerField): HclLineage {
  const items: HclLineage['items'] = (before, after) => {
    const byGroup = fieldKeys(former, fieldsOf, groupOf);
    const rowFields = (item: HclItem): Path[] =>
      item.type === 'attribute' && !isRow(item.field) ? [] : fieldsOf(item);
    const isNew = (item: HclItem): boolean => fieldsOf(item).some((field) => former(field) === undefined);
    const name: Key<HclItem> = (item) =>
      item.type === 'block' && isNew(item) ? undefined : identityOf(item);
    const source: Key<HclItem> = (item) => (identityOf(item) ? undefined : fingerprint(item));
    const part: Key<HclItem> = (item) => (item.type === 'block' ? item.part : undefined);
    const comment: Key<HclItem> = ({ type }) => (type === 'comment' ? type : undefined);
    const pairing = new Pairing(after, before)
      .byKey(...fieldKeys(former, fieldsOf, identityOf))
      .byKey(part, part)
      .byKey(...fieldKeys(former, rowFields, groupOf))
      .byKey(name, identityOf)
      .byKey(...fieldKeys(former, (item: HclItem) => listOf(fieldOf(item)), groupOf))
      .byKey(source, source)
      .byPlace(comment, comment);
    return withCopies(pairing, byGroup);
  };

  return {
    yaml: yamlByField(former),
    items,
    listItems(before, after) {
      const byOwnField = fieldKeys(
        former,
        ({ field }: ListItem) => listOf(field),
        () => '',
      );
      const content: Key<ListItem> = ({ value, field }) => (field ? undefined : fingerprint(value));
      const fieldless: Key<ListItem> = ({ field }) => (field ? undefined : '');
      const pairing = new Pairing(after, before)
        .byKey(...byOwnField)
        .byKey(content, content)
        .byPlace(fieldless, fieldless);
      return withCopies(pairing, byOwnField);
    },
    renamedFile: (gone, fresh) =>
      fresh.find(({ body }) =>
        [...items(gone.body, body).pairs.keys()].some((item) => item.type === 'block' && !isRow(item.field)),
      ),
  };
}

/** A key made of the fields that an item's fields were, and one made of its fields as they are. */
function fieldKeys<Item>(
  former: FormerField,
  fieldsOf: (item: Item) => Path[],
  prefixOf: Key<Item>,
): [Key<Item>, Key<Item>] {
  const key = (item: Item, fields: (Path | undefined)[]): string | undefined =>
    fields.length > 0 && fields.every((field) => field !== undefined)
      ? [prefixOf(item), ...fields.map(pathKey)].join(' ')
      : undefined;
  return [
    (item) =>
      key(
        item,
        fieldsOf(item).map((field) => former(field)),
      ),
    (item) => key(item, fieldsOf(item)),
  ];
}

function listOf(field: Path | undefined): Path[] {
  return field ? [field] : [];
}

function fieldsOf(item: HclItem): Path[] {
  return [...listOf(fieldOf(item)), ...((item.type === 'block' && item.rows) || [])];
}

function fieldOf(item: HclItem): Path | undefined {
  if (item.type === 'blank' || item.type === 'comment') return undefined;
  return (item.type === 'block' && item.labelField) || item.field;
}

/** A row of a list or map, whose name the user gives. */
export function isRow(field: Path = []): boolean {
  return typeof field.at(field.at(-1) === 'value' ? -2 : -1) === 'number';
}

/** An unpaired item is a copy where another field has the same former field. */
function withCopies<Item>(
  { pairs, unpaired, spare }: Pairing<Item, Item>,
  [formerKey, ownKey]: [Key<Item>, Key<Item>],
): Descent<Item> {
  const copies = new Map<Item, Item>();
  const heirs = new Map(
    unpaired.length > 0 ? [...pairs].map(([is, was]) => [formerKey(is), { is, was }]) : [],
  );
  heirs.delete(undefined);
  for (const item of unpaired) {
    const heir = heirs.get(formerKey(item));
    if (heir && ownKey(heir.is) !== ownKey(item)) copies.set(item, heir.was);
  }
  return { pairs, copies, spare };
}
