import { type ComponentType, createContext, type ReactNode, use } from 'react';
import type { Diagnostic } from '../formats/diagnostic.ts';
import type { Path } from '../formats/path.ts';
import type { Reference } from '../schemas/definition.ts';
import type { Field, Scope } from '../schemas/field.ts';
import type { Operation } from '../schemas/operations.ts';

export interface FieldProps<Kind extends Field = Field> {
  field: Kind;
  path: Path;
  value: unknown;
  scope: Scope;
}

/** A kind's own control. `children` is the usual one, for a widget that only adds to it. */
export interface WidgetProps extends FieldProps {
  onChange(value: unknown): void;
  children: ReactNode;
}

/** What a form needs from the page around it. It must keep its identity while the form is shown. */
export interface FormHost {
  /** One undo step. With `typing`, it joins the keystrokes before it in the same field. */
  edit(operations: Operation[], typing?: boolean): void;
  /** Keeps the value of a field that the user switches away from, so that looking at another option costs nothing. */
  setAside(path: Path, value: unknown): void;
  takeBack(path: Path): unknown;
  focused(path: Path): void;
  fix(problem: Diagnostic): void;
  dismiss(problem: Diagnostic): void;
  references(scope: Scope): Reference[];
  widgets: Readonly<Record<string, ComponentType<WidgetProps>>>;
}

export const FormHostContext = createContext<FormHost | undefined>(undefined);

export function useFormHost(): FormHost {
  const host = use(FormHostContext);
  if (!host) throw new Error('Fields must be inside a SchemaForm.');
  return host;
}
