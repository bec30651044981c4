import type { Diagnostic } from '../formats/diagnostic.ts';
import { getIn, isSame, type Path, setIn } from '../formats/path.ts';
import type { Kept, Resource } from '../schemas/resource.ts';
import type { Found, SearchResult, Upgraded } from './importer.ts';

/** What came of reading one resource. */
export type Outcome<V> = { found: Found<V>; failure?: undefined } | { failure: Diagnostic };

export function searchResultOf<V>(outcomes: readonly Outcome<V>[]): SearchResult<V> {
  return {
    found: outcomes.flatMap((outcome) => (outcome.failure ? [] : [outcome.found])),
    failures: outcomes.flatMap(({ failure }) => failure ?? []),
  };
}

/** The input paths of the files that a resource was read from. */
export function inputsOf({ root, sources, absorbed = [] }: Found<unknown>): string[] {
  return [...sources, ...absorbed].map((path) => root + path);
}

/** Input paths, as a `Found` has them. */
export function relativeTo(
  root: string,
  { sources, absorbed = [], kept }: { sources: string[]; absorbed?: string[]; kept: Kept[] },
): Pick<Found, 'root' | 'sources' | 'absorbed' | 'kept'> {
  const relative = (path: string): string => path.slice(root.length);
  return {
    root,
    sources: [...new Set(sources)].map(relative),
    absorbed: absorbed.map(relative),
    kept: kept.map((part) => ({ ...part, file: relative(part.file) })),
  };
}

/** For a resource that has a successor, but can't be moved there as it is. */
export function notUpgraded({ kind, target, values }: Resource, why: string): Upgraded {
  const note = { outcome: 'dropped', what: 'The upgrade: nothing was changed', why } as const;
  return { kind, target, values, notes: [note], keepsText: true };
}

export function missingFile(file: string): { failure: Diagnostic } {
  return {
    failure: { severity: 'error', code: 'missing-file', message: `${file} is missing, or isn't text.`, file },
  };
}

/** Unsets a field that holds just what it would be if it were unset, and the Terraform settings if that leaves none. */
export function withoutValue<V>(values: V, path: Path, usual: unknown): V {
  if (getIn(values, path) !== usual) return values;
  const rest = setIn(values, path, undefined);
  return isSame(getIn(rest, ['terraform']), {}) ? setIn(rest, ['terraform'], undefined) : rest;
}
