import type { Diagnostic } from '../formats/diagnostic.ts';
import { pathKey } from '../formats/path.ts';
import { applyFix } from './edit-text.ts';
import { openResource } from './open.ts';
import { type Project, viewOf } from './project.ts';
import { renderResource } from './render.ts';

const maxFixes = 500;

/** Applies each fix that needs no decision, one at a time, since a fix can move the fields of the next. */
export function fixAll(original: Project, id: number): { project: Project; fixed: Diagnostic[] } {
  let project = original;
  const tried = new Set<string>();
  const fixed: Diagnostic[] = [];
  const keyOf = ({ code, path = [], message }: Diagnostic): string => `${code} ${pathKey(path)} ${message}`;
  while (fixed.length < maxFixes) {
    const next = renderResource(openResource(project, viewOf(project, id))).diagnostics.find(
      (found) => isAutomatic(found) && !tried.has(keyOf(found)),
    );
    if (!next?.fix) break;
    tried.add(keyOf(next));
    project = applyFix(project, id, next.fix);
    fixed.push(next);
  }
  return { project, fixed };
}

/** Changing the target, or dropping a value that doesn't fit it, is the user's call. */
export function isAutomatic({ fix, code }: Diagnostic): boolean {
  return (
    fix !== undefined &&
    !fix.upgrade &&
    !fix.guess &&
    !fix.target &&
    code !== 'not-on-target' &&
    code !== 'wrong-type'
  );
}
