import { isExpression } from '../formats/expression.ts';
import { getIn, isRecord, type Path, type Values } from '../formats/path.ts';
import { childOf, existsIn, type Field, type GroupField, isLeaf, type Scope } from './field.ts';
import { isEmpty } from './fit.ts';

/** A field at one place in one resource's form. */
export interface PlacedField {
  field: Field;
  path: Path;
  value: unknown;
  scope: Scope;
  /** The labels of the fields around it, outermost first. */
  trail: string[];
}

/** Whether the form has this child. One that holds a value always shows, so that it can be removed. */
export function isOffered(child: Field, value: unknown, siblings: Values, scope: Scope): boolean {
  return !isEmpty(value) || (existsIn(child, scope) && (child.when?.(siblings) ?? true));
}

/** The innermost field of the form on the way to `path`. */
export function fieldAt(root: GroupField, values: Values, target: string, path: Path): PlacedField {
  let place = placeRoot(root, values, target);
  for (const step of path) {
    const inner = stepInto(place, step);
    if (!inner) break;
    place = inner;
  }
  return place;
}

export function childrenOf(place: PlacedField): PlacedField[] {
  const { field, value } = place;
  const rows = Array.isArray(value) ? [...value.keys()] : [];
  const steps = field.control === 'group' ? Object.keys(field.children) : rows;
  return steps.flatMap((step) => stepInto(place, step) ?? []);
}

/** Every field that the form has for these values, in its order. */
export function allFields(root: GroupField, values: Values, target: string): PlacedField[] {
  const inside = (place: PlacedField): PlacedField[] =>
    isAbsent(place) ? [] : childrenOf(place).flatMap((child) => [child, ...inside(child)]);
  return inside(placeRoot(root, values, target));
}

/** How many values are set in a field, counting each row of a list as one. */
export function countSet(field: Field, value: unknown): number {
  if (value === undefined || value === null) return 0;
  if (Array.isArray(value)) return value.length;
  if (field.control !== 'group' || !isRecord(value)) return 1;
  return Object.entries(field.children).reduce((sum, [key, child]) => {
    // An optional group says something by being there.
    const least = child.control === 'group' && child.optional && value[key] !== undefined ? 1 : 0;
    return sum + Math.max(least, countSet(child, value[key]));
  }, 0);
}

/** What a list's row is called: its identifying values, or else its number. */
export function rowTitle(list: Field, row: unknown, index: number): string {
  if (list.control !== 'list' && list.control !== 'map') return list.label;
  const { item } = list;
  const firstKey = item.control === 'group' ? Object.keys(item.children).slice(0, 1) : [];
  const keys = (list.control === 'list' && list.titleKeys) || firstKey;
  const parts = keys.map((key) => getIn(row, [key])).map((part) => (isExpression(part) ? part.expr : part));
  const named = parts.filter((part) => part !== '' && (typeof part === 'string' || typeof part === 'number'));
  return named.length > 0 ? named.join(' · ') : `${item.label} ${index + 1}`;
}

function placeRoot(root: GroupField, values: Values, target: string): PlacedField {
  return { field: root, path: [], value: values, scope: { target }, trail: [] };
}

function isAbsent({ field, value }: PlacedField): boolean {
  return field.control === 'group' && field.optional === true && value === undefined;
}

function stepInto(place: PlacedField, step: string | number): PlacedField | undefined {
  const { field, value, path, trail } = place;
  if (isLeaf(field) || isAbsent(place)) return undefined;
  const inner = { path: [...path, step], value: getIn(value, [step]) };
  if (field.control !== 'group') {
    if (!Array.isArray(value) || typeof step !== 'number' || step >= value.length) return undefined;
    const title = rowTitle(field, inner.value, step);
    return {
      ...inner,
      field: { ...field.item, label: title },
      scope: place.scope,
      trail: [...trail, field.label],
    };
  }
  const siblings = isRecord(value) ? value : {};
  const scope = field.scope?.(siblings, place.scope) ?? place.scope;
  const child = childOf(field, String(step));
  if (!child || !isOffered(child, inner.value, siblings, scope)) return undefined;
  return { ...inner, field: child, scope, trail: path.length > 0 ? [...trail, field.label] : [] };
}
