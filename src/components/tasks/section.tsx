import {
  Boxes,
  ChevronRight,
  ClipboardPaste,
  Clock,
  Container,
  Cpu,
  Database,
  EthernetPort,
  HardDrive,
  KeyRound,
  type LucideIcon,
  Package,
  Plus,
  RefreshCw,
  Terminal,
  Trash2,
} from 'lucide-react';
import { memo, type ReactNode, useEffect, useRef } from 'react';
import type { Severity } from '../../formats/diagnostic.ts';
import { isSame } from '../../formats/path.ts';
import { Button, IconButton, onFirstClick } from '../../forms/ui/button.tsx';
import { Menu, type MenuItem } from '../../forms/ui/menu.tsx';
import { SeverityIcon } from '../../forms/ui/severity.tsx';
import { Config } from '../../tasks/core/config.ts';
import type { Task } from '../../tasks/core/task.ts';
import { openDialog } from '../state/dialog.ts';
import { addEntry, open, removeEntry, sourceOf, useOpened } from './actions.ts';
import { PasteDialog } from './paste-dialog.tsx';

export const icons: Record<string, LucideIcon> = {
  identity: Clock,
  logins: KeyRound,
  network: EthernetPort,
  packages: Package,
  containers: Container,
  services: Terminal,
  disks: HardDrive,
  updates: RefreshCw,
  kernel: Cpu,
  extensions: Boxes,
  etcd: Database,
};

interface Line {
  title: string;
  facts?: string;
  worst?: Severity;
}

interface SectionProps {
  id: number;
  task: Task;
  lines: Line[];
  canAdd: boolean;
  openIndex?: number;
  /** The open entry's form. */
  children: ReactNode;
}

export const TaskSection = memo(
  function TaskSection({ id, task, lines, canAdd, openIndex, children }: SectionProps): ReactNode {
    const section = useRef<HTMLElement>(null);
    const wantsFocus = useOpened((opened) => opened.section === task.id && opened.wantsFocus);
    useEffect(() => {
      if (!wantsFocus) return;
      useOpened.setState({ wantsFocus: false });
      const find = (selector: string) => section.current?.querySelector<HTMLElement>(selector);
      const target = find('.task-body :is(input, select, textarea)') ?? find('button');
      (find('.task-entry.open') ?? section.current)?.scrollIntoView({ block: 'nearest' });
      target?.focus();
      if (target instanceof HTMLInputElement) target.select();
    }, [wantsFocus]);
    const wantsSight = useOpened((opened) => opened.section === task.id && opened.wantsSight);
    useEffect(() => {
      if (!wantsSight) return;
      useOpened.setState({ wantsSight: false });
      (section.current?.querySelector('.task-entry.open') ?? section.current)?.scrollIntoView({
        block: 'nearest',
      });
    }, [wantsSight]);

    const Icon = icons[task.id] ?? Boxes;
    const toggle = (index: number) => () => open(index === openIndex ? {} : { section: task.id, index });
    const body = <div className="task-body">{children}</div>;
    return (
      <section ref={section} className="task" aria-label={task.title}>
        {task.starters ? (
          <>
            <div className="task-head">
              <Icon size={15} aria-hidden />
              <h2 className="grow">{task.title}</h2>
              {canAdd && <AddButtons id={id} task={task} />}
            </div>
            {lines.map((line, index) => (
              <div key={index} className={`task-entry ${index === openIndex ? 'open' : ''}`}>
                <EntryLine {...line} isOpen={index === openIndex} onClick={toggle(index)}>
                  <IconButton
                    icon={Trash2}
                    label={`Remove ${line.title}`}
                    onClick={onFirstClick(() => removeEntry(id, { task, index }))}
                  />
                </EntryLine>
                {index === openIndex && body}
              </div>
            ))}
          </>
        ) : (
          <>
            <EntryLine
              {...lines[0]}
              icon={Icon}
              title={task.title}
              isOpen={openIndex === 0}
              onClick={toggle(0)}
            />
            {openIndex === 0 && body}
          </>
        )}
      </section>
    );
  },
  (a, b) =>
    a.openIndex === undefined &&
    b.openIndex === undefined &&
    a.canAdd === b.canAdd &&
    isSame(a.lines, b.lines),
);

const AddButtons = memo(function AddButtons({ id, task }: { id: number; task: Task }): ReactNode {
  const items = (): MenuItem[] => {
    const source = sourceOf(id);
    const starters = source && task.starters?.(new Config(source));
    return starters?.map(({ label }) => ({ label, run: () => addEntry(id, task, label) })) ?? [];
  };
  const label = {
    icon: Plus,
    variant: 'quiet',
    'aria-label': `Add to ${task.title}`,
    children: 'Add',
  } as const;
  return (
    <>
      {task.id === 'containers' && (
        <Button
          icon={ClipboardPaste}
          variant="quiet"
          className="muted"
          aria-label="Paste docker run or compose"
          onClick={() => openDialog(<PasteDialog id={id} />)}
        >
          Paste<span className="when-wide">docker run or compose</span>
        </Button>
      )}
      {task.id === 'logins' || task.id === 'etcd' ? (
        <Button {...label} onClick={onFirstClick(() => items()[0]?.run())} />
      ) : (
        <Menu items={items}>
          <Button {...label} />
        </Menu>
      )}
    </>
  );
});

interface EntryLineProps extends Line {
  /** Makes it the heading of its section. */
  icon?: LucideIcon;
  /** Unset for a line that leads elsewhere. */
  isOpen?: boolean;
  children?: ReactNode;
  onClick(): void;
}

export function EntryLine({
  icon: Icon,
  title,
  facts,
  worst,
  isOpen,
  children,
  onClick,
}: EntryLineProps): ReactNode {
  const chevron = <ChevronRight className="chevron" size={14} aria-hidden />;
  return (
    <div className={Icon ? 'task-head' : 'task-line'}>
      <button type="button" className="task-toggle" aria-expanded={isOpen} onClick={onClick}>
        {Icon ? <Icon size={15} aria-hidden /> : chevron}
        <span className="task-title">{title}</span>{' '}
        <span className="grow clipped muted task-facts" title={facts}>
          {facts}
        </span>
        {worst && <SeverityIcon severity={worst} />}
        {Icon && chevron}
      </button>
      {children}
    </div>
  );
}
