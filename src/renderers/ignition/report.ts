import type { Diagnostic, Severity } from '../../formats/diagnostic.ts';
import type { Path } from '../../formats/path.ts';
import type { Position } from '../../formats/spans.ts';
import type { Source } from './transpiler.ts';

export interface SourcePlace extends Source {
  /** Where the value starts in its text. */
  offset: number;
}

/** Collects the diagnostics of one input text. */
export class DiagnosticLog {
  readonly diagnostics: Diagnostic[] = [];
  failed = false;

  /** Checks that the target's release doesn't have. */
  ignoredCodes: readonly string[] = [];

  constructor(private readonly position: (offset: number) => Position) {}

  add(
    severity: Severity,
    { file, path, offset }: SourcePlace,
    code: string,
    message: string,
    { fix, related }: Pick<Diagnostic, 'fix' | 'related'> = {},
  ): void {
    if (this.ignoredCodes.includes(code)) return;
    this.diagnostics.push({
      severity,
      code,
      message,
      file,
      ...this.position(offset),
      path,
      ...(fix && { fix }),
      ...(related && { related }),
    });
    this.failed ||= severity === 'error';
  }
}

interface Details {
  /** A replacement for the value at fault. */
  fix?: { title: string; value: unknown };
  related?: Path[];
}

/** What a check found, at a path in the config that it was given. */
export interface Problem extends Details {
  severity: Severity;
  code: string;
  message: string;
  path: Path;
}

/** A place in a config at which a check can report. Each transpiler's `reportOn` finds that place's YAML. */
export class Report {
  constructor(
    readonly record: (problem: Problem) => void,
    readonly path: Path = [],
  ) {}

  at(...steps: Path): Report {
    return new Report(this.record, [...this.path, ...steps]);
  }

  each<Item>(items: readonly Item[] | undefined, check: (item: Item, report: Report) => void): void {
    for (const [index, item] of items?.entries() ?? []) check(item, this.at(index));
  }

  error(code: string, message: string, details?: Details): void {
    this.record({ severity: 'error', code, message, path: this.path, ...details });
  }

  warn(code: string, message: string, details?: Details): void {
    this.record({ severity: 'warning', code, message, path: this.path, ...details });
  }

  advise(code: string, message: string, details?: Details): void {
    this.record({ severity: 'advice', code, message, path: this.path, ...details });
  }
}
