import { type KeyboardEvent, type ReactNode, useCallback, useMemo } from 'react';
import { create } from 'zustand';
import type { Rendering } from '../../../renderers/renderer.ts';
import type { IgnitionValues } from '../../../schemas/ignition/resource.ts';
import { secretVariablesOf } from '../../../schemas/templating/template.ts';
import { ask } from '../../engine/engine.ts';
import { useAnswer } from '../../engine/use-answer.ts';
import type { Result } from '../../state/renderings.ts';
import { useWorkspace } from '../../state/workspace.ts';

/** By project, resource and variable. They are in memory only, so they go when the page does. */
const useTyped = create<Record<string, string>>(() => ({}));

interface Secrets {
  /** Each secret variable's value, which is empty until it is typed. */
  typed: ReadonlyMap<string, string>;
  /** What the hosts would get. Unset while a secret is lacking, or being filled in. */
  rendering?: Rendering;
  onType(variable: string, value: string): void;
}

export function useSecrets(id: number, result: Result): Secrets {
  const owner = `${useWorkspace(({ projectId }) => projectId)} ${id}`;
  const all = useTyped();
  const typed = useMemo(() => {
    const variables = secretVariablesOf((result.resource.values as IgnitionValues).template);
    return new Map(variables.map((variable) => [variable, all[`${owner} ${variable}`] ?? '']));
  }, [all, owner, result]);
  const filledIn = useAnswer(
    useCallback(async () => {
      const hasAll = typed.size > 0 && [...typed.values()].every(Boolean);
      return hasAll ? ask((engine) => engine.renderWithSecrets(id, typed)) : undefined;
    }, [id, typed]),
  );
  return {
    typed,
    rendering: typed.size > 0 ? filledIn : result,
    onType: (variable, value) => useTyped.setState({ [`${owner} ${variable}`]: value }),
  };
}

export function SecretFields({ typed, onType }: Secrets): ReactNode {
  if (typed.size === 0) return null;
  return (
    <fieldset className="run-questions" data-own-undo>
      <legend>
        To compare, push or install, enter the config's secrets. They aren't shown or stored, and a reload
        forgets them.
      </legend>
      {[...typed].map(([variable, value]) => (
        <label key={variable} className="run-question">
          <span>
            The secret <code>{variable}</code>
            {value.includes('\n') && <span className="muted"> (it has a line break)</span>}
          </span>
          {/* A password input would drop a pasted key's line breaks, and have the browser offer to save it. */}
          <textarea
            className="run-secret"
            rows={1}
            autoComplete="off"
            spellCheck={false}
            value={value}
            onChange={({ target }) => onType(variable, target.value)}
            onKeyDown={keepEnterOut}
          />
        </label>
      ))}
    </fieldset>
  );
}

/** From habit, people end a password with Enter. */
function keepEnterOut(event: KeyboardEvent): void {
  if (event.key === 'Enter') event.preventDefault();
}
