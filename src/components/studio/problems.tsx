import { memo, type ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { Diagnostic } from '../../formats/diagnostic.ts';
import type { Path } from '../../formats/path.ts';
import { ProblemActions } from '../../forms/problem-actions.tsx';
import { Prose } from '../../forms/ui/prose.tsx';
import { EffectLabel, SeverityIcon, severities, shownSeverity } from '../../forms/ui/severity.tsx';
import { rootField } from '../../project/kinds/definitions.ts';
import type { Resource } from '../../schemas/resource.ts';
import { fieldAt } from '../../schemas/walk.ts';
import { dismissProblem, fixProblem } from '../state/edits.ts';
import { goToProblem } from '../state/navigation.ts';
import { resourceOf, useProblemsOf, useRenderings } from '../state/renderings.ts';
import { findView, projectOf, selectedOf, useWorkspace } from '../state/workspace.ts';

const maxListed = 100;

/** The problems of every resource, the selected one's first. */
export function Problems(): ReactNode {
  const ids = useWorkspace(useShallow((workspace) => projectOf(workspace).resources.map(({ id }) => id)));
  const selectedId = useWorkspace((workspace) => selectedOf(workspace)?.id);
  const counts = useRenderings(
    useShallow(({ results }) => {
      const all = ids.flatMap((id) => results.get(id)?.diagnostics ?? []);
      return severities.map((severity) => all.filter((found) => shownSeverity(found) === severity).length);
    }),
  );
  const isRendered = useRenderings(({ results }) => ids.every((id) => results.has(id)));
  return (
    <section className="problems" aria-label="Problems">
      <h2 className="pane-title" aria-live="polite">
        Problems
        {severities.map(
          (severity, at) =>
            counts[at] !== 0 && (
              <span key={severity} className="tally">
                <SeverityIcon severity={severity} /> {counts[at]}
              </span>
            ),
        )}
      </h2>
      {isRendered && counts.every((count) => count === 0) && (
        <p className="muted no-problems">No problems.</p>
      )}
      <ul>
        {ids
          .toSorted((a, b) => Number(b === selectedId) - Number(a === selectedId))
          .map((id) => (
            <ProblemsOf key={id} id={id} isSelected={id === selectedId} />
          ))}
      </ul>
    </section>
  );
}

const ProblemsOf = memo(function ProblemsOf({
  id,
  isSelected,
}: {
  id: number;
  isSelected: boolean;
}): ReactNode {
  const problems = useProblemsOf(id);
  const folder = useWorkspace(() => {
    const view = isSelected ? undefined : findView(id);
    return view ? (view.home ? view.root : `${view.name}/`) : '';
  });
  const worstFirst = severities.flatMap((severity) =>
    problems.filter((found) => shownSeverity(found) === severity),
  );
  return (
    <>
      {worstFirst.slice(0, maxListed).map((problem, at) => (
        <Problem key={at} id={id} folder={folder} problem={problem} />
      ))}
      {problems.length > maxListed && (
        <li className="muted no-problems">And {problems.length - maxListed} more.</li>
      )}
    </>
  );
});

function Problem({ id, folder, problem }: { id: number; folder: string; problem: Diagnostic }): ReactNode {
  const { code, message, file = '', line } = problem;
  const fieldName = useRenderings(() => fieldNameOf(resourceOf(id), problem.path));
  const place = [fieldName, folder + file + (line ? `:${line}` : '')].filter(Boolean).join(' · ');
  return (
    <li className="problem" data-code={code}>
      <button type="button" className="list-button" title={code} onClick={() => goToProblem(id, problem)}>
        <SeverityIcon severity={shownSeverity(problem)} />
        <span className="grow">
          <EffectLabel effect={problem.effect} />
          <Prose text={message} /> <span className="muted place">{place}</span>
        </span>
      </button>
      <ProblemActions
        problem={problem}
        onFix={() => fixProblem(id, problem)}
        onDismiss={() => dismissProblem(id, problem)}
      />
    </li>
  );
}

/** A message is written to stand at its field, so away from it the field must be named. */
function fieldNameOf(resource: Resource | undefined, path: Path = []): string {
  if (!resource) return '';
  const place = fieldAt(rootField(resource), resource.values, resource.target, path);
  return place.path.length > 0 ? [...place.trail.slice(-1), place.field.label].join(' › ') : '';
}
