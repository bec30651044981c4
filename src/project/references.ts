import type { Reference } from '../schemas/definition.ts';
import type { Resource } from '../schemas/resource.ts';
import { definitions } from './kinds/definitions.ts';

/** What an expression can refer to, in Terraform code or else inside one of its templates. */
export function referencesFor({ kind, values, target, parsed }: Resource, inTemplate = false): Reference[] {
  const all = definitions[kind].references?.(values, target, parsed) ?? [];
  return all.filter(({ onlyInTemplate }) => inTemplate || !onlyInTemplate);
}
