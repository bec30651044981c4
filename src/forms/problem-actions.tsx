import type { ReactNode } from 'react';
import type { Diagnostic } from '../formats/diagnostic.ts';
import { Button, onFirstClick } from './ui/button.tsx';

interface ProblemActionsProps {
  problem: Diagnostic;
  onFix(): void;
  onDismiss(): void;
  children?: ReactNode;
}

export function ProblemActions({ problem, onFix, onDismiss, children }: ProblemActionsProps): ReactNode {
  const { fix, severity } = problem;
  return (
    <span className="problem-actions">
      {fix && <Button onClick={onFirstClick(onFix)}>{fix.title}</Button>}
      {children}
      {severity === 'advice' && (
        <Button variant="quiet" onClick={onFirstClick(onDismiss)}>
          Dismiss
        </Button>
      )}
      {severity === 'warning' && (
        <small className="muted">The real tool warns too, so this can't be dismissed.</small>
      )}
    </span>
  );
}
