import { SquareFunction } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { isExpression } from '../../formats/expression.ts';
import type { Reference } from '../../schemas/definition.ts';
import { type FieldProps, useFormHost } from '../form-host.ts';
import { revealField } from '../form-marks.ts';
import { IconButton } from '../ui/button.tsx';
import { expressionCodec } from './codecs.ts';
import { type ControlProps, useControl } from './use-control.ts';

export function ExpressionControl(props: ControlProps): ReactNode {
  const host = useFormHost();
  const control = useControl(props);
  const [references, setReferences] = useState<Reference[]>([]);
  const text = control.text(expressionCodec);
  const [multiline] = useState(text.includes('\n'));
  const Input = multiline ? 'textarea' : 'input';
  // A data list completes a whole value, so each option repeats what stands before the name being typed.
  const beforeName = text.replace(/[\w.-]*$/, '');
  return (
    <>
      <Input
        {...control.wiring}
        rows={multiline ? text.split('\n').length : undefined}
        className="expression mono"
        list={multiline ? undefined : `${props.id}-references`}
        autoComplete="off"
        spellCheck={false}
        placeholder="A Terraform expression, such as var.name"
        value={text}
        onChange={(event) => control.type(expressionCodec, event.target.value)}
        onFocus={() => {
          control.wiring.onFocus();
          setReferences(host.references(props.scope));
        }}
      />
      <datalist id={`${props.id}-references`}>
        {references.map(({ expr, detail }) => (
          <option key={expr} value={beforeName + expr} label={detail} />
        ))}
      </datalist>
    </>
  );
}

/** The visible switch between a literal and Terraform code. Switching back restores what was there. */
export function ExpressionSwitch({ field, path, value }: FieldProps): ReactNode {
  const { edit, setAside, takeBack } = useFormHost();
  const on = isExpression(value);
  const flip = (): void => {
    const blank = typeof path.at(-1) === 'number' ? '' : undefined;
    // Under a key of its own, apart from what a choice sets aside for the same field.
    const other = takeBack([...path, 'other']);
    const restored = isExpression(other) === on ? undefined : other;
    setAside([...path, 'other'], value);
    edit([{ path, value: restored ?? (on ? blank : { expr: '' }) }]);
    revealField(path);
  };
  return (
    <IconButton
      icon={SquareFunction}
      label={`Use a Terraform expression for ${field.label}`}
      aria-pressed={on}
      onClick={flip}
    />
  );
}
