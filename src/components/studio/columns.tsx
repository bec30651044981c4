import { type ReactNode, useSyncExternalStore } from 'react';
import { Group, Panel, Separator, useDefaultLayout } from 'react-resizable-panels';
import { FormOutline } from '../../forms/form-outline.tsx';
import { Button } from '../../forms/ui/button.tsx';
import { isFolderOpen, useFolder } from '../folder/folder-state.ts';
import { type Column, useNavigation } from '../state/navigation.ts';
import { preferences } from '../state/preferences.ts';

type ColumnsProps = Record<Column | 'problems', ReactNode>;

const narrowWindow = matchMedia('(width < 900px)');
const layoutStorage = {
  getItem: preferences.layout.get,
  setItem: (_: string, layout: string) => preferences.layout.set(layout),
};

function onResize(listener: () => void): () => void {
  narrowWindow.addEventListener('change', listener);
  return () => narrowWindow.removeEventListener('change', listener);
}

export function Columns(props: ColumnsProps): ReactNode {
  const isNarrow = useSyncExternalStore(onResize, () => narrowWindow.matches);
  return isNarrow ? <OneColumn {...props} /> : <SideBySide {...props} />;
}

function SideBySide({ resources, form, output, problems }: ColumnsProps): ReactNode {
  // A tree of directories needs more room than a list.
  const narrowest = useFolder(isFolderOpen) ? 210 : 140;
  const layout = useDefaultLayout({ id: 'columns', storage: layoutStorage });
  return (
    <Group className="columns" defaultLayout={layout.defaultLayout} onLayoutChanged={layout.onLayoutChanged}>
      <Panel id="resources" defaultSize="15%" minSize={narrowest} maxSize={400}>
        <div className="column side-column">
          {resources}
          <FormOutline />
        </div>
      </Panel>
      <Separator className="divider" aria-label="Resize the resources" />
      <Panel id="form" defaultSize="42%" minSize={320}>
        {form}
      </Panel>
      <Separator className="divider" aria-label="Resize the form" />
      <Panel id="output" minSize={320}>
        <OverProblems problems={problems}>{output}</OverProblems>
      </Panel>
    </Group>
  );
}

const columnLabels: Record<Column, string> = { resources: 'Resources', form: 'Form', output: 'Output' };

function OneColumn({ problems, ...columns }: ColumnsProps): ReactNode {
  const shown = useNavigation(({ column }) => column);
  const names = Object.keys(columnLabels) as Column[];
  return (
    <>
      <nav className="column-switch" aria-label="Columns">
        {names.map((column) => (
          <Button
            key={column}
            variant="quiet"
            aria-pressed={column === shown}
            onClick={() => useNavigation.setState({ column })}
          >
            {columnLabels[column]}
          </Button>
        ))}
      </nav>
      <OverProblems problems={problems}>
        {names.map((column) => (
          <div key={column} className="column" hidden={column !== shown}>
            {columns[column]}
          </div>
        ))}
      </OverProblems>
    </>
  );
}

function OverProblems({ children, problems }: { children: ReactNode; problems: ReactNode }): ReactNode {
  return (
    <Group className="columns" orientation="vertical">
      <Panel id="above" minSize={120}>
        {children}
      </Panel>
      <Separator className="divider" aria-label="Resize the problems" />
      <Panel id="problems" defaultSize="20%" minSize={32}>
        {problems}
      </Panel>
    </Group>
  );
}
