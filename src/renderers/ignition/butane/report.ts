import type { Diagnostic, Severity } from '../../../formats/diagnostic.ts';
import { type Path, pathKey } from '../../../formats/path.ts';
import type { Position } from '../../../formats/spans.ts';
import { butaneKey } from './names.ts';
import type { SourcePlace, Traced } from './traced.ts';

/** Collects the diagnostics of one input text. */
export class DiagnosticLog {
  readonly diagnostics: Diagnostic[] = [];
  failed = false;

  /** Checks that the target's Butane doesn't have. */
  ignoredCodes: readonly string[] = [];

  constructor(private readonly position: (offset: number) => Position) {}

  add(severity: Severity, origin: SourcePlace, code: string, message: string, fix?: Diagnostic['fix']): void {
    if (this.ignoredCodes.includes(code)) return;
    const { file, path, offset } = origin;
    this.diagnostics.push({
      severity,
      code,
      message,
      file,
      ...this.position(offset),
      path,
      ...(fix && { fix }),
    });
    this.failed ||= severity === 'error';
  }

  on(root: Traced): Report {
    return new Report({ log: this, root }, []);
  }
}

/** A replacement for the value at fault. */
export interface Mend {
  title: string;
  value: unknown;
}

interface Subject {
  log: DiagnosticLog;
  root: Traced;
  /** The root is a config inside one field, so a message must say where in it the fault is. */
  embedded?: boolean;
}

/** A place in a config at which a check can report. The finding lands on the YAML that made that place. */
export class Report {
  constructor(
    private readonly subject: Subject,
    private readonly path: Path,
  ) {}

  at(...steps: Path): Report {
    return new Report(this.subject, [...this.path, ...steps]);
  }

  each<Item>(items: readonly Item[] | undefined, check: (item: Item, report: Report) => void): void {
    for (const [index, item] of items?.entries() ?? []) check(item, this.at(index));
  }

  /** A report on the config that is written, as text, at this place. */
  embedded(): Report {
    const root = this.subject.root.nearest(this.path).node.derive('');
    return new Report({ log: this.subject.log, root, embedded: true }, []);
  }

  error(code: string, message: string, mend?: Mend): void {
    this.add('error', code, message, mend);
  }

  warn(code: string, message: string, mend?: Mend): void {
    this.add('warning', code, message, mend);
  }

  private add(severity: Severity, code: string, message: string, mend?: Mend): void {
    const { log, root, embedded } = this.subject;
    if (embedded) {
      const place = this.path.length > 0 ? `, at ${pathKey(this.path)}` : '';
      log.add(severity, root.origin, code, `In the embedded config${place}: ${message}`);
      return;
    }
    const { node, rest } = root.nearest(this.path);
    const path = [
      ...node.origin.path,
      ...rest.map((step) => (typeof step === 'string' ? butaneKey(step) : step)),
    ];
    // A value that Butane made, such as a mount unit's name, has no field of its own to mend.
    const isOwnField = path.at(-1) === butaneKey(String(this.path.at(-1)));
    const fix = mend && isOwnField ? { title: mend.title, edits: [{ path, value: mend.value }] } : undefined;
    log.add(severity, { ...node.origin, path }, code, message, fix);
  }
}
