import { lazy, type ReactNode, Suspense } from 'react';
import { useHasRuns } from './launch.ts';

const AllRuns = lazy(() => import('./all-runs.tsx').then(({ AllRuns }) => ({ default: AllRuns })));

/** Keeps every run within reach, whatever has become of its resource or its project. */
export function RunsButton(): ReactNode {
  return (
    useHasRuns() && (
      <Suspense>
        <AllRuns />
      </Suspense>
    )
  );
}
