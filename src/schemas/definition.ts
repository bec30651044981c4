import type { Path, Values } from '../formats/path.ts';
import type { Field } from './field.ts';
import type { ParsedFiles } from './resource.ts';

export interface Target {
  id: string;
  label: string;
}

/** What the form needs to know about one kind of resource. */
export interface Definition<V = Values> {
  /** Newest first. */
  targets: readonly [Target, ...Target[]];
  /** A `group`, the same object for each call with one target. */
  schema(target: string): Field;
  /** The values of a new, empty resource on the newest target. */
  initialValues: V;
  /** Where a target writes no Terraform, the one that writes the same config with Terraform. */
  terraformTarget?(values: V, target: string): string | undefined;
  /** What an expression in this resource can refer to. */
  references?(values: V, target: string, parsed?: ParsedFiles): Reference[];
  /** Updates references, once the field at `path` (which has `renames`) has changed from `previous`. */
  rename?(values: V, path: Path, previous: string): V;
}

export interface Reference {
  expr: string;
  detail: string;
  /** A template's variable, which Terraform code outside that template doesn't know. */
  onlyInTemplate?: boolean;
}
