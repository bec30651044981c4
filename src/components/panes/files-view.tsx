import { ChevronDown, Copy, Download, FilePen, Lock } from 'lucide-react';
import { Tabs } from 'radix-ui';
import { lazy, memo, type ReactNode, Suspense } from 'react';
import { hasErrors } from '../../formats/diagnostic.ts';
import { fileNameOf } from '../../formats/file-path.ts';
import { isSame } from '../../formats/path.ts';
import { Banner } from '../../forms/ui/banner.tsx';
import { Button, IconButton } from '../../forms/ui/button.tsx';
import { Menu, type MenuItem } from '../../forms/ui/menu.tsx';
import type { RenderedFile } from '../../renderers/renderer.ts';
import { copyText, download } from '../browser-files.ts';
import type { ViewProps } from '../kinds/kind-ui.ts';
import { goToFile, openFileOf, useNavigation } from '../state/navigation.ts';
import { notify } from '../state/notices.ts';
import { settled } from '../state/queue.ts';
import { useRenderings } from '../state/renderings.ts';
import type { PaneFile } from './file-pane.ts';
import { PlaceholderBanner } from './placeholder-banner.tsx';
import { fromTabValue, toTabValue } from './tab-value.ts';

const FileEditor = lazy(() =>
  import('./file-editor.tsx').then(({ FileEditor }) => ({ default: FileEditor })),
);

const roleNotes: Record<RenderedFile['role'], string> = {
  source: 'Edit here or in the form. Alt+click goes to a line’s field.',
  derived: 'Read-only: it is made from the form and the source files.',
  asset: 'Read-only: it is exported as it came.',
};

/** All that the tabs need of a file. Its text goes straight to the editor. */
interface FileTab extends PaneFile {
  isStale: boolean;
  isEmpty: boolean;
  binarySize?: number;
  placeholders?: string[];
}

export function FilesView({ id, result }: ViewProps): ReactNode {
  const open = openFileOf(
    result,
    useNavigation((navigation) => navigation.file),
  );
  if (!open) return <p className="placeholder">This resource has no files yet.</p>;
  const tabOf = (file: RenderedFile): FileTab => ({
    path: file.path,
    language: file.language,
    role: file.role,
    isStale: result.staleFiles.includes(file),
    isEmpty: file.text === '',
    binarySize: file.bytes?.length,
    placeholders: file.placeholders,
  });
  const files = [...result.files, ...result.staleFiles].map(tabOf);
  return <FileTabs id={id} files={files} file={tabOf(open)} isFaulty={hasErrors(result.diagnostics)} />;
}

interface FileTabsProps {
  id: number;
  files: FileTab[];
  file: FileTab;
  isFaulty: boolean;
}

const FileTabs = memo(function FileTabs({ id, files, file, isFaulty }: FileTabsProps): ReactNode {
  const { path, isStale, binarySize, placeholders } = file;
  return (
    <Tabs.Root
      className="files"
      value={toTabValue(path)}
      onValueChange={(value) => useNavigation.setState({ file: fromTabValue(value) })}
    >
      <div className="file-bar">
        <Tabs.List className="file-tabs" aria-label="Files">
          {files.map((other) => (
            <Tabs.Trigger
              key={other.path}
              ref={other.path === path ? keepInView : undefined}
              value={toTabValue(other.path)}
              className={other.isStale ? 'stale' : undefined}
            >
              {other.role !== 'source' && <Lock size={11} aria-hidden />}
              {other.path}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        {files.length > 2 && (
          <Menu items={() => files.map(menuItemOf)}>
            <Button variant="quiet" className="muted">
              {files.length} files
              <ChevronDown size={14} aria-hidden />
            </Button>
          </Menu>
        )}
        <IconButton
          icon={Copy}
          label={`Copy ${path}`}
          disabled={isStale || binarySize !== undefined || placeholders !== undefined}
          onClick={() => take(id, path, ({ text }) => copyText(text, path))}
        />
        <IconButton
          icon={Download}
          label={`Download ${path}`}
          disabled={isStale || placeholders !== undefined}
          onClick={() => take(id, path, ({ text, bytes }) => download(fileNameOf(path), bytes ?? text))}
        />
      </div>
      <Tabs.Content value={toTabValue(path)} className="file" tabIndex={-1}>
        {isStale && (
          <Banner severity="warning">
            {!file.isEmpty && 'Stale: this is its last text. '}
            {isFaulty
              ? 'The file is made once the errors below are fixed.'
              : 'The file is made once the values listed below have samples.'}
          </Banner>
        )}
        {placeholders && !isStale && <PlaceholderBanner id={id} names={placeholders} />}
        {binarySize === undefined ? (
          <Suspense fallback={<p className="placeholder">Loading the editor…</p>}>
            <FileEditor id={id} file={file} />
          </Suspense>
        ) : (
          <p className="placeholder">A binary file of {binarySize.toLocaleString()} bytes.</p>
        )}
        <p className="file-note muted">{roleNotes[file.role]}</p>
      </Tabs.Content>
    </Tabs.Root>
  );
}, isSame);

/** Hands over a file with every edit in it. One that the real tool may refuse needs consent. */
async function take(id: number, path: string, use: (file: RenderedFile) => void): Promise<void> {
  await settled();
  const result = useRenderings.getState().results.get(id);
  const file = result?.files.find((candidate) => candidate.path === path);
  if (!result || !file) return notify(`${path} can't be made until the problems below are fixed.`, 'error');
  if (file.hasPlaceholders)
    return notify(`${path} has placeholders. Give those values samples first.`, 'error');
  const question = `${result.resource.name} has errors, so the real tool may refuse this file. Take it anyway?`;
  if (!hasErrors(result.diagnostics) || confirm(question)) use(file);
}

function menuItemOf({ path, role }: FileTab): MenuItem {
  return { label: path, icon: role === 'source' ? FilePen : Lock, run: () => goToFile(path) };
}

function keepInView(tab: HTMLElement | null): void {
  tab?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
}
