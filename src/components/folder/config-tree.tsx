import { ChevronRight, FileJson } from 'lucide-react';
import { memo, type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { fileNameOf } from '../../formats/file-path.ts';
import { SeverityIcon, worstOf } from '../../forms/ui/severity.tsx';
import { type Directory, treeOf } from '../../project/folder/tree.ts';
import { catalog } from '../../project/kinds/catalog.ts';
import { homePathOf, type View } from '../../project/project.ts';
import { KindIcon } from '../brand.tsx';
import { useNavigation } from '../state/navigation.ts';
import { useProblemsOf, useRenderings } from '../state/renderings.ts';
import { projectOf, select, selectedOf, useWorkspace } from '../state/workspace.ts';
import { useFolder } from './folder-state.ts';
import { type OtherFile, openOtherFile } from './other-file-dialog.tsx';

type Item = { path: string; view: View } | (OtherFile & { view?: undefined });

/** With more configs than this, directories start folded, but for those around the open one. */
const mostShownAtOnce = 12;

/** The folder's configs, under their directories. */
export function ConfigTree(): ReactNode {
  const views = useWorkspace((workspace) => projectOf(workspace).resources);
  const selected = useWorkspace((workspace) => selectedOf(workspace));
  const [failures, unread, outputs, isRead] = useFolder(
    useShallow((state) => [state.failures, state.unread, state.outputs, state.isRead] as const),
  );
  const items = useMemo(
    (): Item[] => [
      ...views.map((view) => ({ path: placeOf(view), view })),
      ...[...failures, ...unread].map((problem) => ({
        path: problem.file?.replace(/\/$/, '') ?? '',
        problem,
      })),
      ...outputs.map((path) => ({ path })),
    ],
    [views, failures, unread, outputs],
  );
  const tree = useMemo(() => treeOf(items), [items]);
  if (!isRead) return null;
  const selection = { id: selected?.id, path: selected ? placeOf(selected) : '' };
  return <Branch directory={tree} selection={selection} startsOpen={items.length <= mostShownAtOnce} />;
}

interface BranchProps {
  directory: Directory<Item>;
  selection: { id?: number; path: string };
  startsOpen: boolean;
}

function Branch({ directory: { directories, items }, ...rest }: BranchProps): ReactNode {
  return (
    <ul className="config-tree">
      {items.map((item, at) =>
        item.view ? (
          <Config key={item.view.id} view={item.view} isSelected={item.view.id === rest.selection.id} />
        ) : (
          <Other key={`${item.path} ${at}`} file={item} />
        ),
      )}
      {directories.map((directory) => (
        <Fold key={directory.path} directory={directory} {...rest} />
      ))}
    </ul>
  );
}

function Fold(props: BranchProps): ReactNode {
  const { directory, selection, startsOpen } = props;
  const holdsSelected = selection.path.startsWith(directory.path);
  const [isOpen, setOpen] = useState(startsOpen || holdsSelected);
  useEffect(() => {
    if (holdsSelected && selection.id !== undefined) setOpen(true);
  }, [holdsSelected, selection.id]);
  const isUnsaved = useFolder(
    ({ copy }) => !isOpen && [...copy.edits.keys()].some((path) => path.startsWith(directory.path)),
  );
  const worst = useRenderings(({ results }) =>
    isOpen
      ? undefined
      : worstOf(
          itemsIn(directory).flatMap(
            (item) => (item.view ? results.get(item.view.id)?.diagnostics : item.problem) ?? [],
          ),
        ),
  );
  return (
    <li>
      <button
        type="button"
        className="list-button directory"
        aria-expanded={isOpen}
        title={directory.path}
        onClick={() => setOpen(!isOpen)}
      >
        <ChevronRight size={12} aria-hidden />
        <span className="grow clipped">{directory.label}</span>
        {isUnsaved && <UnsavedDot />}
        {worst && worst !== 'advice' && <SeverityIcon severity={worst} />}
      </button>
      {isOpen && <Branch {...props} />}
    </li>
  );
}

const Config = memo(function Config({ view, isSelected }: { view: View; isSelected: boolean }): ReactNode {
  const { id, kind, name, root, home } = view;
  const button = useRef<HTMLButtonElement>(null);
  const worst = worstOf(useProblemsOf(id));
  const paths = useRenderings(
    useShallow(
      ({ results }) =>
        results.get(id)?.files.flatMap(({ path, role }) => (role === 'derived' ? [] : path)) ?? [],
    ),
  );
  const isUnsaved = useFolder(({ copy }) => paths.some((path) => copy.edits.has(root + path)));
  useEffect(() => {
    if (isSelected) button.current?.scrollIntoView({ block: 'nearest' });
  }, [isSelected]);
  const open = (): void => {
    select(id);
    useNavigation.setState({ column: 'form' });
  };
  return (
    <li>
      <button
        ref={button}
        type="button"
        className="list-button"
        aria-current={isSelected}
        title={`${catalog[kind].label}: ${homePathOf(view)}`}
        onClick={open}
      >
        <KindIcon kind={kind} />
        <span className="grow">
          <span className="clipped">{home?.label ?? name}</span>
          <small className="muted clipped">{home?.file}</small>
        </span>
        {isUnsaved && <UnsavedDot />}
        {worst && <SeverityIcon severity={worst} />}
      </button>
    </li>
  );
});

function Other({ file }: { file: OtherFile }): ReactNode {
  const { path, problem } = file;
  const isUnsaved = useFolder(({ copy }) => copy.edits.has(path));
  return (
    <li>
      <button
        type="button"
        className="list-button"
        title={problem?.message ?? path}
        onClick={() => openOtherFile(file)}
      >
        {problem ? <SeverityIcon severity={problem.severity} /> : <FileJson size={16} aria-hidden />}
        <span className="grow">
          <span className="clipped">{fileNameOf(path) || 'The folder'}</span>
          <small className="muted clipped">{problem ? "Can't be read" : 'Has no source'}</small>
        </span>
        {isUnsaved && <UnsavedDot />}
      </button>
    </li>
  );
}

function UnsavedDot(): ReactNode {
  return <span className="unsaved-dot" role="img" aria-label="Unsaved" />;
}

/** A config stands under its Terraform module, wherever in that its file is. */
function placeOf(view: View): string {
  return view.root + fileNameOf(homePathOf(view));
}

function itemsIn({ items, directories }: Directory<Item>): Item[] {
  return [...items, ...directories.flatMap(itemsIn)];
}
