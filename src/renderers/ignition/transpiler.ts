import { type Diagnostic, hasErrors } from '../../formats/diagnostic.ts';
import { type GoJsonStyle, goJsonSpans, writeGoJson } from '../../formats/go-json.ts';
import type { Path, Values } from '../../formats/path.ts';
import type { Span } from '../../formats/spans.ts';
import type { readYaml } from '../../formats/yaml/read.ts';

export interface NamedText {
  /** What diagnostics and sources call this text. Unique within one input. */
  name: string;
  text: string;
}

export interface LocalFile {
  contents: string | Uint8Array;
  executable?: boolean;
}

/** Butane's files folder. Paths are relative, with forward slashes. */
export interface LocalFolder {
  files?: Readonly<Record<string, LocalFile>>;
  /** Where each symbolic link points. */
  links?: Readonly<Record<string, string>>;
  /** Needed only for those that are empty. */
  folders?: readonly string[];
}

export interface TranspileInput extends LocalFolder {
  main: NamedText;
  snippets?: readonly NamedText[];
  platform?: string;
  pretty?: boolean;
  /** Warnings refuse the config. */
  strict?: boolean;
  /** Ignition JSON, even for a variant that wraps it in a MachineConfig. */
  raw?: boolean;
  /** In place of `readYaml`, for a caller that has read these texts already. */
  read?: typeof readYaml;
}

/** A place in one of the input texts. */
export interface Source {
  file: string;
  /** The YAML path, such as `['storage', 'files', 0, 'mode']`. */
  path: Path;
}

/** A part of the output, with the input that it came from. In an object it includes the key. */
export interface OutputSpan {
  from: number;
  to: number;
  outputPath: Path;
  source: Source;
}

export interface Transpiled {
  /** With no final newline, or `null` beside an error. */
  output: string | null;
  /** The output is a YAML manifest around the Ignition config, in place of its JSON. */
  isWrapped?: boolean;
  /** The Ignition config as data. */
  config: Values | null;
  /** Each has `file`, `line` and `column`, and its `path` is the YAML path in that file. */
  diagnostics: Diagnostic[];
  /** What made the value at a path in `config`. */
  sourceOf(outputPath: Path): Source | undefined;
  /** Computed on each call. */
  spans(): OutputSpan[];
}

export function refused(diagnostics: Diagnostic[]): Transpiled {
  return { output: null, config: null, diagnostics, sourceOf: () => undefined, spans: () => [] };
}

export function accepted(
  config: Values,
  style: GoJsonStyle,
  diagnostics: Diagnostic[],
  sourceOf: Transpiled['sourceOf'],
): Transpiled {
  const spans = (): OutputSpan[] => withSources(goJsonSpans(config, style), sourceOf);
  return { output: writeGoJson(config, style), config, diagnostics, sourceOf, spans };
}

export function withSources(spans: Span[], sourceOf: Transpiled['sourceOf']): OutputSpan[] {
  return spans.flatMap(({ path, from, to }) => {
    const source = sourceOf(path);
    return source ? [{ from, to, outputPath: path, source }] : [];
  });
}

/** The diagnostics as strict mode reports them: each warning is an error, unless there is one already. */
export function strictly(diagnostics: Diagnostic[], sparedCodes: readonly string[] = []): Diagnostic[] {
  if (hasErrors(diagnostics)) return diagnostics;
  return diagnostics.map((found) =>
    found.severity === 'warning' && !sparedCodes.includes(found.code)
      ? { ...found, severity: 'error', message: `${found.message} Strict mode refuses this warning.` }
      : found,
  );
}
