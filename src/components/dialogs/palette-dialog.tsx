import { Command as Palette } from 'cmdk';
import { type ReactNode, useCallback, useState } from 'react';
import { pathKey } from '../../formats/path.ts';
import { Dialog } from '../../forms/ui/dialog.tsx';
import type { MenuItem } from '../../forms/ui/menu.tsx';
import { catalog } from '../../project/kinds/catalog.ts';
import { rootField } from '../../project/kinds/definitions.ts';
import { type Field, isLeaf } from '../../schemas/field.ts';
import { isEmpty } from '../../schemas/fit.ts';
import type { Resource } from '../../schemas/resource.ts';
import { allFields } from '../../schemas/walk.ts';
import { useAnswer } from '../engine/use-answer.ts';
import { uiOf } from '../kinds/registry.ts';
import { viewsOf } from '../panes/output.tsx';
import { resourceActions } from '../resource-actions.ts';
import { closeDialog } from '../state/dialog.ts';
import { goToField, goToFile, useNavigation } from '../state/navigation.ts';
import { resourceOf, useRenderings } from '../state/renderings.ts';
import { projectOf, select, selectedOf } from '../state/workspace.ts';

interface Destination extends MenuItem {
  /** More text that finds it. */
  keywords?: string;
}

const maxPerGroup = 30;

/** With `commands`, it leads to anything in the project. Without, to a field of the selected resource. */
export function PaletteDialog({ commands }: { commands?: MenuItem[] }): ReactNode {
  const [query, setQuery] = useState('');
  const [groups] = useState(() => destinations(commands));
  const title = commands ? 'Go to anything' : 'Find a field';
  const Tasks = useAnswer(useCallback(async () => (commands ? taskDestinations() : []), [commands])) ?? [];
  // In the overview, a task comes before all but an exact match.
  const lead = (heading: string): number =>
    heading === 'Tasks' && query && useNavigation.getState().formView === 'overview' ? 2.5 : 0;
  const found = Object.entries({ ...groups, Tasks })
    .map(([heading, all]) => ({ heading, matches: search(all, query) }))
    .filter(({ matches }) => matches.length > 0)
    .sort(
      (a, b) => (b.matches[0]?.rank ?? 0) + lead(b.heading) - (a.matches[0]?.rank ?? 0) - lead(a.heading),
    );
  const go = ({ run }: Destination): void => {
    closeDialog();
    // After the dialog has given the focus back, so that the destination can take it.
    setTimeout(() => setTimeout(run));
  };
  return (
    <Dialog
      title={title}
      description={
        commands
          ? 'A field, a file, a resource or an action.'
          : 'By its label, its key in the file, or its value.'
      }
      onClose={closeDialog}
    >
      <Palette className="palette" label={title} shouldFilter={false} vimBindings={false}>
        <Palette.Input value={query} onValueChange={setQuery} placeholder="Type to search" />
        <Palette.List hidden={found.length === 0}>
          {found.map(({ heading, matches }) => (
            <Palette.Group key={heading} heading={heading}>
              {matches.map(({ item, index }) => (
                <Palette.Item
                  key={index}
                  value={`${heading} ${index}`}
                  className="menu-item"
                  onSelect={() => go(item)}
                >
                  {item.icon && <item.icon size={14} aria-hidden />}
                  {item.label}
                  <span className="muted">{item.detail}</span>
                </Palette.Item>
              ))}
            </Palette.Group>
          ))}
        </Palette.List>
        {found.length === 0 && <p className="placeholder">Nothing matches.</p>}
      </Palette>
    </Dialog>
  );
}

function destinations(commands: MenuItem[] | undefined): Record<string, Destination[]> {
  const entry = selectedOf();
  const resource = resourceOf(entry?.id);
  const Fields = resource ? fieldsOf(resource) : [];
  if (!commands) return { Fields };
  const files = (entry && useRenderings.getState().results.get(entry.id)?.files) ?? [];
  return {
    Actions: [...commands, ...(entry ? resourceActions(entry.id) : [])].filter(({ disabled }) => !disabled),
    Files: files.map(({ path }) => ({ label: path, run: () => goToFile(path) })),
    Views: (entry ? viewsOf(entry.kind) : []).map(({ label: view, icon }) => ({
      label: view,
      icon,
      run: () => useNavigation.setState({ view, column: 'output' }),
    })),
    Resources: projectOf().resources.map(({ id, name, kind }) => ({
      label: name,
      detail: catalog[kind].label,
      run: () => select(id),
    })),
    Fields,
  };
}

async function taskDestinations(): Promise<Destination[]> {
  const id = selectedOf()?.id;
  const resource = resourceOf(id);
  const overview = resource && uiOf(resource.kind).overview;
  return id && resource && overview?.appliesTo(resource) ? overview.destinations(id) : [];
}

function fieldsOf(resource: Resource): Destination[] {
  return allFields(rootField(resource), resource.values, resource.target).map(
    ({ field, path, value, trail }) => ({
      label: field.label,
      detail: trail.join(' › '),
      keywords: `${pathKey(path)} ${typeof value === 'string' ? value.slice(0, 200) : ''} ${insideLabels(field, value)}`,
      run: () => goToField(path),
    }),
  );
}

/** A list with no rows, or a group that is left out, stands in for the fields that it would have. */
function insideLabels(field: Field, value: unknown): string {
  if (!isEmpty(value) || isLeaf(field)) return '';
  if (field.control !== 'group') return insideLabels(field.item, undefined);
  return Object.entries(field.children)
    .map(([key, child]) => `${key} ${child.label} ${insideLabels(child, undefined)}`)
    .join(' ');
}

/** What has every word of the query, with matches in the label first. */
function search(items: Destination[], query: string): { item: Destination; index: number; rank: number }[] {
  const wanted = query.trim().toLowerCase();
  const words = wanted.split(/\s+/);
  const matches = items.flatMap((item, index) => {
    const label = item.label.toLowerCase();
    const all = `${label} ${item.detail ?? ''} ${item.keywords ?? ''}`.toLowerCase();
    if (!words.every((word) => all.includes(word))) return [];
    const rank =
      words.filter((word) => label.includes(word)).length +
      Number(label.startsWith(wanted)) +
      Number(label === wanted);
    return [{ item, index, rank }];
  });
  return matches.sort((a, b) => b.rank - a.rank).slice(0, maxPerGroup);
}
