import { type ReactNode, Suspense, useMemo } from 'react';
import { pathKey } from '../../formats/path.ts';
import type { FormHost } from '../../forms/form-host.ts';
import { SchemaForm } from '../../forms/schema-form.tsx';
import { Button } from '../../forms/ui/button.tsx';
import { rootField } from '../../project/kinds/definitions.ts';
import { referencesFor } from '../../project/references.ts';
import type { KindId, Resource } from '../../schemas/resource.ts';
import { focusIfAdrift } from '../keep-focus.ts';
import { uiOf } from '../kinds/registry.ts';
import { dismissProblem, editForm, fixProblem } from '../state/edits.ts';
import { chooseFormView, type FormView, followField, useNavigation } from '../state/navigation.ts';
import { resourceOf, useProblemsOf, useRenderings } from '../state/renderings.ts';
import { SetAside } from '../state/set-aside.ts';
import { ResourceHeader } from './resource-header.tsx';
import { DialectNote, KeptNote, MisfitNote, UnreadableNote } from './resource-notes.tsx';

export function ResourceForm({ id }: { id: number }): ReactNode {
  const resource = useRenderings(() => resourceOf(id));
  const problems = useProblemsOf(id);
  const kind = resource?.kind;
  const host = useMemo(() => kind && hostFor(id, kind), [id, kind]);
  const formView = useNavigation((navigation) => navigation.formView);
  if (!resource || !host) return <p className="placeholder">Loading…</p>;
  const { name, target, values, syntaxErrors, parsed } = resource;
  const { overview } = uiOf(resource.kind);
  const hasOverview = overview?.appliesTo(resource);
  const Overview = hasOverview && formView === 'overview' ? overview?.Component : undefined;
  // An edit that gives the resource an overview mustn't take the form away.
  const stay = (): void => useNavigation.setState({ formView: 'fields' });
  return (
    <section ref={focusIfAdrift} className="resource-form" aria-label="Form">
      <ResourceHeader id={id} kind={resource.kind} name={name} target={target} />
      {hasOverview && <FormViews shown={formView} />}
      {resource.mayBeCloudInit && <DialectNote id={id} />}
      <MisfitNote id={id} problems={problems} />
      <div className="form-scroller">
        {/* A form edit would be lost under text that can't be patched yet. */}
        <fieldset disabled={syntaxErrors !== undefined} onFocus={hasOverview ? undefined : stay}>
          {Overview ? (
            <Suspense fallback={<p className="placeholder">Loading…</p>}>
              <Overview id={id} resource={resource} problems={problems} host={host} />
            </Suspense>
          ) : (
            <SchemaForm
              key={resource.kind}
              root={rootField(resource)}
              target={target}
              values={values}
              problems={problems}
              host={host}
            />
          )}
        </fieldset>
        {parsed?.kept && <KeptNote id={id} kept={parsed.kept} />}
      </div>
      {syntaxErrors && <UnreadableNote id={id} errors={syntaxErrors} />}
    </section>
  );
}

const formViews = [
  ['overview', 'Overview'],
  ['fields', 'All fields'],
] as const;

function FormViews({ shown }: { shown: FormView }): ReactNode {
  return (
    <nav className="form-views" aria-label="Views of the form">
      {formViews.map(([view, label]) => (
        <Button key={view} variant="quiet" aria-pressed={view === shown} onClick={() => chooseFormView(view)}>
          {label}
        </Button>
      ))}
    </nav>
  );
}

let visits = 0;

function hostFor(id: number, kind: KindId): FormHost {
  const aside = new SetAside();
  const withResource = <Answer,>(use: (resource: Resource) => Answer): Answer | undefined => {
    const resource = resourceOf(id);
    return resource && use(resource);
  };
  return {
    edit: (operations, isTyping) =>
      withResource((resource) => {
        const typing = isTyping ? `${visits} ${operations.map(({ path }) => pathKey(path))}` : undefined;
        const operated = editForm(id, operations, typing);
        if (operated) aside.follow(rootField(resource), resource.values, operated);
      }),
    setAside: (path, value) => withResource((now) => aside.put(rootField(now), now.values, path, value)),
    takeBack: (path) => withResource((now) => aside.get(rootField(now), now.values, path)),
    focused(path) {
      visits++;
      void followField(id, path);
    },
    fix: (problem) => fixProblem(id, problem),
    dismiss: (problem) => dismissProblem(id, problem),
    references: ({ template }) => withResource((resource) => referencesFor(resource, template)) ?? [],
    widgets: uiOf(kind).widgets ?? {},
  };
}
