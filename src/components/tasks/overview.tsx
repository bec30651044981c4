import { Files, type LucideIcon, Network, Server } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import type { Diagnostic } from '../../formats/diagnostic.ts';
import { addTo } from '../../formats/groups.ts';
import { type Path, pathKey } from '../../formats/path.ts';
import { SchemaForm } from '../../forms/schema-form.tsx';
import { worstOf } from '../../forms/ui/severity.tsx';
import { rootField } from '../../project/kinds/definitions.ts';
import { existsIn } from '../../schemas/field.ts';
import { specsOn } from '../../schemas/ignition/butane/specs.ts';
import type { IgnitionValues } from '../../schemas/ignition/resource.ts';
import { platformLabelOf } from '../../schemas/runs-on.ts';
import { Config } from '../../tasks/core/config.ts';
import { summariesOf } from '../../tasks/core/edit.ts';
import { otherParts } from '../../tasks/other-parts.ts';
import { tasksFor } from '../../tasks/tasks.ts';
import type { OverviewProps } from '../kinds/kind-ui.ts';
import { goToField } from '../state/navigation.ts';
import { open, useOpened } from './actions.ts';
import { DiskPicture } from './disk-picture.tsx';
import { EntryLine, TaskSection } from './section.tsx';
import { TaskForm } from './task-form.tsx';
import './tasks.css';

const maxOthersShown = 12;

/** The machine in a line for each thing that it does. Each line opens into its form. */
export default function Overview(props: OverviewProps): ReactNode {
  const { id, resource, problems, host } = props;
  const values: IgnitionValues = resource.values;
  const opened = useOpened();
  const { config, sections, others } = useMemo(() => {
    const config = new Config(resource);
    const sections = tasksFor(config.system).map((task) => ({ task, entries: summariesOf(config, task) }));
    const covered = sections.flatMap(({ entries }) => entries.flatMap(({ parts }) => parts));
    return { config, sections, others: otherParts(config, covered) };
  }, [resource]);
  const problemsIn = useMemo(() => byPart(problems), [problems]);

  const { runsOn } = rootField(resource).children;

  const setSystem = (variant: string): void => {
    const version = specsOn(resource.target).findLast((spec) => spec.variant === variant)?.version;
    host.edit([
      { path: config.at('variant'), value: variant },
      { path: config.at('version'), value: version ?? config.get(config.at('version')) },
    ]);
    open({});
  };
  return (
    <div className="overview">
      <label className="overview-system">
        Operating system
        <select value={config.system} onChange={({ target }) => setSystem(target.value)}>
          <option value="fcos">Fedora CoreOS</option>
          <option value="flatcar">Flatcar</option>
        </select>
      </label>
      {sections.map(({ task, entries }) => {
        const index = opened.section === task.id ? opened.index : undefined;
        const entry = entries[index ?? -1];
        return (
          <TaskSection
            key={task.id}
            id={id}
            task={task}
            lines={entries.map(({ title, facts, parts }) => ({
              title,
              facts,
              worst: worstOf(problemsIn(parts)),
            }))}
            canAdd={Boolean(task.starters?.(config).length)}
            openIndex={entry && index}
          >
            {entry && index !== undefined && (
              <TaskForm
                key={index}
                {...props}
                place={{ task, index }}
                entry={entry}
                problems={problemsIn(entry.parts)}
              />
            )}
            {entry && task.id === 'disks' && <DiskPicture id={id} />}
          </TaskSection>
        );
      })}
      <Settings
        {...props}
        field="template"
        section="nodes"
        icon={Network}
        title="Nodes"
        facts={nodeNames(values)}
      />
      {runsOn && existsIn(runsOn, resource) && (
        <Settings
          {...props}
          field="runsOn"
          section="runsOn"
          icon={Server}
          title="Runs on"
          facts={platformLabelOf(values.runsOn)}
        />
      )}
      {others.length > 0 && (
        <section className="task" aria-label="Everything else">
          <h2 className="task-head">
            <Files size={15} aria-hidden />
            Everything else
          </h2>
          {others.slice(0, maxOthersShown).map(({ name, row }) => (
            <EntryLine
              key={pathKey(row)}
              title={name}
              worst={worstOf(problemsIn([row]))}
              onClick={() => goToField(row)}
            />
          ))}
          {others.length > maxOthersShown && (
            <p className="help">And {others.length - maxOthersShown} more, under All fields.</p>
          )}
        </section>
      )}
    </div>
  );
}

function nodeNames({
  template: { enabled, nodes = [], variables = [] } = {},
}: IgnitionValues): string | undefined {
  return enabled ? (nodes.length > 0 ? nodes : variables).map(({ name }) => name).join(', ') : undefined;
}

interface SettingsProps extends OverviewProps {
  /** A group of the resource's own, beside its config. */
  field: 'template' | 'runsOn';
  section: string;
  icon: LucideIcon;
  title: string;
  facts: string | undefined;
}

function Settings({
  resource,
  problems,
  host,
  field,
  section,
  icon,
  title,
  facts,
}: SettingsProps): ReactNode {
  const isOpen = useOpened().section === section;
  const whole = rootField(resource);
  const root = useMemo(() => {
    const group = whole.children[field];
    return {
      ...whole,
      children: group?.control === 'group' ? { [field]: { ...group, inline: true } } : whole.children,
    };
  }, [whole, field]);
  const own = useMemo(() => problems.filter(({ path }) => path?.[0] === field), [problems, field]);
  return (
    <section className="task" aria-label={title}>
      <EntryLine
        icon={icon}
        title={title}
        facts={facts}
        worst={worstOf(own)}
        isOpen={isOpen}
        onClick={() => open(isOpen ? {} : { section })}
      />
      {isOpen && (
        <div className="task-body">
          <SchemaForm
            root={root}
            target={resource.target}
            values={resource.values}
            problems={own}
            host={host}
          />
        </div>
      )}
    </section>
  );
}

function byPart(problems: readonly Diagnostic[]): (parts: readonly Path[]) => Diagnostic[] {
  const within = new Map<string, Diagnostic[]>();
  for (const problem of problems) {
    for (const length of problem.path?.keys() ?? []) {
      const key = pathKey(problem.path?.slice(0, length + 1) ?? []);
      addTo(within, key, problem);
    }
  }
  return (parts) => [...new Set(parts.flatMap((part) => within.get(pathKey(part)) ?? []))];
}
