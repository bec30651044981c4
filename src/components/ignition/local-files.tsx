import { FileUp, FolderUp } from 'lucide-react';
import { type DragEvent, type ReactNode, useState } from 'react';
import { toBase64, toText } from '../../formats/bytes.ts';
import { useFormHost, type WidgetProps } from '../../forms/form-host.ts';
import { Button } from '../../forms/ui/button.tsx';
import { type LocalFileValues, maxLocalBytes } from '../../schemas/ignition/local-files.ts';
import { pickFiles } from '../browser-files.ts';
import { droppedFiles, type PlacedFile, placed } from '../dropped-files.ts';
import { notify } from '../state/notices.ts';
import './local-files.css';

/** Adds files and folders to the list. One whose path is there already takes that row's place. */
export function LocalFiles({ path, value, children }: WidgetProps): ReactNode {
  const { edit } = useFormHost();
  const [isOver, setIsOver] = useState(false);
  const rows = (value ?? []) as LocalFileValues[];

  const add = async (files: PlacedFile[]): Promise<void> => {
    const staying = rows.filter((row) => !files.some((file) => file.path === row.path));
    const held = staying.reduce((sum, { text, base64 }) => sum + (text ?? base64 ?? '').length, 0);
    if (files.reduce((sum, { file }) => sum + file.size, held) > maxLocalBytes) {
      const limit = `${maxLocalBytes / 2 ** 20} MB`;
      return notify(
        `Local files can take ${limit} in all, so none was added. Serve large files from a URL.`,
        'error',
      );
    }
    const added = await Promise.all(files.map(rowOf));
    const byPath = new Map([...rows, ...added].map((row, index) => [row.path ?? index, row]));
    if (added.length > 0) edit([{ path, value: [...byPath.values()] }]);
    const replaced = rows.filter((row) => !staying.includes(row)).map((row) => row.path);
    if (replaced.length > 0)
      notify(`Replaced ${replaced.join(', ')}. Undo brings back what was there.`, 'warning');
  };
  const take = (files: Promise<PlacedFile[]>): void =>
    void files.then(add).catch((error: Error) => notify(`No file was added: ${error.message}`, 'error'));
  // The page itself imports whatever else is dropped on it.
  const claim = (event: DragEvent): void => {
    event.preventDefault();
    event.stopPropagation();
    setIsOver(event.type === 'dragover');
  };
  return (
    <>
      {children}
      <fieldset
        aria-label="Add local files"
        className={`drop-zone toolbar ${isOver ? 'over' : ''}`}
        onDragOver={claim}
        onDragLeave={claim}
        onDrop={(event) => {
          claim(event);
          take(droppedFiles(event.dataTransfer));
        }}
      >
        <span className="muted grow">Drop files or a folder here</span>
        <Button icon={FileUp} onClick={() => take(pickFiles({ multiple: true }).then(placed))}>
          Choose files
        </Button>
        <Button icon={FolderUp} onClick={() => take(pickFiles({ webkitdirectory: true }).then(placed))}>
          Choose a folder
        </Button>
      </fieldset>
    </>
  );
}

async function rowOf({ path, file }: PlacedFile): Promise<LocalFileValues> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const text = toText(bytes);
  if (text === undefined) return { path, base64: toBase64(bytes) };
  // A browser doesn't tell a file's mode, but a script says what it is.
  return text.startsWith('#!') ? { path, text, executable: true } : { path, text };
}
