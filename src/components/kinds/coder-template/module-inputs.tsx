import { type ReactNode, useMemo, useState } from 'react';
import { blocksOf } from '../../../formats/hcl/module.ts';
import { isSame } from '../../../formats/path.ts';
import { moduleIn, repoOf } from '../../../formats/terraform/repo.ts';
import { typeText } from '../../../formats/terraform/types.ts';
import { useFormHost, type WidgetProps } from '../../../forms/form-host.ts';
import { revealField } from '../../../forms/form-marks.ts';
import { ListRows } from '../../../forms/list-rows.tsx';
import type { MapRow } from '../../../schemas/builders.ts';
import { inputRowOf } from '../../../schemas/coder-template/modules/call.ts';
import type { ModuleInput } from '../../../schemas/coder-template/modules/catalogue.ts';
import { type Signature, signatureOf } from '../../../schemas/coder-template/modules/signature.ts';
import type { Template } from '../../../schemas/coder-template/template.ts';
import type { MapField } from '../../../schemas/field.ts';
import { useSelected } from '../../state/renderings.ts';
import { useSelectedFiles } from './selected-files.ts';
import { TypedInput } from './typed-input.tsx';

const noRows: MapRow<unknown>[] = [];

/** A known module's inputs: a control for each that is set, and a list of the others. A click there adds one. */
export function ModuleInputs({ field, path, value, scope }: WidgetProps): ReactNode {
  const { edit } = useFormHost();
  const signature = useSignature(Number(path[1]));
  const given = Array.isArray(value) ? (value as MapRow<unknown>[]) : noRows;
  const inputs = signature?.inputs.filter(({ name }) => name !== 'agent_id') ?? [];
  const unset = inputs
    .filter(({ name }) => !given.some(({ key }) => key === name))
    .sort((a, b) => Number(b.isRequired) - Number(a.isRequired));
  const [isOpen, setOpen] = useState<boolean>();
  /** A key that is being typed stays a text box, though it passes through the names of inputs. */
  const [renaming, setRenaming] = useState<string>();

  const add = (input: ModuleInput): void => {
    edit([{ type: 'insert', path: [...path, given.length], rows: [inputRowOf(input)] }]);
    revealField([...path, given.length, 'value']);
  };
  const typedRow = (at: number): ReactNode => {
    const input = inputs.find(({ name }) => name === given[at]?.key);
    const isPlain = !input || renaming?.startsWith(`${[...path, at].join('/')}/`);
    return isPlain ? undefined : (
      <TypedInput
        key={`${at} ${input.name}`}
        input={input}
        path={[...path, at]}
        value={given[at]?.value}
        scope={scope}
      />
    );
  };
  return (
    <>
      <div
        onFocusCapture={({ target }) =>
          target.closest('.typed-input') || setRenaming(target.getAttribute('name') ?? renaming)
        }
        onBlurCapture={({ target, relatedTarget }) =>
          target.closest('.pair')?.contains(relatedTarget) || setRenaming(undefined)
        }
      >
        <ListRows field={field as MapField} path={path} value={given} scope={scope} ownRow={typedRow} />
      </div>
      {unset.length > 0 && (
        <details
          className="module-inputs"
          open={isOpen ?? unset[0]?.isRequired}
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
                    {typeText(input.type)}
                    {input.isRequired ? ', required' : input.default && ` = ${input.default}`}
                  </span>
                  {input.description && <span className="about">{input.description}</span>}
                </button>
              </li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}

/** The same object for as long as it says the same, so that its fields aren't built anew at each keystroke. */
function useSignature(row: number): Signature | undefined {
  const files = useSelectedFiles();
  const label = useSelected((resource) => (resource?.values as Template | undefined)?.modules?.[row]?.label);
  const found = useMemo(() => {
    const [call] = blocksOf(moduleIn(files), 'module', label ?? '');
    return call && signatureOf(call, repoOf(files));
  }, [files, label]);
  const [kept, keep] = useState(found);
  if (!isSame(kept, found)) keep(found);
  return kept;
}
