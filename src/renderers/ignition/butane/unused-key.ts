import { closestWord } from '../../../formats/closest-word.ts';
import { childOf, type GroupField } from '../../../schemas/field.ts';
import { type Spec, specName, specs } from '../../../schemas/ignition/butane/specs.ts';
import { butaneKey } from './names.ts';
import { isRead } from './shape.ts';

/** Says that a key is ignored, and what was likely meant. */
export function unusedKeyMessage(key: string, group: GroupField, spec: Spec): string {
  const field = childOf(group, key);
  if (field) {
    const having = specs.filter((other) => isRead(field, other));
    const first = having.find(({ variant }) => variant === spec.variant) ?? having[0];
    const needs = first ? ` It needs ${specName(first)} or later.` : '';
    return `Butane ignores \`${key}\` in ${specName(spec)}.${needs}`;
  }
  const known = Object.entries(group.children).filter(([, child]) => isRead(child, spec));
  const meant = closestWord(
    butaneKey(key).replace(/^_/, '').replaceAll('-', '_'),
    known.map(([name]) => name),
  );
  if (meant) return `Butane ignores the unknown key \`${key}\`. Did you mean \`${meant}\`?`;
  const [parent] = known.find(([, child]) => child.control === 'group' && childOf(child, key)) ?? [];
  if (parent) return `Butane ignores \`${key}\` here. Did you mean to put it under \`${parent}\`?`;
  return `Butane ignores the unknown key \`${key}\`. Remove it, or check its indentation.`;
}
