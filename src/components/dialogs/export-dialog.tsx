import { Download, FolderDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Diagnostic, hasErrors } from '../../formats/diagnostic.ts';
import { Banner } from '../../forms/ui/banner.tsx';
import { Button } from '../../forms/ui/button.tsx';
import { Dialog } from '../../forms/ui/dialog.tsx';
import { Prose } from '../../forms/ui/prose.tsx';
import { exportInPlace, projectFile, zipFiles } from '../../project/export.ts';
import { definitions } from '../../project/kinds/definitions.ts';
import { freeName } from '../../project/project.ts';
import { download } from '../browser-files.ts';
import { chooseFolder } from '../folder/folder-list.tsx';
import { isFolderOpen } from '../folder/folder-state.ts';
import { canPickFolders } from '../folder/picked-folders.ts';
import { askWhere } from '../folder/place-dialog.tsx';
import { closeDialog } from '../state/dialog.ts';
import { retarget } from '../state/edits.ts';
import { useRenderings } from '../state/renderings.ts';
import { projectOf, selectedOf, setBaseline } from '../state/workspace.ts';

export function ExportDialog(): ReactNode {
  const { results } = useRenderings();
  const project = projectOf();
  const rendered = project.resources.flatMap(({ id }) => results.get(id) ?? []);
  const isMisfit = ({ code }: Diagnostic): boolean => code === 'not-on-target';
  const namesWhere = (test: (problems: Diagnostic[]) => boolean): string[] =>
    rendered.filter(({ diagnostics }) => test(diagnostics)).map(({ resource }) => resource.name);
  const faulty = namesWhere((problems) => hasErrors(problems.filter((problem) => !isMisfit(problem))));
  const withMisfits = namesWhere((problems) => problems.some(isMisfit));
  const stops = rendered.flatMap(({ resource: { name }, diagnostics }) => {
    const stop = diagnostics.find(({ effect }) => effect === 'boot-stops');
    return stop ? [{ name, stop }] : [];
  });
  const withBadKeys = namesWhere((problems) => problems.some(({ code }) => code === 'malformed-ssh-key'));
  const missing = project.resources.flatMap(({ id, root }) =>
    (results.get(id)?.blocked ?? []).map((path) => root + path),
  );
  const previews = project.resources.flatMap(({ id, root }) =>
    (results.get(id)?.files ?? []).flatMap(({ path, hasPlaceholders, userData }) =>
      hasPlaceholders && userData ? [root + path] : [],
    ),
  );
  const files = [...exportInPlace(project, ({ id }) => results.get(id)?.files ?? []), projectFile(project)];

  const downloadZip = (): void => {
    download(`${freeName(project.name.toLowerCase(), [])}.zip`, zipFiles(files));
    if (!isFolderOpen()) setBaseline(project);
    closeDialog();
  };
  const addToFolder = async (): Promise<void> => {
    closeDialog();
    if (await chooseFolder()) askWhere(project);
  };
  return (
    <Dialog
      title="Export"
      description="A folder for each resource, and the project file to open it all again."
      onClose={closeDialog}
      actions={
        <>
          {canPickFolders && !isFolderOpen() && (
            <Button icon={FolderDown} onClick={addToFolder}>
              Add to a folder
            </Button>
          )}
          <Button variant="primary" icon={Download} autoFocus onClick={downloadZip}>
            {faulty.length > 0
              ? 'Download zip with errors'
              : stops.length > 0
                ? 'Download zip anyway'
                : 'Download zip'}
          </Button>
        </>
      }
    >
      {stops.map(({ name, stop }) => (
        <Banner key={name} severity="error">
          <strong>The boot stops on {name}.</strong> <Prose text={stop.message} />
        </Banner>
      ))}
      {faulty.length > 0 && (
        <Banner severity="error">
          {faulty.join(', ')} {faulty.length > 1 ? 'have' : 'has'} errors, so the real tools may refuse these
          files.
        </Banner>
      )}
      {withBadKeys.length > 0 && (
        <Banner severity="warning">
          An SSH key in {withBadKeys.join(', ')} is a placeholder or is damaged, so you can’t log in with it.
        </Banner>
      )}
      {withMisfits.length > 0 && (
        <Banner severity="warning">
          Settings of {withMisfits.join(', ')} that the target lacks are left out of these files. They stay in
          kindling.json.
        </Banner>
      )}
      {missing.length > 0 && (
        <Banner severity="warning">
          Left out, until{' '}
          {faulty.length > 0 ? 'their problems are fixed' : 'their template values have samples'}:{' '}
          {missing.join(', ')}.
        </Banner>
      )}
      {previews.length > 0 && (
        <Banner severity="warning">
          Left out, until the values that have placeholders get samples: {previews.join(', ')}.
        </Banner>
      )}
      <TerraformOffer />
      <ul className="file-list">
        {files.map(({ path, bytes, executable }) => (
          <li key={path}>
            <code className="grow">{path}</code>
            <span className="muted">
              {executable && 'executable · '}
              {bytes.length.toLocaleString()} bytes
            </span>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

/** Someone who came for Terraform shouldn't have to find out from the zip that this target writes none. */
function TerraformOffer(): ReactNode {
  const id = selectedOf()?.id ?? 0;
  const result = useRenderings(({ results }) => results.get(id));
  if (!result || result.files.some(({ path }) => path.endsWith('.tf'))) return null;
  const { kind, name, values, target } = result.resource;
  const { targets, terraformTarget } = definitions[kind];
  const other = targets.find((option) => option.id === terraformTarget?.(values, target));
  if (!other) return null;
  const actions = <Button onClick={() => retarget(id, other.id)}>Switch to {other.label}</Button>;
  return (
    <Banner severity="advice" actions={actions}>
      The target of {name} writes no Terraform.
    </Banner>
  );
}
