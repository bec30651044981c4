import { Ellipsis } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, IconButton } from '../../forms/ui/button.tsx';
import { Menu } from '../../forms/ui/menu.tsx';
import { Logo, ThemeButton } from '../brand.tsx';
import { FolderStatus, SaveButton } from '../folder/folder-bar.tsx';
import { isFolderOpen, useFolder } from '../folder/folder-state.ts';
import { RunsButton } from '../run/runs-button.tsx';
import { useSaveStatus } from '../state/autosave.ts';
import { change, projectOf, useWorkspace } from '../state/workspace.ts';
import { type Command, commands, shortcutOf } from './commands.tsx';

export function TopBar(): ReactNode {
  const inFolder = useFolder(isFolderOpen);
  const canUndo = useWorkspace(({ history }) => Boolean(history?.past.length));
  const canRedo = useWorkspace(({ history }) => Boolean(history?.future.length));
  const inMenu: Command[] = [inFolder ? commands.export : commands.save, commands.open, commands.home];
  return (
    <header className="top-bar">
      <h1>
        <Button variant="quiet" title={commands.home.label} onClick={commands.home.run}>
          <Logo size={18} />
          Kindling
        </Button>
      </h1>
      {inFolder ? <FolderStatus /> : <ProjectStatus />}
      <span className="grow" />
      <Button className="palette-button" icon={commands.palette.icon} onClick={commands.palette.run}>
        <span>{commands.palette.label}</span>
        <kbd>{shortcutOf(commands.palette)}</kbd>
      </Button>
      <CommandButton command={commands.undo} disabled={!canUndo} />
      <CommandButton command={commands.redo} disabled={!canRedo} />
      <RunsButton />
      <ThemeButton />
      <Menu items={() => inMenu.map((command) => ({ ...command, detail: shortcutOf(command) }))}>
        <IconButton icon={Ellipsis} label="Project menu" />
      </Menu>
      {inFolder ? (
        <SaveButton shortcut={shortcutOf(commands.save)} />
      ) : (
        <Button variant="primary" icon={commands.export.icon} onClick={commands.export.run}>
          {commands.export.label}
        </Button>
      )}
    </header>
  );
}

function CommandButton({ command, disabled }: { command: Command; disabled: boolean }): ReactNode {
  const { icon, label, run } = command;
  return (
    <IconButton
      icon={icon}
      label={label}
      title={`${label} (${shortcutOf(command)})`}
      disabled={disabled}
      onClick={run}
    />
  );
}

function ProjectStatus(): ReactNode {
  const name = useWorkspace((workspace) => projectOf(workspace).name);
  const { status } = useSaveStatus();
  return (
    <>
      <input
        className="title-input"
        aria-label="Project name"
        value={name}
        onChange={({ target }) => change((project) => ({ ...project, name: target.value }), 'project name')}
      />
      {/* A save takes a blink, so the label doesn't flicker with each keystroke. */}
      <span className="muted save-status" data-status={status}>
        {status === 'failed' ? 'Not saved' : 'Saved in this browser'}
      </span>
    </>
  );
}
