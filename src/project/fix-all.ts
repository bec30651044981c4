import type { Diagnostic, Fix } from '../formats/diagnostic.ts';
import { pathKey } from '../formats/path.ts';
import { applyFix } from './edit-text.ts';
import { type Fixable, independentFixes, joinFixes } from './join-fixes.ts';
import { openResource } from './open.ts';
import { type Project, Refusal, viewOf } from './project.ts';
import { renderResource } from './render.ts';

const maxRounds = 500;

/**
 * Applies each fix that needs no decision. A round takes all the fixes that can't disturb each other, so the
 * number of renderings follows the most fixes on one entry, not their total. A fix that doesn't help is taken back.
 */
export function fixAll(original: Project, id: number): { project: Project; fixed: Diagnostic[] } {
  const problemsOf = (project: Project): Diagnostic[] =>
    renderResource(openResource(project, viewOf(project, id))).diagnostics;
  let [project, problems] = [original, problemsOf(original)];
  const fixed: Diagnostic[] = [];
  const useless = new Set<string>();
  let most = Number.POSITIVE_INFINITY;
  for (let round = 0; round < maxRounds; round++) {
    const { values } = openResource(project, viewOf(project, id));
    const open = problems.filter(isAutomatic).filter((found) => !useless.has(placedKeyOf(found)));
    const chosen = independentFixes(open, values).slice(0, most);
    const [first, second] = chosen;
    if (!first) break;

    const next = tryFix(project, id, second ? joinFixes(chosen, values) : first.fix);
    const left = next && problemsOf(next);
    if (next && left && countLike(chosen, left) < countLike(chosen, problems)) {
      [project, problems, most] = [next, left, Number.POSITIVE_INFINITY];
      fixed.push(...chosen);
    } else if (second) most = Math.ceil(chosen.length / 2);
    else useless.add(placedKeyOf(first));
  }
  return { project, fixed };
}

/** Changing the target, or dropping a value that doesn't fit it, is the user's call. */
export function isAutomatic(found: Diagnostic): found is Fixable {
  const { fix, code } = found;
  return (
    fix !== undefined &&
    !fix.upgrade &&
    !fix.guess &&
    !fix.target &&
    code !== 'not-on-target' &&
    code !== 'wrong-type'
  );
}

function tryFix(project: Project, id: number, fix: Fix): Project | undefined {
  try {
    return applyFix(project, id, fix);
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

function countLike(chosen: readonly Diagnostic[], problems: readonly Diagnostic[]): number {
  const keyOf = ({ code, message }: Diagnostic): string => `${code} ${message}`;
  const keys = new Set(chosen.map(keyOf));
  return problems.filter((found) => keys.has(keyOf(found))).length;
}

function placedKeyOf({ code, path = [], line, message }: Diagnostic): string {
  return `${code} ${pathKey(path)} ${line} ${message}`;
}
