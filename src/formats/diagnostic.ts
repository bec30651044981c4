import { type Path, setIn } from './path.ts';
import type { Position } from './spans.ts';
import type { Splice } from './splice.ts';

/**
 * `error`: the real tool refuses it. `warning`: the real tool warns, so strict mode fails.
 * `advice`: the real tool accepts it, yet it is likely to go wrong at boot or in the cluster.
 */
export type Severity = 'error' | 'warning' | 'advice';

/**
 * What a mistake does to a machine, worst first. `boot-stops`: it never comes up. `unit-fails`: it comes up
 * without one of its units. `no-effect`: the setting is silently passed over.
 */
export const effects = ['boot-stops', 'unit-fails', 'no-effect'] as const;
export type Effect = (typeof effects)[number];

export interface Diagnostic {
  severity: Severity;
  /** Stable, in kebab case. */
  code: string;
  message: string;
  /** On advice about a machine. */
  effect?: Effect;
  /** Advice that points to no mistake, and so doesn't fail `check --strict`. */
  isRemark?: true;
  file?: string;
  /** 1-based. */
  line?: number;
  /** 1-based. */
  column?: number;
  /** The form field at fault. */
  path?: Path;
  /** The characters at fault in that field's own text, where it holds a file or a unit. */
  inField?: { from: Position; to: Position };
  /** The line at fault in that field's own text, where it is a config inside Terraform code. */
  inlineLine?: number;
  /** Other fields that take part in the problem. */
  related?: Path[];
  fix?: Fix;
}

/** The one right answer to a problem. Its parts are applied together, as one undo step. */
export interface Fix {
  title: string;
  /** Applied in order. An `undefined` value removes the field or list item. */
  edits?: ValueEdit[];
  /** For faults that exist only in imported text, such as a missing header. */
  textEdits?: TextEdit[];
  target?: string;
  /** Moves the resource to its successor, once the user has accepted the diff. */
  upgrade?: true;
  /** Another answer is as likely, so it is offered but never applied in bulk. */
  guess?: true;
}

export interface ValueEdit {
  path: Path;
  value: unknown;
}

export interface TextEdit extends Splice {
  file: string;
}

export function hasErrors(diagnostics: readonly Diagnostic[]): boolean {
  return diagnostics.some(({ severity }) => severity === 'error');
}

/** Whether a diagnostic has this effect or a worse one. */
export function isAtLeast({ effect }: Pick<Diagnostic, 'effect'>, least: Effect): boolean {
  return effect !== undefined && effects.indexOf(effect) <= effects.indexOf(least);
}

/** `file:line:column`, as far as those are known. */
export function placeText({ file, line, column }: Pick<Diagnostic, 'file' | 'line' | 'column'>): string {
  return [file, line, line && column].filter(Boolean).join(':');
}

export function applyEdits<Root>(values: Root, edits: readonly ValueEdit[]): Root {
  return edits.reduce((current, { path, value }) => setIn(current, path, value), values);
}

/** Moves a diagnostic whose paths are relative to `prefix` into the coordinates of the whole. */
export function under(prefix: Path, diagnostic: Diagnostic): Diagnostic {
  const { path = [], related, fix } = diagnostic;
  const moved: Diagnostic = { ...diagnostic, path: [...prefix, ...path] };
  if (related) moved.related = related.map((other) => [...prefix, ...other]);
  if (fix?.edits) {
    moved.fix = { ...fix, edits: fix.edits.map((edit) => ({ ...edit, path: [...prefix, ...edit.path] })) };
  }
  return moved;
}

/** Text inside Terraform code has no file of its own, so its line goes into the message. */
export function inInlineText({ file: _file, line, column: _column, ...found }: Diagnostic): Diagnostic {
  return line
    ? { ...found, message: `Line ${line} of the config: ${found.message}`, inlineLine: line }
    : found;
}
