import { FileUp, FolderUp } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { type Diagnostic, placeText } from '../../formats/diagnostic.ts';
import { Banner } from '../../forms/ui/banner.tsx';
import { Button } from '../../forms/ui/button.tsx';
import { Dialog } from '../../forms/ui/dialog.tsx';
import { Prose } from '../../forms/ui/prose.tsx';
import type { RawFile } from '../../importers/import-limits.ts';
import { definitions } from '../../project/kinds/definitions.ts';
import { emptyProject } from '../../project/project.ts';
import { KindIcon } from '../brand.tsx';
import { pickFiles } from '../browser-files.ts';
import { placed } from '../dropped-files.ts';
import { ask } from '../engine/engine.ts';
import type { ImportOffer } from '../engine/engine.worker.ts';
import { bringIn } from '../project-actions.ts';
import { closeDialog } from '../state/dialog.ts';
import { resourceNames } from '../state/workspace.ts';
import { readFiles } from './read-files.ts';
import './import.css';

/** Files on their way in, or pasted text. */
export type ImportSource = Promise<RawFile[]> | string;

/** Shows what was read before anything changes, so that bad input leaves the project as it was. */
export function ImportDialog({ initial = '' }: { initial?: ImportSource }): ReactNode {
  const [source, setSource] = useState(initial);
  const [prefersCloudInit, setPrefersCloudInit] = useState(false);
  const { result, undecided } = useImport(source, prefersCloudInit);
  const count = result?.found.length ?? 0;
  const pick = async (options: Parameters<typeof pickFiles>[0]): Promise<void> => {
    const files = await pickFiles(options);
    if (files.length > 0) setSource(readFiles(placed(files)));
  };
  const accept = (): void => {
    closeDialog();
    if (result) void bringIn(result.project);
  };
  return (
    <Dialog
      title="Import"
      description="Butane, Container Linux Config, cloud-init, cloud-config, Ignition, CoderProvisioner or Terraform. Files come back as they were, but for what you change."
      onClose={closeDialog}
      actions={
        <Button variant="primary" disabled={count === 0} onClick={accept}>
          {count > 1 ? `Import ${count} resources` : 'Import'}
        </Button>
      }
    >
      <textarea
        className="import-text mono"
        aria-label="Text to import"
        placeholder="Paste a config here, or drop files, a folder or a zip."
        spellCheck={false}
        value={typeof source === 'string' ? source : ''}
        onChange={(event) => setSource(event.target.value)}
      />
      <div className="toolbar">
        <Button icon={FileUp} onClick={() => pick({ multiple: true })}>
          Choose files or a zip
        </Button>
        <Button icon={FolderUp} onClick={() => pick({ webkitdirectory: true })}>
          Choose a folder
        </Button>
      </div>
      {undecided.length > 0 && (
        <label className="toolbar">
          <input
            type="checkbox"
            checked={prefersCloudInit}
            onChange={() => setPrefersCloudInit(!prefersCloudInit)}
          />
          {undecided.length === 1
            ? `${undecided[0]} is`
            : `${undecided.length} files that could be either are`}{' '}
          for cloud-init (Ubuntu and others), not CoreOS
        </label>
      )}
      <div className="import-report" aria-live="polite">
        {source && (result ? <Report {...result} /> : <p className="muted">Reading…</p>)}
      </div>
    </Dialog>
  );
}

function useImport(
  source: ImportSource,
  prefersCloudInit: boolean,
): { result?: ImportOffer; undecided: string[] } {
  const [done, setDone] = useState<{
    source: ImportSource;
    prefersCloudInit: boolean;
    result: ImportOffer;
  }>();
  useEffect(() => {
    let isCurrent = true;
    const read = async (): Promise<ImportOffer> => {
      const input = await source;
      return ask((engine) => engine.importFiles(input, resourceNames(), prefersCloudInit));
    };
    const refusal = ({ message }: Error): ImportOffer => ({
      found: [],
      project: emptyProject(''),
      failures: [{ severity: 'error', code: 'import-refused', message }],
      skipped: [],
    });
    if (source)
      void read()
        .catch(refusal)
        .then((result) => isCurrent && setDone({ source, prefersCloudInit, result }));
    return () => {
      isCurrent = false;
    };
  }, [source, prefersCloudInit]);
  if (done?.source !== source) return { undecided: [] };
  // The question stays while its answer is being read.
  const { result } = done;
  return {
    result: done.prefersCloudInit === prefersCloudInit ? result : undefined,
    undecided: result.undecided ?? [],
  };
}

function Report({ found, failures, skipped }: ImportOffer): ReactNode {
  const reasons = found.length > 0 ? failures : [...failures, ...skipped];
  const others = [...reasons.slice(5), ...(found.length > 0 ? skipped : [])];
  return (
    <>
      {found.length === 0 && reasons.length === 0 && (
        <Banner severity="error">There are no files in this.</Banner>
      )}
      {reasons.slice(0, 5).map((reason, at) => (
        <Banner key={at} severity="error">
          <Reason {...reason} />
        </Banner>
      ))}
      <ul>
        {found.map((item) => (
          <Found key={item.name} {...item} />
        ))}
      </ul>
      {others.length > 0 && (
        <details>
          <summary>
            Not imported: {others.length === 1 ? 'one other file' : `${others.length} other files`}
          </summary>
          {others.slice(0, 200).map((reason, at) => (
            <p key={at} className="muted">
              <Reason {...reason} />
            </p>
          ))}
        </details>
      )}
    </>
  );
}

function Reason({ file, line, column, message }: Diagnostic): ReactNode {
  return (
    <>
      {file && <code>{placeText({ file, line, column })}: </code>}
      <Prose text={message} />
    </>
  );
}

function Found({ kind, name, target, summary, keptCount: kept }: ImportOffer['found'][number]): ReactNode {
  return (
    <li>
      <KindIcon kind={kind} />
      <div className="grow">
        <strong>{name}</strong>{' '}
        <span className="count">{definitions[kind].targets.find(({ id }) => id === target)?.label}</span>
        <p className="muted">
          <Prose text={summary} />{' '}
          {kept > 0 &&
            `${kept === 1 ? 'One part has' : `${kept} parts have`} no form, and will be kept as written.`}
        </p>
      </div>
    </li>
  );
}
