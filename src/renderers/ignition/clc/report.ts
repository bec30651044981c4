import type { Diagnostic, Severity } from '../../../formats/diagnostic.ts';
import type { Path } from '../../../formats/path.ts';
import { effectiveEntries, placeOf, type YamlNode } from '../../../formats/yaml/nodes.ts';
import type { YamlReading } from '../../../formats/yaml/read.ts';

/** Collects what is wrong with one text, and finds the line of each path in it. */
export class Report {
  readonly diagnostics: Diagnostic[];

  constructor(
    private readonly file: string,
    private readonly reading: YamlReading,
  ) {
    this.diagnostics = reading.diagnostics.map((found) => ({ ...found, file }));
  }

  error(code: string, path: Path, message: string, extra?: Partial<Diagnostic>): void {
    this.add('error', code, path, message, extra);
  }

  warn(code: string, path: Path, message: string, extra?: Partial<Diagnostic>): void {
    this.add('warning', code, path, message, extra);
  }

  advise(code: string, path: Path, message: string, extra?: Partial<Diagnostic>): void {
    this.add('advice', code, path, message, extra);
  }

  private add(
    severity: Severity,
    code: string,
    path: Path,
    message: string,
    extra?: Partial<Diagnostic>,
  ): void {
    const position = extra?.line ? undefined : this.reading.position(this.offsetOf(path));
    this.diagnostics.push({ severity, code, message, file: this.file, ...position, path, ...extra });
  }

  /** Where the value is; for a key that is missing, where its nearest parent is. */
  private offsetOf(path: Path): number {
    let node = this.reading.root;
    let offset = node?.from ?? 0;
    for (const step of path) {
      let key: YamlNode | undefined;
      if (node?.type === 'map') {
        const entry = effectiveEntries(node, 'v1').find((candidate) => candidate.key === step);
        key = entry?.keyNode;
        node = entry?.value;
      } else {
        node = node?.type === 'list' ? node.items[step as number] : undefined;
      }
      if (!node) break;
      // A block's own start is a line further down, at its first child.
      offset = placeOf(key && node.type !== 'scalar' ? key : node).from;
    }
    return offset;
  }
}

/** A fix that sets one value, or removes it. */
export function setting(title: string, path: Path, value: unknown): Partial<Diagnostic> {
  return { fix: { title, edits: [{ path, value }] } };
}
