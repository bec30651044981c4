import type { Rendering } from '../renderers/renderer.ts';
import { inputName } from '../renderers/templating/hcl.ts';
import type { Resource } from '../schemas/resource.ts';
import { secretVariablesOf, type TemplateValues } from '../schemas/templating/template.ts';
import { fitted } from './sources.ts';

export type Secrets = NonNullable<Resource['secrets']>;

/** The input variables that a resource's secrets come from. */
export function secretNamesOf(resource: Resource): string[] {
  return secretVariablesOf(fitted(resource).resource.values.template as TemplateValues | undefined).map(
    inputName,
  );
}

export function withSecrets(resource: Resource, secrets: Secrets): Resource {
  return secretNamesOf(resource).some((name) => secrets.has(name)) ? { ...resource, secrets } : resource;
}

/** What is made with secrets is for its owner's eyes, and no message quotes one. */
export function guardingSecrets(rendering: Rendering, secrets: Secrets): Rendering {
  const masked = (text: string): string =>
    [...secrets.values()].reduce((current, secret) => current.replaceAll(secret, '(a secret)'), text);
  return {
    ...rendering,
    files: rendering.files.map((file) =>
      file.role === 'derived' ? { ...file, hasSecrets: true, mode: file.executable ? 0o700 : 0o600 } : file,
    ),
    diagnostics: rendering.diagnostics.map(({ fix: _, ...problem }) => ({
      ...problem,
      message: masked(problem.message),
    })),
  };
}
