import { Files, GitCompareArrows } from 'lucide-react';
import { Tabs } from 'radix-ui';
import { type ReactNode, Suspense } from 'react';
import { CrashBoundary } from '../../forms/ui/crash-boundary.tsx';
import type { KindId } from '../../schemas/resource.ts';
import { ChangesView } from '../changes/changes-view.tsx';
import type { View } from '../kinds/kind-ui.ts';
import { uiOf } from '../kinds/registry.ts';
import { filesView, useNavigation } from '../state/navigation.ts';
import { useRenderings, useResult } from '../state/renderings.ts';
import { FilesView } from './files-view.tsx';
import { fromTabValue, toTabValue } from './tab-value.ts';
import './panes.css';

export function viewsOf(kind: KindId): View[] {
  return [
    { label: filesView, icon: Files, Component: FilesView },
    ...(uiOf(kind).views ?? []),
    { label: 'Changes', icon: GitCompareArrows, Component: ChangesView },
  ];
}

const waiting = <p className="placeholder">Loading…</p>;

export function Output({ id }: { id: number }): ReactNode {
  const kind = useRenderings(({ results }) => results.get(id)?.resource.kind);
  const wanted = useNavigation(({ view }) => view);
  if (!kind) return waiting;
  const views = viewsOf(kind);
  const shown = views.some(({ label }) => label === wanted) ? wanted : filesView;
  return (
    <Tabs.Root
      asChild
      value={toTabValue(shown)}
      onValueChange={(value) => useNavigation.setState({ view: fromTabValue(value) })}
    >
      <section className="output" aria-label="Output">
        <Tabs.List className="view-tabs" aria-label="Views">
          {views.map(({ label, icon: Icon }) => (
            <Tabs.Trigger key={label} value={toTabValue(label)} className="button quiet">
              <Icon size={14} aria-hidden />
              {label}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        {views.map(({ label, Component }) => (
          <Tabs.Content
            key={label}
            value={toTabValue(label)}
            className="view"
            tabIndex={label === filesView ? -1 : 0}
          >
            <CrashBoundary key={id} what="This pane">
              <Suspense fallback={waiting}>
                <LiveView id={id} Component={Component} />
              </Suspense>
            </CrashBoundary>
          </Tabs.Content>
        ))}
      </section>
    </Tabs.Root>
  );
}

/** Apart from the tabs, so that a new result renders only the view. */
function LiveView({ id, Component }: { id: number } & Pick<View, 'Component'>): ReactNode {
  const result = useResult(id);
  return result && <Component id={id} result={result} />;
}
