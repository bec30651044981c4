import { Boxes } from 'lucide-react';
import { type ReactNode, useDeferredValue, useMemo } from 'react';
import type { Path } from '../../formats/path.ts';
import { partsOf } from '../../renderers/ignition/resource/parts.ts';
import { isPreviewOf } from '../../renderers/templating/file-names.ts';
import { lineOfPart, renderedOverviewOf } from '../../tasks/overview.ts';
import { goToProblem } from '../state/navigation.ts';
import { useRenderings } from '../state/renderings.ts';
import { OtherParts } from './other-parts.tsx';
import { EntryLine, icons } from './section.tsx';

interface RenderedTasksProps {
  id: number;
  snippet: number | undefined;
  children: ReactNode;
}

/** The tasks of a template that is held as text, read from its preview. Each line leads to its text. */
export function RenderedTasks({ id, snippet = -1, children }: RenderedTasksProps): ReactNode {
  const result = useDeferredValue(useRenderings(({ results }) => results.get(id)));
  const part = result && partsOf(result.resource)[snippet + 1];
  const preview =
    part && [...result.files, ...result.staleFiles].find(({ path }) => isPreviewOf(part.file, path));
  const [rendered = '', localFiles] = [preview?.text, result?.resource.values.localFiles];
  const overview = useMemo(() => renderedOverviewOf(rendered, localFiles), [rendered, localFiles]);

  const goTo = (row: Path = []): void => {
    const template = part?.isInline ? '' : (part?.values.text ?? '');
    const { line, isInTemplate } = lineOfPart(row, rendered, template);
    goToProblem(id, { file: isInTemplate ? part?.file : preview?.path, line });
  };
  return (
    <>
      <p className="help">
        This template isn’t YAML until it is rendered, so you edit it as text, in its pane.{' '}
        {overview ? 'This is what its preview does.' : 'It has an overview once its preview is valid YAML.'}
      </p>
      {overview?.sections.map(({ task, entries }) => {
        const Icon = icons[task.id] ?? Boxes;
        const used = entries.filter(({ facts }) => task.starters || facts);
        return (
          used.length > 0 && (
            <section key={task.id} className="task" aria-label={task.title}>
              <h2 className="task-head">
                <Icon size={15} aria-hidden />
                {task.title}
              </h2>
              {used.map(({ title, facts, parts }, index) => (
                <EntryLine
                  key={index}
                  {...(task.starters ? { title, facts } : { title: facts || title })}
                  onClick={() => goTo(parts[0])}
                />
              ))}
            </section>
          )
        );
      })}
      {children}
      <OtherParts others={overview?.others ?? []} onPick={goTo} />
    </>
  );
}
