import type { Diagnostic } from '../formats/diagnostic.ts';
import { pathKey, samePath } from '../formats/path.ts';
import type { RenderedFile } from '../renderers/renderer.ts';
import type { Resource } from '../schemas/resource.ts';

/** The form asks more of a config than the real tool does. In YAML that the tool accepts, that is only advice. */
export function asAdviceInYaml(problems: Diagnostic[], sources: readonly RenderedFile[]): Diagnostic[] {
  const spans = sources.flatMap((file) =>
    file.language === 'yaml' && problems.length > 0 ? file.spans : [],
  );
  const written = new Set(spans.map(({ path }) => pathKey(path)));
  return problems.map((problem) => {
    const { code, path = [] } = problem;
    const isStricter = ['required', 'invalid-option', 'invalid-value'].includes(code);
    const isInYaml = written.has(pathKey(code === 'required' ? path.slice(0, -1) : path));
    return isStricter && isInYaml ? { ...problem, severity: 'advice' } : problem;
  });
}

/** Where the form has said how to fix a field, the tool's error there adds nothing but perhaps a fix. */
export function withoutDuplicates(formProblems: Diagnostic[], toolProblems: Diagnostic[]): Diagnostic[] {
  const errorsAt = (problems: Diagnostic[]): Map<string, Diagnostic> =>
    new Map(problems.filter(isFieldError).map((problem) => [pathKey(problem.path ?? []), problem]));
  const [formErrors, toolErrors] = [errorsAt(formProblems), errorsAt(toolProblems)];
  const twinIn = (errors: Map<string, Diagnostic>, problem: Diagnostic): Diagnostic | undefined =>
    isFieldError(problem) ? errors.get(pathKey(problem.path ?? [])) : undefined;
  return [
    ...formProblems.map((problem) => {
      const fix = problem.fix ?? twinIn(toolErrors, problem)?.fix;
      return fix ? { ...problem, fix } : problem;
    }),
    ...toolProblems.filter((problem) => !twinIn(formErrors, problem)),
  ];
}

export function withoutDismissed({ dismissed = [] }: Resource, diagnostics: Diagnostic[]): Diagnostic[] {
  return diagnostics.filter(
    ({ severity, code, path = [] }) =>
      severity !== 'advice' || !dismissed.some((place) => place.code === code && samePath(place.path, path)),
  );
}

function isFieldError({ severity, path = [] }: Diagnostic): boolean {
  return severity === 'error' && path.length > 0;
}
