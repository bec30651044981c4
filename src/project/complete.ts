import { type Path, pathKey, setIn } from '../formats/path.ts';
import { type Span, spanAt } from '../formats/spans.ts';
import type { RenderedFile } from '../renderers/renderer.ts';
import { blankValue, existsIn, type Field, isLeaf, optionsIn, type Scope } from '../schemas/field.ts';
import type { Resource } from '../schemas/resource.ts';
import { childrenOf, fieldAt, type PlacedField } from '../schemas/walk.ts';
import { rootField } from './kinds/definitions.ts';
import { referencesFor } from './references.ts';
import { asWritten, renderSources } from './sources.ts';

export interface Completion {
  label: string;
  /** `$0` marks where the cursor ends up. */
  insert: string;
  detail?: string;
  help?: string;
}

/** What can be typed next in a source file, given its text up to the cursor. That text need not parse. */
export function complete(typed: Resource, path: string, before: string): Completion[] {
  const resource = { ...asWritten(typed), unwritten: undefined };
  const file = renderSources(resource).find((source) => source.path === path);
  if (file?.language === 'hcl') return completeHcl(resource, file, before);
  return file?.language === 'yaml' ? completeYaml(resource, file, before) : [];
}

function placeOf(resource: Resource, path: Path): PlacedField {
  return fieldAt(rootField(resource), resource.values, resource.target, path);
}

/** YAML mirrors its schema key for key, so the keys that the cursor is indented under lead to the field. */
function completeYaml(resource: Resource, file: RenderedFile, before: string): Completion[] {
  const outermost = file.spans.reduce<Span | undefined>(
    (best, span) => (!best || span.path.length < best.path.length ? span : best),
    undefined,
  );
  const root = placeOf(resource, outermost?.path ?? []);
  const scope =
    root.field.control === 'group'
      ? (root.field.scope?.(Object(root.value), root.scope) ?? root.scope)
      : root.scope;
  const lines = before.split(/\r?\n/);
  const [, lead, valueKey] = /^([ -]*)(?:([\w-]+): +)?[\w.-]*$/.exec(lines.pop() ?? '') ?? [];
  if (lead === undefined) return [];
  const { parents, siblings } = keysAround(lines, lead);
  const field = [...parents, ...(valueKey ? [valueKey] : [])].reduce<Field | undefined>(
    childByKey,
    root.field,
  );
  if (!field) return [];
  if (valueKey) return valuesOf(field, scope).map((label) => ({ label, insert: label }));
  const group = field.control === 'list' ? field.item : field;
  if (group.control !== 'group') return [];
  return Object.entries(group.children)
    .filter(([key, child]) => existsIn(child, scope) && !siblings.includes(key))
    .map(([key, child]) => {
      const indent = ' '.repeat(lead.length - lead.search(/-|$/) + 2);
      const opening = isLeaf(child) ? ' ' : `\n${indent}${child.control === 'list' ? '- ' : ''}`;
      return { label: key, insert: `${key}:${opening}$0`, detail: child.label, help: child.help };
    });
}

/** The keys above a line that starts with `lead`: those it is inside, outermost first, and those beside it. */
function keysAround(above: string[], lead: string): { parents: string[]; siblings: string[] } {
  const parents: string[] = [];
  const siblings: string[] = [];
  let column = lead.length;
  let inSameMap = !lead.includes('-');
  for (const line of above.toReversed()) {
    const [, start, key] = /^([ -]*)([\w-]+):(?: |$)/.exec(line) ?? [];
    if (start === undefined || key === undefined || start.length > column) continue;
    if (start.length < column) parents.unshift(key);
    else if (inSameMap && parents.length === 0) siblings.push(key);
    inSameMap &&= !start.includes('-');
    column = start.length;
  }
  return { parents, siblings };
}

function childByKey(field: Field | undefined, key: string): Field | undefined {
  const group = field?.control === 'list' ? field.item : field;
  if (group?.control !== 'group') return undefined;
  return Object.entries(group.children).find(
    ([name]) => name.replaceAll('-', '_') === key.replaceAll('-', '_'),
  )?.[1];
}

function valuesOf(field: Field, scope: Scope): readonly string[] {
  if (field.control === 'select') return optionsIn(field, scope);
  if (field.control === 'toggle') return ['true', 'false'];
  return (field.control === 'text' && field.suggestions) || [];
}

/** HCL doesn't mirror its schema, so this asks the renderer: what would each unset field of the block write? */
function completeHcl(resource: Resource, file: RenderedFile, before: string): Completion[] {
  const line = before.slice(before.lastIndexOf('\n') + 1);
  if (!/^\s*[\w-]*$/.test(line)) {
    return referencesFor(resource).map(({ expr, detail }) => ({ label: expr, insert: expr, detail }));
  }
  const brace = openBrace(before);
  // Above the cursor the text is as the values render it, so the block's offset holds in both.
  const block = brace === undefined ? undefined : placeOf(resource, spanAt(file.spans, brace)?.path ?? []);
  if (!block || brace === undefined) return [];
  return unsetFields(block).flatMap(({ field, path, scope }) => {
    const values = setIn(resource.values, path, sampleOf(field, scope));
    const trial = renderSources({ ...resource, values }).find((source) => source.path === file.path);
    const from = trial?.spans.find(
      (span) => pathKey(span.path) === pathKey(path) || pathKey(span.path) === pathKey([...path, 0]),
    )?.from;
    if (!trial || from === undefined || openBrace(trial.text.slice(0, from)) !== brace) return [];
    const [, label, sign] = /^\s*([\w-]+) *([={])/.exec(trial.text.slice(from, from + 200)) ?? [];
    if (!label) return [];
    const value =
      field.control === 'text' || field.control === 'code' || field.control === 'select' ? '"$0"' : '$0';
    return [
      {
        label,
        insert: sign === '{' ? `${label} {\n  $0\n}` : `${label} = ${value}`,
        detail: field.label,
        help: field.help,
      },
    ];
  });
}

/** The offset of the innermost brace that is still open at the end of `text`. */
function openBrace(text: string): number | undefined {
  const open: number[] = [];
  for (const { 0: brace, index } of text.matchAll(/[{}]/g)) brace === '{' ? open.push(index) : open.pop();
  return open.at(-1);
}

function unsetFields(group: PlacedField): PlacedField[] {
  return childrenOf(group).flatMap((child) => [
    ...(child.value === undefined ? [child] : []),
    ...(child.field.control === 'group' ? unsetFields(child) : []),
  ]);
}

function sampleOf(field: Field, scope: Scope): unknown {
  if (field.control === 'list') return [field.newItem ?? blankValue(field.item)];
  if (field.control === 'map') return [{ key: 'key', value: '' }];
  return field.control === 'select' ? optionsIn(field, scope)[0] : blankValue(field);
}
