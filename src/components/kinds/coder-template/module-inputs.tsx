import { type ReactNode, useState } from 'react';
import { blocksOf } from '../../../formats/hcl/module.ts';
import { moduleIn, repoOf } from '../../../formats/terraform/repo.ts';
import { type FieldProps, useFormHost } from '../../../forms/form-host.ts';
import { revealField } from '../../../forms/form-marks.ts';
import { inputRowOf } from '../../../schemas/coder-template/modules/call.ts';
import type { ModuleInput } from '../../../schemas/coder-template/modules/catalogue.ts';
import { signatureOf } from '../../../schemas/coder-template/modules/signature.ts';
import type { Template } from '../../../schemas/coder-template/template.ts';
import { useSelected } from '../../state/renderings.ts';
import { useSelectedFiles } from './selected-files.ts';

/** The inputs that a module has and its call doesn't set. A click makes one a row. */
export function ModuleInputs({ path }: FieldProps): ReactNode {
  const { edit } = useFormHost();
  const [isOpen, setOpen] = useState(false);
  const files = useSelectedFiles();
  const row = useSelected(
    (resource) => (resource?.values as Template | undefined)?.modules?.[Number(path[1])],
  );
  const [call] = blocksOf(moduleIn(files), 'module', row?.label ?? '');
  const signature = call && signatureOf(call, repoOf(files));
  const given = row?.inputs ?? [];
  const unset = (signature?.inputs ?? []).filter(
    ({ name }) => name !== 'agent_id' && !given.some(({ key }) => key === name),
  );
  if (unset.length === 0) return null;

  const add = (input: ModuleInput): void => {
    edit([{ type: 'insert', path: [...path, given.length], rows: [inputRowOf(input)] }]);
    revealField([...path, given.length, 'value']);
  };
  return (
    <details
      className="module-inputs"
      open={isOpen}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary>
        {signature?.title} takes {unset.length} more
      </summary>
      <ul className="module-choices">
        {unset.map((input) => (
          <li key={input.name}>
            <button type="button" onClick={() => add(input)}>
              <strong>{input.name}</strong>{' '}
              <span className="muted">
                {input.type}
                {input.isRequired ? ', required' : input.default && ` = ${input.default}`}
              </span>
              {input.description && <span className="about">{input.description}</span>}
            </button>
          </li>
        ))}
      </ul>
    </details>
  );
}
