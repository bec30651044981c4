import { type DiagnosticLog, Report } from '../report.ts';
import { butaneKey } from './names.ts';
import type { Traced } from './traced.ts';

/** A problem with some part of `root` lands on the YAML that made that part. */
export function reportOn(root: Traced, log: DiagnosticLog): Report {
  return new Report(({ severity, code, message, path: checked, fix }) => {
    const { node, rest } = root.nearest(checked);
    const path = [
      ...node.origin.path,
      ...rest.map((step) => (typeof step === 'string' ? butaneKey(step) : step)),
    ];
    // A value that Butane made, such as a mount unit's name, has no field of its own to fix.
    const isOwnField = path.at(-1) === butaneKey(String(checked.at(-1)));
    log.add(severity, { ...node.origin, path }, code, message, {
      fix: fix && isOwnField ? { title: fix.title, edits: [{ path, value: fix.value }] } : undefined,
    });
  });
}
