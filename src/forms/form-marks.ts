import { useEffect } from 'react';
import { create } from 'zustand';
import type { Diagnostic, Severity } from '../formats/diagnostic.ts';
import { type Path, pathKey, samePath, startsWith } from '../formats/path.ts';
import { severities, shownSeverity } from './ui/severity.tsx';

export interface Reveal {
  path: Path;
  /** Without it the field is only shown and marked, and the keyboard stays where it is. */
  takeFocus: boolean;
  /** The characters to select, in a field that holds a file's text. */
  selection?: Diagnostic['inField'];
  /** For a list's row that is only followed to its new place. */
  staysFolded?: boolean;
}

/**
 * What the page lays over the form. Fields subscribe to their own part of it,
 * so that new diagnostics don't render the whole form again.
 */
interface Marks {
  problemsAt: Map<string, Diagnostic[]>;
  worstWithin: Map<string, Severity>;
  reveal?: Reveal;
}

const useMarks = create<Marks>(() => ({ problemsAt: new Map(), worstWithin: new Map() }));
const none: Diagnostic[] = [];

/** `shownAt` gives the field that stands for a path which has none of its own. */
export function markProblems(problems: readonly Diagnostic[], shownAt: (path: Path) => Path): void {
  if (problems.length === 0 && useMarks.getState().problemsAt.size === 0) return;
  const problemsAt = new Map<string, Diagnostic[]>();
  const worstWithin = new Map<string, Severity>();
  for (const severity of severities.toReversed()) {
    for (const problem of problems) {
      if (shownSeverity(problem) !== severity || !problem.path) continue;
      const path = shownAt(problem.path);
      problemsAt.set(pathKey(path), [problem, ...(problemsAt.get(pathKey(path)) ?? [])]);
      for (let length = 1; length <= path.length; length++)
        worstWithin.set(pathKey(path.slice(0, length)), severity);
    }
  }
  useMarks.setState({ problemsAt, worstWithin });
}

export function useProblems(path: Path): Diagnostic[] {
  return useMarks(({ problemsAt }) => problemsAt.get(pathKey(path)) ?? none);
}

export function useWorstWithin(paths: readonly Path[]): Severity | undefined {
  return useMarks(({ worstWithin }) =>
    severities.find((severity) => paths.some((path) => worstWithin.get(pathKey(path)) === severity)),
  );
}

/** Unfolds the way to a field, and scrolls to it. */
export function revealField(path: Path, takeFocus = true, selection?: Reveal['selection']): void {
  startReveal({ path, takeFocus, selection });
}

export function followRow(path: Path): void {
  startReveal({ path, takeFocus: true, staysFolded: true });
}

function startReveal(reveal: Reveal): void {
  useMarks.setState({ reveal });
  // A field that a widget stands in for never takes up its reveal, which would hold the folds open.
  setTimeout(
    () => useMarks.setState((marks) => (marks.reveal === reveal ? { reveal: undefined } : marks)),
    2000,
  );
}

/** The pending reveal, for as long as it leads to or through `path`. */
export function useRevealWithin(path: Path): Reveal | undefined {
  return useMarks(({ reveal }) => (reveal && startsWith(reveal.path, path) ? reveal : undefined));
}

/** Ends a reveal at this field: scrolls to `element`, flashes it, and calls `focus` where that was asked for. */
export function useRevealTarget(
  path: Path | undefined,
  element: () => HTMLElement | null,
  focus: (reveal: Reveal) => void,
): void {
  const reveal = useMarks((marks) =>
    path && marks.reveal && samePath(marks.reveal.path, path) ? marks.reveal : undefined,
  );
  useEffect(() => {
    if (!reveal) return;
    useMarks.setState({ reveal: undefined });
    const target = element();
    if (target) bringIntoView(target);
    target?.animate({ '--flash': ['100%', '0%'] }, 1600);
    if (reveal.takeFocus) focus(reveal);
  });
}

/** What is in view stays where it is. Anything else goes to the middle, with its surroundings in sight. */
function bringIntoView(target: HTMLElement): void {
  const { top } = target.getBoundingClientRect();
  target.scrollIntoView({ block: 'nearest' });
  if (target.getBoundingClientRect().top !== top) target.scrollIntoView({ block: 'center' });
}
