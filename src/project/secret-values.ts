import type { Diagnostic } from '../formats/diagnostic.ts';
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

/** Secrets as they were typed for the template's own variables. */
export function secretsFrom(typed: ReadonlyMap<string, string>): Secrets {
  return new Map([...typed].map(([variable, value]) => [inputName(variable), value]));
}

/** What is made with secrets is for its owner's eyes, and no message quotes one. */
export function guardingSecrets(rendering: Rendering, secrets: Secrets): Rendering {
  const guarded = ({ fix: _, ...problem }: Diagnostic): Diagnostic => ({
    ...problem,
    message: masked(problem.message, [...secrets.values()]),
  });
  return {
    ...rendering,
    files: rendering.files.map((file) =>
      file.role === 'derived' ? { ...file, hasSecrets: true, mode: file.executable ? 0o700 : 0o600 } : file,
    ),
    diagnostics: rendering.diagnostics.map(guarded),
    dismissed: rendering.dismissed?.map(guarded),
  };
}

/** A shorter piece of a secret could as well be the message's own word. */
const shortestPiece = 8;

/** A message may quote only a piece of a value, or escape some of its characters, so pieces are masked too. */
function masked(message: string, secrets: readonly string[]): string {
  const isSecret = new Array<boolean>(message.length).fill(false);
  for (const secret of secrets) {
    const length = Math.min(secret.length, shortestPiece);
    for (let at = 0; at + length <= message.length; at++)
      if (secret.includes(message.slice(at, at + length))) isSecret.fill(true, at, at + length);
  }
  return isSecret.map((hides, at) => (hides ? (isSecret[at - 1] ? '' : '(a secret)') : message[at])).join('');
}
