import type { TemplateValue } from '../../../formats/template/types.ts';
import { unknownIn } from '../../../formats/template/unknown.ts';

/** A value for the page: its text, or else the names that it depends on, which only Terraform knows. */
export interface Shown {
  text: string;
  dependsOn?: string[];
}

export function shown(value: TemplateValue | undefined): Shown {
  const unknown = unknownIn(value ?? null);
  return unknown
    ? { text: '', dependsOn: unknown.causes.map(({ name }) => name) }
    : { text: textOf(value) ?? '' };
}

/** As a provider gets it in a text argument. Unset for null, and for what is unknown. */
export function textOf(value: TemplateValue | undefined): string | undefined {
  if (value === undefined || value === null || unknownIn(value)) return undefined;
  return typeof value === 'object' ? JSON.stringify(value) : String(value);
}
