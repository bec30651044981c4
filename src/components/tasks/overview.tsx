import { type LucideIcon, Network, Server } from 'lucide-react';
import { type ReactNode, useEffect, useMemo } from 'react';
import type { Diagnostic } from '../../formats/diagnostic.ts';
import { addTo } from '../../formats/groups.ts';
import { type Path, pathKey } from '../../formats/path.ts';
import { SchemaForm } from '../../forms/schema-form.tsx';
import { worstOf } from '../../forms/ui/severity.tsx';
import { rootField } from '../../project/kinds/definitions.ts';
import { partsOf } from '../../renderers/ignition/resource/parts.ts';
import { existsIn } from '../../schemas/field.ts';
import { specsOn } from '../../schemas/ignition/butane/specs.ts';
import type { IgnitionValues } from '../../schemas/ignition/resource.ts';
import type { Resource } from '../../schemas/resource.ts';
import { platformLabelOf } from '../../schemas/runs-on.ts';
import { type Source, systemOf, templateTextOf } from '../../tasks/core/system.ts';
import { overviewOf } from '../../tasks/overview.ts';
import type { OverviewProps } from '../kinds/kind-ui.ts';
import { goToField, useNavigation } from '../state/navigation.ts';
import { open, openEntryWith, show, shownIn, useOpened, useShown } from './actions.ts';
import { DiskPicture } from './disk-picture.tsx';
import { OtherParts } from './other-parts.tsx';
import { RenderedTasks } from './rendered-tasks.tsx';
import { EntryLine, TaskSection } from './section.tsx';
import { TaskForm } from './task-form.tsx';
import './tasks.css';

/** The machine in a line for each thing that it does. Each line opens into its form. */
export default function Overview(props: OverviewProps): ReactNode {
  const { id, resource } = props;
  const values: IgnitionValues = resource.values;
  const { snippet } = useShown();
  const source = useMemo(() => shownIn(resource, snippet), [resource, snippet]);
  useEffect(() => {
    useNavigation.setState({ showInOverview: (field) => openEntryWith(id, field) });
    return () => useNavigation.setState({ showInOverview: undefined });
  }, [id]);
  const { runsOn } = rootField(resource).children;
  const settings = (
    <>
      <Settings
        {...props}
        field="template"
        section="nodes"
        icon={Network}
        title="Variables and nodes"
        facts={nodeNames(values)}
      />
      {runsOn && existsIn(runsOn, resource) && runsOn.when?.(resource.values) !== false && (
        <Settings
          {...props}
          field="runsOn"
          section="runsOn"
          icon={Server}
          title="Runs on"
          facts={platformLabelOf(values.runsOn)}
        />
      )}
    </>
  );
  return (
    <div className="overview">
      <SnippetChoice resource={resource} shown={source.snippet} />
      {templateTextOf(source) === undefined ? (
        <Tasks key={source.snippet} {...props} source={source}>
          {settings}
        </Tasks>
      ) : (
        <RenderedTasks id={id} snippet={source.snippet}>
          {settings}
        </RenderedTasks>
      )}
    </div>
  );
}

function SnippetChoice({ resource, shown }: { resource: Resource; shown: number | undefined }): ReactNode {
  const [main, ...snippets] = partsOf(resource);
  const offered = snippets.flatMap(({ file }, snippet) =>
    systemOf({ ...resource, snippet }) ? [{ file, snippet }] : [],
  );
  if (offered.length === 0) return null;
  return (
    <label className="overview-choice">
      Config or snippet
      <select
        value={shown ?? ''}
        onChange={({ target }) => show(target.value ? Number(target.value) : undefined)}
      >
        <option value="">{main.file}</option>
        {offered.map(({ file, snippet }) => (
          <option key={snippet} value={snippet}>
            {file}
          </option>
        ))}
      </select>
    </label>
  );
}

function Tasks({ children, ...props }: OverviewProps & { source: Source; children: ReactNode }): ReactNode {
  const { id, source, problems, host } = props;
  const opened = useOpened();
  const { config, sections, others } = useMemo(() => overviewOf(source), [source]);
  const problemsIn = useMemo(() => byPart(problems), [problems]);

  const setSystem = (variant: string): void => {
    const version = specsOn(source.target).findLast((spec) => spec.variant === variant)?.version;
    host.edit([
      { path: config.at('variant'), value: variant },
      { path: config.at('version'), value: version ?? config.get(config.at('version')) },
    ]);
    open({});
  };
  return (
    <>
      {config.system !== 'cloud-init' && (
        <label className="overview-choice">
          Operating system
          <select value={config.system} onChange={({ target }) => setSystem(target.value)}>
            <option value="fcos">Fedora CoreOS</option>
            <option value="flatcar">Flatcar</option>
          </select>
        </label>
      )}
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
      {children}
      <OtherParts
        others={others}
        worstIn={(row) => worstOf(problemsIn([row]))}
        onPick={(row) => goToField(row)}
      />
    </>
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
