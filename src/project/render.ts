import { type Diagnostic, hasErrors } from '../formats/diagnostic.ts';
import { asSteps, finish, type Steps } from '../formats/steps.ts';
import type { Rendering } from '../renderers/renderer.ts';
import { isAboutPlaceholder } from '../renderers/templating/placeholders.ts';
import type { Resource } from '../schemas/resource.ts';
import { combine, shadowed, withSafePaths } from './file-set.ts';
import { kinds } from './kinds/registry.ts';
import { locate } from './locate.ts';
import { asAdviceInYaml, withoutDismissed, withoutDuplicates } from './reconcile.ts';
import { guardingSecrets } from './secret-values.ts';
import { asWritten, fitted, renderSources } from './sources.ts';
import { withBenefitOfDoubt } from './undecided.ts';

export { fitted, renderSources };

/** A resource's files and problems. Pure, and never throws: a failure is one more problem to show. */
export function renderResource(resource: Resource): Rendering {
  return finish(renderInSteps(resource));
}

/** Pauses between machines, so that a keystroke need not wait for hundreds of them. */
export function* renderInSteps(resource: Resource): Steps<Rendering> {
  try {
    const { syntaxErrors, secrets } = resource;
    if (syntaxErrors) return yield* renderUnparsed(resource, syntaxErrors);
    const strict = withSafePaths(yield* renderParsed(resource));
    const rendering = resource.mayBeCloudInit ? withBenefitOfDoubt(strict) : strict;
    return secrets ? guardingSecrets(rendering, secrets) : rendering;
  } catch (error) {
    const message = `Kindling failed to render this resource (${String(error)}). Its files are unchanged.`;
    return { files: [], diagnostics: [{ severity: 'error', code: 'internal-error', message }] };
  }
}

function* renderParsed(typed: Resource): Steps<Rendering> {
  const { renderer, adviser } = kinds[typed.kind];
  const { resource, diagnostics: misfits } = fitted(asWritten(typed));
  const sources = renderSources(typed);
  const derived = yield* asSteps<Rendering>(
    renderer.derive?.(resource, sources) ?? { files: [], diagnostics: [] },
  );
  const files = combine(sources, derived.files);

  const isAccepted = renderer.isFinalJudge && !hasErrors(derived.diagnostics) && !derived.blocked?.length;
  const formProblems = withoutDuplicates(
    typed.unwritten ?? [],
    isAccepted && typed.parsed ? asAdviceInYaml(misfits, sources) : misfits,
  );
  const diagnostics = withoutDuplicates(
    locate(formProblems, files),
    locate([...derived.diagnostics, ...shadowed(files, derived.files)], files),
  );
  const rendering = { ...derived, files, diagnostics };
  const advised = yield* asSteps<Diagnostic[]>(adviser?.advise(resource, rendering) ?? []);
  const advice = locate(advised, files).filter(
    (found) => !isAboutPlaceholder(found, derived.placeholderLines ?? []),
  );
  const joined = adviser?.join?.(diagnostics, advice) ?? [...diagnostics, ...advice];
  const shown = withoutDismissed(typed, joined);
  if (shown.length === joined.length) return { ...rendering, diagnostics: shown };
  return { ...rendering, diagnostics: shown, dismissed: joined.filter((found) => !shown.includes(found)) };
}

/** Nothing can be derived from text that doesn't parse. The last known values say what would be. */
function* renderUnparsed(resource: Resource, diagnostics: Diagnostic[]): Steps<Rendering> {
  const { kind, name, target, values } = asWritten(resource);
  const files = renderSources(resource);
  const last = yield* renderInSteps({ kind, name, target, values });
  const derived = last.files.filter(({ role }) => role === 'derived').map(({ path }) => path);
  const blocked = [...derived, ...(last.blocked ?? [])].filter(
    (path) => !files.some((file) => file.path === path),
  );
  return { files, diagnostics, blocked };
}
