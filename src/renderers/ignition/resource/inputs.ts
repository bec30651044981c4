import { type Diagnostic, inInlineText, under } from '../../../formats/diagnostic.ts';
import { isExpression } from '../../../formats/expression.ts';
import { getIn, type Path } from '../../../formats/path.ts';
import type { Field } from '../../../schemas/field.ts';
import { butaneConfig } from '../../../schemas/ignition/butane/config.ts';
import { formOf } from '../../../schemas/ignition/source.ts';
import type { RenderedFile } from '../../renderer.ts';
import type { Source } from '../transpiler.ts';
import { type IgnitionResource, type Part, partsOf } from './parts.ts';

/** The texts that the transpiler reads, and the way from a place in one of them back to the form. */
export interface Inputs {
  /** The main config first. */
  files: RenderedFile[];
  isTemplate(file: RenderedFile): boolean;
  configOf(file: RenderedFile): Field;
  fieldOf(source: Source): Path;
  /** Turns a diagnostic's YAML path, if it has one, into a field. */
  place(diagnostic: Diagnostic): Diagnostic;
  placeTemplateProblem(diagnostic: Diagnostic): Diagnostic;
}

export function inputsOf(resource: IgnitionResource, sources: readonly RenderedFile[]): Inputs {
  const parts = new Map<string, Part>();
  const files = partsOf(resource).flatMap((part) => {
    if (part.key === 'expression') return [];
    parts.set(part.file, part);
    const written = sources.find(({ path, role }) => path === part.file && role === 'source');
    return [part.isInline || !written ? inlineFile(part) : written];
  });
  return {
    files,
    isTemplate: ({ path }) => parts.get(path)?.isTemplate ?? false,
    configOf: ({ text }) =>
      /^\uFEFF?variant:/m.test(text) ? butaneConfig : formOf(resource.target, 'config'),
    fieldOf: ({ file, path }) => {
      const part = parts.get(file);
      return part ? fieldIn(part, path) : [];
    },
    place: (diagnostic) => {
      const part = parts.get(diagnostic.file ?? '');
      return part ? placeIn(part, diagnostic) : diagnostic;
    },
    placeTemplateProblem: (diagnostic) => {
      const part = parts.get(diagnostic.file ?? '');
      return part?.isInline ? placeInline(part, diagnostic) : diagnostic;
    },
  };
}

function inlineFile({ file, values: { text = '' }, at }: Part): RenderedFile {
  const spans = [{ path: [...at, 'text'], from: 0, to: text.length }];
  return { path: file, language: 'yaml', role: 'source', text, spans };
}

/** A form mirrors its YAML key for key, down to where an expression stands for a whole list or value. */
function fieldIn({ values, at, key }: Part, yamlPath: Path): Path {
  if (key === 'text') return [...at, key];
  const end = yamlPath.findIndex((_, length) => isExpression(getIn(values[key], yamlPath.slice(0, length))));
  return [...at, key, ...(end < 0 ? yamlPath : yamlPath.slice(0, end))];
}

function placeIn(part: Part, diagnostic: Diagnostic): Diagnostic {
  const { severity, code, message, file, line, column, path, fix } = diagnostic;
  const field = [...part.at, part.key];
  // Text has no fields inside it, to point at or to edit.
  const whole = { severity, code, message, path: field, ...(fix?.target && { fix }) };
  if (part.isInline) return inInlineText({ ...whole, line });
  if (code === 'wrong-dialect' || (path && part.key === 'text')) return { ...whole, file, line, column };
  return path ? { ...under(field, diagnostic), path: fieldIn(part, path) } : diagnostic;
}

/** A template's own problems have their fields already. Inline text only lacks a file to point into. */
function placeInline(part: Part, diagnostic: Diagnostic): Diagnostic {
  const { severity, code, message, line, path = [...part.at, 'text'], fix } = diagnostic;
  return inInlineText({ severity, code, message, line, path, ...(fix?.edits && { fix }) });
}
