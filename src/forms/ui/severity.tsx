import { CircleX, Lightbulb, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Diagnostic, Effect, Severity } from '../../formats/diagnostic.ts';

const icons = { error: CircleX, warning: TriangleAlert, advice: Lightbulb };

/** Worst first. */
export const severities: readonly Severity[] = ['error', 'warning', 'advice'];

/** A boot that stops is only advice to the tools, but it is shown as the error that it is to the user. */
export function shownSeverity({ severity, effect }: Diagnostic): Severity {
  return effect === 'boot-stops' ? 'error' : severity;
}

export function worstOf(diagnostics: readonly Diagnostic[]): Severity | undefined {
  return severities.find((severity) => diagnostics.some((found) => shownSeverity(found) === severity));
}

export function SeverityIcon({ severity }: { severity: Severity }): ReactNode {
  const Icon = icons[severity];
  return <Icon size={14} className={`severity ${severity}`} role="img" aria-label={severity} />;
}

const effectLabels: Record<Effect, string> = {
  'boot-stops': 'Boot stops',
  'unit-fails': 'Unit fails',
  'no-effect': 'No effect',
};

/** What a problem does to the machine, to stand before its message. */
export function EffectLabel({ effect }: Pick<Diagnostic, 'effect'>): ReactNode {
  return (
    effect && (
      <>
        <span className={`effect ${effect}`}>{effectLabels[effect]}</span>{' '}
      </>
    )
  );
}
