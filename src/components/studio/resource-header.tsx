import { CircleArrowUp, Ellipsis, Search } from 'lucide-react';
import { memo, type ReactNode, useCallback, useRef, useState } from 'react';
import { Button, IconButton } from '../../forms/ui/button.tsx';
import { Menu } from '../../forms/ui/menu.tsx';
import { definitions } from '../../project/kinds/definitions.ts';
import { nameProblem } from '../../project/project.ts';
import type { Resource } from '../../schemas/resource.ts';
import { KindIcon } from '../brand.tsx';
import { offerUpgrade } from '../changes/upgrade-dialog.tsx';
import { PaletteDialog } from '../dialogs/palette-dialog.tsx';
import { ask } from '../engine/engine.ts';
import { useAnswer } from '../engine/use-answer.ts';
import { isFolderOpen } from '../folder/folder-state.ts';
import { resourceActions } from '../resource-actions.ts';
import { openDialog } from '../state/dialog.ts';
import { rename, retarget } from '../state/edits.ts';
import { projectOf } from '../state/workspace.ts';

type HeaderProps = { id: number } & Pick<Resource, 'kind' | 'name' | 'target'>;

export const ResourceHeader = memo(function ResourceHeader({
  id,
  kind,
  name,
  target,
}: HeaderProps): ReactNode {
  const [refused, setRefused] = useState<{ text: string; problem: string }>();
  const isOutdated = useAnswer(
    useCallback(() => ask((engine) => engine.canUpgrade(kind, target)), [kind, target]),
  );
  const nameAtFocus = useRef(name);
  const type = (text: string): void => {
    const others = projectOf().resources.flatMap((view) => (view.id === id ? [] : view.name));
    const problem = nameProblem(text, others);
    setRefused(problem ? { text, problem } : undefined);
    // A name that is refused leaves the one from before, not the last letters that were accepted.
    const next = problem ? nameAtFocus.current : text;
    if (next !== name) rename(id, next);
  };
  return (
    <div className="resource-header">
      <KindIcon kind={kind} />
      <input
        className="title-input grow"
        aria-label="Resource name"
        aria-invalid={refused !== undefined}
        spellCheck={false}
        // In a folder, a config's name comes from its files.
        readOnly={isFolderOpen()}
        value={refused?.text ?? name}
        onFocus={() => {
          nameAtFocus.current = name;
        }}
        onChange={(event) => type(event.target.value)}
        onBlur={() => setRefused(undefined)}
      />
      <span className="muted when-wide" aria-hidden>
        Target
      </span>
      <select
        aria-label="Target"
        title="The version of the tool that reads these files"
        value={target}
        onChange={(event) => retarget(id, event.target.value)}
      >
        {definitions[kind].targets.map((option) => (
          <option key={option.id} value={option.id}>
            {option.label}
          </option>
        ))}
      </select>
      {isOutdated && (
        <Button
          icon={CircleArrowUp}
          aria-label="Upgrade"
          title="Upgrade to a current target"
          onClick={() => offerUpgrade(id)}
        >
          <span className="when-wide">Upgrade</span>
        </Button>
      )}
      <IconButton icon={Search} label="Find a field" onClick={() => openDialog(<PaletteDialog />)} />
      <Menu items={() => resourceActions(id)}>
        <IconButton icon={Ellipsis} label="Resource menu" />
      </Menu>
      {refused && (
        <p className="field-problem error" role="alert">
          {refused.problem}
        </p>
      )}
    </div>
  );
});
