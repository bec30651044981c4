import { Trash2 } from 'lucide-react';
import { type ReactNode, useMemo, useRef, useState } from 'react';
import { isExpression } from '../../../formats/expression.ts';
import { isSame } from '../../../formats/path.ts';
import { FieldProblems } from '../../../forms/field-problems.tsx';
import { FieldView } from '../../../forms/field-view.tsx';
import { type FieldProps, type FormHost, FormHostContext, useFormHost } from '../../../forms/form-host.ts';
import { IconButton, onFirstClick } from '../../../forms/ui/button.tsx';
import { group, text } from '../../../schemas/builders.ts';
import type { ModuleInput } from '../../../schemas/coder-template/modules/catalogue.ts';
import {
  fromFormValue,
  inputField,
  toFormValue,
} from '../../../schemas/coder-template/modules/input-field.ts';
import { type Field, groupOf, isLeaf } from '../../../schemas/field.ts';
import { applyOperations } from '../../../schemas/operations.ts';

/** `path` is the row's, and `value` is what the row gives the input. */
type Props = Omit<FieldProps, 'field'> & { input: ModuleInput };

/** One input of a module, under the control for its variable's type. Each edit inside it sets the row's one value. */
export function TypedInput({ input, path, value, scope }: Props): ReactNode {
  const outer = useFormHost();
  const field = useMemo(() => inputField(input), [input]);
  /** What the controls last held. It says more than the text can: a row with no key, or `1` on the way to `1 + x`. */
  const [draft, setDraft] = useState<{ held: unknown }>();
  const meaningOf = (written: unknown): unknown => toFormValue(field, written ?? '');
  const isDraft = draft && isSame(meaningOf(fromFormValue(field, draft.held)), meaningOf(value));
  const held = isDraft ? draft.held : toFormValue(field, value);

  const latest = useRef({ field, path, held });
  latest.current = { field, path, held };
  const host = useMemo(
    (): FormHost => ({
      ...outer,
      edit(operations, typing) {
        const { field, path, held } = latest.current;
        const row = groupOf(group({ value: field }, { label: 'Input' }));
        const inRow = operations.map((operation) => ({
          ...operation,
          path: operation.path.slice(path.length),
        }));
        const next = applyOperations(row, { value: held }, inRow).values.value;
        const isUnset =
          next === undefined && !isExpression(held) && ['toggle', 'select'].includes(field.control);
        setDraft({ held: next });
        if (isUnset) outer.edit([{ type: 'remove', path }]);
        else outer.edit([{ path: [...path, 'value'], value: fromFormValue(field, next) }], typing);
      },
    }),
    [outer],
  );

  return (
    <div className="typed-input">
      <div>
        <FormHostContext value={host}>
          <FieldView field={suiting(field, held)} path={[...path, 'value']} value={held} scope={scope} />
        </FormHostContext>
        <FieldProblems path={path} />
      </div>
      <IconButton
        icon={Trash2}
        label={`Remove ${input.name}`}
        onClick={onFirstClick(() => outer.edit([{ type: 'remove', path }]))}
      />
    </div>
  );
}

/** A group can't show an expression, and a list can't show text. */
function suiting(field: Field, held: unknown): Field {
  const isText = typeof held === 'string' || (typeof held === 'object' && held !== null && 'parts' in held);
  const suits = field.control === 'group' ? !isText && !isExpression(held) : isLeaf(field) || !isText;
  return suits
    ? field
    : text({ label: field.label, help: field.help, required: field.required, expression: true });
}
