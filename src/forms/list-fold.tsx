import { LibraryBig, Plus } from 'lucide-react';
import { memo, type ReactNode, useId } from 'react';
import { isExpression } from '../formats/expression.ts';
import { isRequired, type ListField, type MapField } from '../schemas/field.ts';
import { ExpressionControl, ExpressionSwitch } from './controls/expression-control.tsx';
import { FieldProblems } from './field-problems.tsx';
import { sameFieldProps, WithWidget } from './field-view.tsx';
import { Fold, useFoldState } from './fold.tsx';
import { type FieldProps, useFormHost } from './form-host.ts';
import { revealField } from './form-marks.ts';
import { firstInputOf, ListRows, newRowOf } from './list-rows.tsx';
import { Button } from './ui/button.tsx';
import { Menu } from './ui/menu.tsx';
import { Prose } from './ui/prose.tsx';

const noRows: unknown[] = [];

export function ListFold(props: FieldProps<ListField | MapField>): ReactNode {
  const { field, path, value, scope } = props;
  const id = useId();
  const rows = Array.isArray(value) ? value : noRows;
  const [open, setOpen] = useFoldState(
    path,
    rows.length > 0 || isExpression(value) || isRequired(field, scope),
  );

  const actions = (
    <>
      {!isExpression(value) && <AddButtons field={field} path={path} value={rows.length} scope={scope} />}
      {(field.expression || isExpression(value)) && <ExpressionSwitch {...props} />}
    </>
  );
  return (
    <Fold
      title={field.label}
      path={isExpression(value) ? undefined : path}
      covers={[path]}
      count={rows.length > 0 ? String(rows.length) : undefined}
      open={open}
      onToggle={setOpen}
      actions={actions}
    >
      {field.help && (
        <p className="help">
          <Prose text={field.help} />
        </p>
      )}
      <FieldProblems path={path} id={`${id}-problems`} />
      {isExpression(value) ? (
        <div className="row control">
          <ExpressionControl {...props} id={id} label={field.label} />
        </div>
      ) : (
        <WithWidget {...props}>
          <ListRows field={field} path={path} value={rows} scope={scope} />
        </WithWidget>
      )}
    </Fold>
  );
}

/** `value` is the number of rows, so typing in one of them doesn't render these again. */
const AddButtons = memo(
  function AddButtons(props: FieldProps<ListField | MapField> & { value: number }): ReactNode {
    const { field, path, value: count, scope } = props;
    const { edit } = useFormHost();
    const add = (row: unknown): void => {
      edit([{ type: 'insert', path: [...path, count], rows: [row] }]);
      revealField([...path, count, ...firstInputOf(field, row, scope)]);
    };
    const list = field.control === 'list' ? field : undefined;
    const readyMade = list?.readyMade?.map(({ label, value: row }) => ({ label, run: () => add(row) }));
    return (
      <>
        {readyMade && (
          <Menu items={() => readyMade}>
            <Button
              icon={LibraryBig}
              variant="quiet"
              className="muted"
              title="Ready-made rows"
              aria-label={`Ready-made rows for ${field.label}`}
            >
              <span className="when-wide">Ready-made</span>
            </Button>
          </Menu>
        )}
        <Button
          icon={Plus}
          variant="quiet"
          aria-label={`Add to ${field.label}`}
          onClick={() => add(newRowOf(field))}
        >
          Add
        </Button>
      </>
    );
  },
  (a, b) => sameFieldProps(a, b),
);
