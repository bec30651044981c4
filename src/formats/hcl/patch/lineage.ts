import { type FormerField, type Path, pathKey } from '../../path.ts';
import { type YamlLineage, byField as yamlByField } from '../../yaml/patch/lineage.ts';
import type { HclFile, HclItem, HclList } from '../tree.ts';
import { fingerprint } from './likeness.ts';
import { groupOf, identityOf } from './match.ts';
import { Pairing } from './pairing.ts';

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
  const keys = <Item>(
    fieldOf: (item: Item) => Path | undefined,
    prefixOf: Key<Item>,
  ): [Key<Item>, Key<Item>] => {
    const key = (item: Item, field: Path | undefined): string | undefined =>
      field && `${prefixOf(item)} ${pathKey(field)}`;
    const formerOf = (field: Path | undefined): Path | undefined => field && former(field);
    return [(item) => key(item, formerOf(fieldOf(item))), (item) => key(item, fieldOf(item))];
  };
  const isNew = (field: Path | undefined): boolean => field !== undefined && former(field) === undefined;

  const items: HclLineage['items'] = (before, after) => {
    const byGroup = keys(fieldOf, groupOf);
    const name = (item: HclItem): string | undefined =>
      item.type === 'block' && isNew(fieldOf(item)) ? undefined : identityOf(item);
    const source = (item: HclItem): string | undefined => (identityOf(item) ? undefined : fingerprint(item));
    const part = (item: HclItem): string | undefined => (item.type === 'block' ? item.part : undefined);
    const comment = ({ type }: HclItem): string | undefined => (type === 'comment' ? type : undefined);
    const pairing = new Pairing(after, before)
      .byKey(...keys(fieldOf, identityOf))
      .byKey(part, part)
      .byKey(
        ...keys(
          (item: HclItem) => (item.type === 'attribute' && !isRow(item.field) ? undefined : fieldOf(item)),
          groupOf,
        ),
      )
      .byKey(name, identityOf)
      .byKey(...byGroup)
      .byKey(source, source)
      .byPlace(comment, comment);
    return withCopies(pairing, fieldOf, byGroup[0]);
  };

  return {
    yaml: yamlByField(former),
    items,
    listItems(before, after) {
      const own = ({ field }: ListItem): Path | undefined => field;
      const byOwnField = keys(own, () => '');
      const content = ({ value, field }: ListItem): string | undefined =>
        field ? undefined : fingerprint(value);
      const fieldless = ({ field }: ListItem): string | undefined => (field ? undefined : '');
      const pairing = new Pairing(after, before)
        .byKey(...byOwnField)
        .byKey(content, content)
        .byPlace(fieldless, fieldless);
      return withCopies(pairing, own, byOwnField[0]);
    },
    renamedFile: (gone, fresh) =>
      fresh.find(({ body }) => [...items(gone.body, body).pairs.keys()].some(({ type }) => type === 'block')),
  };
}

function fieldOf(item: HclItem): Path | undefined {
  if (item.type === 'blank' || item.type === 'comment') return undefined;
  return (item.type === 'block' && item.labelField) || item.field;
}

/** A row of a list or map, whose name the user gives. */
function isRow(field: Path = []): boolean {
  return typeof field.at(field.at(-1) === 'value' ? -2 : -1) === 'number';
}

/** An unpaired item is a copy where another field has the same former field. */
function withCopies<Item>(
  { pairs, unpaired, spare }: Pairing<Item, Item>,
  fieldOf: (item: Item) => Path | undefined,
  formerKey: Key<Item>,
): Descent<Item> {
  const copies = new Map<Item, Item>();
  const heirs = new Map(
    unpaired.length > 0 ? [...pairs].map(([is, was]) => [formerKey(is), { is, was }]) : [],
  );
  heirs.delete(undefined);
  for (const item of unpaired) {
    const heir = heirs.get(formerKey(item));
    if (heir && pathKey(fieldOf(heir.is) ?? []) !== pathKey(fieldOf(item) ?? [])) copies.set(item, heir.was);
  }
  return { pairs, copies, spare };
}
