import { memo, type ReactNode } from 'react';
import { Button } from '../../forms/ui/button.tsx';
import { SeverityIcon, worstOf } from '../../forms/ui/severity.tsx';
import { catalog } from '../../project/kinds/catalog.ts';
import type { KindId } from '../../schemas/resource.ts';
import { KindIcon } from '../brand.tsx';
import { ConfigTree } from '../folder/config-tree.tsx';
import { isFolderOpen, useFolder } from '../folder/folder-state.ts';
import { useNavigation } from '../state/navigation.ts';
import { useProblemsOf } from '../state/renderings.ts';
import { projectOf, select, selectedOf, useWorkspace } from '../state/workspace.ts';
import { commands } from './commands.tsx';

export function ResourceList(): ReactNode {
  const resources = useWorkspace((workspace) => projectOf(workspace).resources);
  const selectedId = useWorkspace((workspace) => selectedOf(workspace)?.id);
  const inFolder = useFolder(isFolderOpen);
  return (
    <nav className="resource-list" aria-label="Resources">
      <h2 className="pane-title">Resources</h2>
      {inFolder ? (
        <ConfigTree />
      ) : (
        <ul>
          {resources.map(({ id, name, kind }) => (
            <ResourceItem key={id} id={id} name={name} kind={kind} selected={id === selectedId} />
          ))}
        </ul>
      )}
      {[commands.add, commands.import].map(({ label, icon, run }) => (
        <Button key={label} variant="quiet" icon={icon} onClick={run}>
          {label}
        </Button>
      ))}
    </nav>
  );
}

interface ItemProps {
  id: number;
  name: string;
  kind: KindId;
  selected: boolean;
}

const ResourceItem = memo(function ResourceItem({ id, name, kind, selected }: ItemProps): ReactNode {
  const worst = worstOf(useProblemsOf(id));
  const open = (): void => {
    select(id);
    useNavigation.setState({ column: 'form' });
  };
  return (
    <li>
      <button type="button" className="list-button" aria-current={selected} onClick={open}>
        <KindIcon kind={kind} />
        <span className="grow">
          <span className="clipped">{name}</span>
          <small className="muted clipped">{catalog[kind].label}</small>
        </span>
        {worst && <SeverityIcon severity={worst} />}
      </button>
    </li>
  );
});
