import type { Diagnostic, Effect } from '../formats/diagnostic.ts';
import type { Resource } from '../schemas/resource.ts';

export type Finding = Omit<Diagnostic, 'severity' | 'code'>;

/** What the rules page in the docs says about a rule. */
export interface RuleInfo {
  /** Stable: users dismiss advice, and filter CI output, by it. */
  code: string;
  /** The mistake, and what comes of it. */
  summary: string;
  /** What the mistake does to a machine. A finding may state another. */
  effect?: Effect;
  /** What its fix does, where it has one. */
  fixes?: string;
}

/** A mistake that the real tool accepts. */
export interface Rule<Subject> extends RuleInfo {
  check(subject: Subject): Finding[];
}

/** A mistake that shows only between resources. */
export interface CrossCheck extends RuleInfo {
  /** Advice by resource name. */
  check(resources: readonly Resource[]): Map<string, Diagnostic[]>;
}

export function runRules<Subject>(rules: readonly Rule<Subject>[], subject: Subject): Diagnostic[] {
  return rules.flatMap(({ code, effect, check }) =>
    check(subject).map(
      (finding): Diagnostic => ({ severity: 'advice', code, ...(effect && { effect }), ...finding }),
    ),
  );
}
