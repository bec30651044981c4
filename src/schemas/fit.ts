import { z } from 'zod';
import { type Diagnostic, under } from '../formats/diagnostic.ts';
import { hasTemplateSyntax, isExpression, isInterpolated } from '../formats/expression.ts';
import { isRecord, type Path, type Values } from '../formats/path.ts';
import {
  blankValue,
  childOf,
  childrenOf,
  existsIn,
  type Field,
  type GroupField,
  isLeaf,
  isRequired,
  type LeafField,
  type ListField,
  type MapField,
  optionsIn,
  type Scope,
} from './field.ts';

export interface Fit {
  /** Only what the target has, in the types that the schema promises. Lists keep their indices. */
  values: Values;
  diagnostics: Diagnostic[];
}

/**
 * Validates form values, and gives back the part that a renderer can rely on.
 * A value of the right type stays in even where it is invalid, so that the pane shows what was typed.
 */
export function fit(root: GroupField, values: Values, target: string): Fit {
  const fitter = new Fitter(target);
  return { values: fitter.group(root, values, [], { target }), diagnostics: fitter.diagnostics };
}

/** Whether a value says nothing: unset, or a group or list with nothing in it. */
export function isEmpty(value: unknown): boolean {
  if (Array.isArray(value)) return value.length === 0;
  return isRecord(value) ? Object.values(value).every(isEmpty) : value === undefined || value === null;
}

const literalTypes = {
  text: ['string', 'Enter text.'],
  code: ['string', 'Enter text.'],
  select: ['string', 'Choose one of the options.'],
  number: ['number', 'Enter a number, in digits.'],
  mode: ['number', 'Enter permissions in octal, such as 0644.'],
  toggle: ['boolean', 'Choose true or false.'],
} as const;

const octalRange = 'Enter permissions in octal, from 0000 to 7777.';

/** For a field with no check of its own. They are here so that a transpiler can read a schema without zod. */
const defaultChecks: Partial<Record<LeafField['control'], z.ZodType>> = {
  number: z.int('Enter a whole number.'),
  mode: z.int(octalRange).min(0, octalRange).max(0o7777, octalRange),
};

class Fitter {
  readonly diagnostics: Diagnostic[] = [];
  private readonly target: string;

  constructor(target: string) {
    this.target = target;
  }

  group(field: GroupField, value: Values, path: Path, outer: Scope): Values {
    const scope = field.scope?.(value, outer) ?? outer;
    const fitted: Values = {};
    for (const [key, held] of Object.entries(value)) {
      const child = childOf(field, key);
      if (child && existsIn(child, scope)) {
        const kept = this.any(child, held, [...path, key], scope);
        if (kept !== undefined) fitted[key] = kept;
      } else if (!isEmpty(held)) {
        const message = `${child?.label ?? `"${key}"`} doesn't exist on ${scope.target}, so it isn't written.`;
        const wayBack = scope.target === this.target ? 'change the target back' : 'choose a spec that has it';
        this.misfit('not-on-target', `${message} Remove it, or ${wayBack}.`, [...path, key]);
      }
    }
    for (const [key, child] of childrenOf(field)) {
      if (child.required && existsIn(child, scope)) this.require(child, value[key], [...path, key], scope);
    }
    for (const found of field.rules?.(fitted, scope) ?? []) this.diagnostics.push(under(path, found));
    return fitted;
  }

  private require(field: Field, value: unknown, path: Path, scope: Scope): void {
    if (field.control === 'group' && !field.optional) {
      // A plain group is always there for the user, so its required children are too.
      if (value === undefined && isRequired(field, scope)) this.group(field, {}, path, scope);
    } else if (isRequired(field, scope) && (value === undefined || (Array.isArray(value) && !value.length))) {
      this.error('required', `${field.label} is required.`, path);
    }
  }

  private any(field: Field, value: unknown, path: Path, scope: Scope): unknown {
    if (value === undefined || value === null) return undefined;
    if (field.control === 'group') {
      if (isRecord(value)) return this.group(field, value, path, scope);
      return this.misfit('wrong-type', `${field.label} must be a group of settings.`, path);
    }
    if (isExpression(value) && (field.expression || scope.template)) {
      if (value.expr.trim()) return value;
      return this.error('empty-expression', 'Enter an expression, such as var.name.', path);
    }
    if (isExpression(value)) {
      return this.misfit('wrong-type', `${field.label} can't hold a Terraform expression here.`, path);
    }
    return isLeaf(field) ? this.leaf(field, value, path, scope) : this.rows(field, value, path, scope);
  }

  private rows(field: ListField | MapField, value: unknown, path: Path, scope: Scope): unknown {
    if (!Array.isArray(value)) return this.misfit('wrong-type', `${field.label} must be a list.`, path);
    const rows = value.map(
      (row, at) => this.any(field.item, row, [...path, at], scope) ?? blankValue(field.item),
    );
    if (field.control === 'map') this.uniqueKeys(rows, path);
    return rows;
  }

  private uniqueKeys(rows: unknown[], path: Path): void {
    const seen = new Set<unknown>();
    rows.forEach((row, index) => {
      if (!isRecord(row) || row.key === undefined) return;
      if (seen.has(row.key)) {
        this.error('duplicate-key', `"${row.key}" is already set above. Rename or remove one.`, [
          ...path,
          index,
          'key',
        ]);
      }
      seen.add(row.key);
    });
  }

  private leaf(field: LeafField, value: unknown, path: Path, scope: Scope): unknown {
    const [type, howToFix] = literalTypes[field.control];
    if (type === 'string' && field.expression && isInterpolated(value)) return value;
    const textCheck = field.control === 'number' && typeof value === 'string' ? field.orText : undefined;
    if (typeof value !== type && !textCheck) return this.error('wrong-type', howToFix, path);
    if (scope.template && typeof value === 'string' && hasTemplateSyntax(value)) return value;
    if (field.control === 'select') {
      const options = optionsIn(field, scope);
      if (options.includes(value as string)) return value;
      this.error('invalid-option', `"${value}" isn't an option here. Choose ${options.join(', ')}.`, path);
    } else if (field.control !== 'toggle') {
      const check = textCheck ?? field.check ?? defaultChecks[field.control];
      const [issue] = check?.safeParse(value).error?.issues ?? [];
      if (issue) this.error('invalid-value', issue.message, path);
    }
    return value;
  }

  private error(code: string, message: string, path: Path): undefined {
    this.diagnostics.push({ severity: 'error', code, message, path });
  }

  private misfit(code: string, message: string, path: Path): undefined {
    const fix = { title: 'Remove it', edits: [{ path, value: undefined }] };
    this.diagnostics.push({ severity: 'error', code, message, path, fix });
  }
}
