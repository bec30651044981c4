import { z } from 'zod';
import { isExpression } from '../../../formats/expression.ts';
import type { ExpressionNode, HclSource } from '../../../formats/hcl/ast.ts';
import { parseExpression } from '../../../formats/hcl/parse.ts';
import type { HclValue } from '../../../formats/hcl/tree.ts';
import { entriesOf, expressionOf, scalarOf } from '../../../formats/hcl/values.ts';
import { writeValue } from '../../../formats/hcl/write-value.ts';
import { isRecord } from '../../../formats/path.ts';
import type { Type } from '../../../formats/terraform/types.ts';
import { code, group, list, type MapRow, map, number, select, text, toggle } from '../../builders.ts';
import { childOf, type Field, type FieldOptions } from '../../field.ts';
import type { ModuleInput } from './catalogue.ts';

/* A call holds each input as text or as an expression. These give it the field and the values that its type suggests. */

export function inputField({
  name,
  type,
  isRequired,
  default: initial,
  description,
  choices,
  rules = [],
}: ModuleInput): Field {
  const field = fieldOf(type, { label: name, required: isRequired }, choices);
  const usual =
    initial === undefined || initial === 'null' ? undefined : toFormValue(field, { expr: initial });
  const isPlain = usual !== undefined && typeof usual !== 'object';
  const isWorthSaying = usual !== undefined && !isPlain && /^.{3,80}$/.test(initial ?? '');
  const help = [description, ...(choices ? [] : rules), isWorthSaying && `Default: \`${initial}\``];
  return {
    ...field,
    help: help.filter(Boolean).join(' ') || undefined,
    ...(isPlain && { default: usual as FieldOptions['default'] }),
  };
}

function fieldOf(type: Type, about: FieldOptions, choices?: readonly string[]): Field {
  const options = { ...about, expression: true };
  switch (type.kind) {
    case 'bool':
      return toggle(options);
    case 'number':
      return number({ ...options, check: z.number() });
    case 'list':
    case 'set':
      return list(fieldOf(type.item, { label: about.label }), options);
    case 'map':
      return map({ label: 'Key' }, fieldOf(type.item, { label: 'Value' }), options);
    case 'object': {
      const children = type.attributes.map(({ name, type, fallback }) => [
        name,
        fieldOf(type, { label: name, required: fallback === undefined }),
      ]);
      return group(Object.fromEntries(children), about);
    }
    default:
      if (choices) return select(choices, options);
      return about.label.endsWith('_script') ? code({ ...options, language: 'shell' }) : text(options);
  }
}

/** An input as its field holds it. It stays an expression where the field would lose a part of it, such as a comment. */
export function toFormValue(field: Field, value: unknown): unknown {
  if (field.control === 'toggle' && (value === 'true' || value === 'false')) return value === 'true';
  if (!isExpression(value)) return value;
  const parsed = parseExpression(value.expr);
  const hasComment = /#|\/[/*]/.test(value.expr.replace(/"(\\.|[^"\\])*"/g, ''));
  return parsed.error || hasComment
    ? value
    : read(field, parsed.node, { text: value.expr, syntax: 'current' });
}

function read(field: Field, node: ExpressionNode, source: HclSource): unknown {
  const entries = entriesOf(node);
  if (field.control === 'list' && node.type === 'list')
    return node.items.map((item) => read(field.item, item, source));
  if (field.control === 'map' && entries)
    return entries.map(({ name, value }) => ({
      key: name,
      value: read(field.item.children.value as Field, value, source),
    }));
  if (field.control === 'group' && entries?.every(({ name }) => childOf(field, name)))
    return Object.fromEntries(
      entries.map(({ name, value }) => [name, read(field.children[name] as Field, value, source)]),
    );
  const scalar = scalarOf(node, source);
  const isText = field.control === 'text' || field.control === 'code';
  const fits = typeof scalar === 'object' ? isText : typeof scalar === scalarTypes[field.control];
  return fits ? scalar : expressionOf(node, source);
}

const scalarTypes: Partial<Record<Field['control'], string>> = {
  toggle: 'boolean',
  number: 'number',
  text: 'string',
  code: 'string',
  select: 'string',
};

/** The inverse. A row that has no key yet isn't written. */
export function fromFormValue(field: Field, value: unknown): HclValue | undefined {
  const written = write(field, value);
  const isCode =
    typeof written === 'object' ? 'items' in written || 'entries' in written : typeof written !== 'string';
  return isCode && written !== undefined
    ? { expr: writeValue(written, { syntax: 'current', indent: '' }).text }
    : written;
}

function write(field: Field, value: unknown): HclValue | undefined {
  if (isExpression(value)) return value;
  // An expression that is still empty would break the text around it.
  const part = (inner: Field, held: unknown): HclValue | undefined =>
    isExpression(held) && !held.expr.trim() ? { expr: 'null' } : write(inner, held);
  const rows = Array.isArray(value) ? value : [];
  if (field.control === 'list') return { items: rows.map((row) => ({ value: part(field.item, row) ?? '' })) };
  if (field.control === 'map') {
    const entries = (rows as MapRow<unknown>[]).flatMap(({ key, value }) =>
      key === undefined ? [] : [{ key, value: part(field.item.children.value as Field, value) ?? '' }],
    );
    return { entries };
  }
  if (field.control !== 'group') return value as HclValue | undefined;
  const entries = Object.entries(isRecord(value) ? value : {}).flatMap(([key, held]) => {
    const written = held === undefined ? undefined : part(field.children[key] as Field, held);
    return written === undefined ? [] : [{ key, value: written }];
  });
  return { entries };
}
