import type { ReactNode } from 'react';
import type { Diagnostic } from '../formats/diagnostic.ts';
import type { Path } from '../formats/path.ts';
import { useFormHost } from './form-host.ts';
import { revealField, useProblems } from './form-marks.ts';
import { ProblemActions } from './problem-actions.tsx';
import { Button } from './ui/button.tsx';
import { Prose } from './ui/prose.tsx';
import { EffectLabel, SeverityIcon, shownSeverity } from './ui/severity.tsx';

const maxShown = 5;

export function FieldProblems({ path, id }: { path: Path; id?: string }): ReactNode {
  const problems = useProblems(path);
  if (problems.length === 0) return null;
  const distinct = new Map(
    problems.map((problem) => [`${problem.inField?.from.line} ${problem.message}`, problem]),
  );
  return (
    <div id={id} className="field-problems">
      {[...distinct].slice(0, maxShown).map(([key, problem]) => (
        <FieldProblem key={key} path={path} problem={problem} />
      ))}
    </div>
  );
}

function FieldProblem({ path, problem }: { path: Path; problem: Diagnostic }): ReactNode {
  const { fix, dismiss } = useFormHost();
  const [related] = problem.related ?? [];
  // The pressed button goes with its problem, so the keyboard returns to the field.
  const settle = (how: (problem: Diagnostic) => void): void => {
    how(problem);
    revealField(path);
  };
  return (
    <div className={`field-problem ${shownSeverity(problem)}`}>
      <SeverityIcon severity={shownSeverity(problem)} />
      <div>
        <EffectLabel effect={problem.effect} />
        {problem.inField && (
          <button
            type="button"
            className="problem-line"
            onClick={() => revealField(path, true, problem.inField)}
          >
            Line {problem.inField.from.line}
          </button>
        )}
        <Prose text={problem.message} />
        <ProblemActions problem={problem} onFix={() => settle(fix)} onDismiss={() => settle(dismiss)}>
          {related && (
            <Button variant="quiet" onClick={() => revealField(related)}>
              Show the other field
            </Button>
          )}
        </ProblemActions>
      </div>
    </div>
  );
}
