import { type ReactNode, useId, useState } from 'react';
import type { Path, Values } from '../formats/path.ts';
import type { Field, Scope } from '../schemas/field.ts';
import { isEmpty } from '../schemas/fit.ts';
import { FieldView } from './field-view.tsx';
import { useFormHost } from './form-host.ts';
import type { Slot } from './group-layout.ts';

interface ChoiceProps {
  slot: Slot;
  path: Path;
  values: Values;
  scope: Scope;
  revealed?: string;
}

/** A picker among fields that exclude each other. Imported text may set several, and then all are shown. */
export function Choice({ slot, path, values, scope, revealed }: ChoiceProps): ReactNode {
  const id = useId();
  const { edit, setAside, takeBack } = useFormHost();
  const options = slot.keys.map((key, index) => ({ key, field: slot.fields[index] as Field }));
  const isSet = ({ key, field }: (typeof options)[number]): boolean =>
    isOptionalGroup(field) ? values[key] !== undefined : !isEmpty(values[key]);
  const set = options.filter(isSet).map(({ key }) => key);
  const usual =
    options.find(({ field }) => !isOptionalGroup(field) && field.common) ??
    options.find(({ field }) => !isOptionalGroup(field));
  // A row that is folded and opened again doesn't go back to the option that the user had left.
  const firstNotSetAside = (): typeof usual =>
    usual && ([usual, ...options].find(({ key }) => takeBack([...path, key]) === undefined) ?? usual);
  const [picked, setPicked] = useState(() => set[0] ?? firstNotSetAside()?.key ?? '');
  const wanted = slot.keys.find((key) => key === revealed) ?? (set.includes(picked) ? picked : set[0]);
  if (wanted !== undefined && wanted !== picked && (set.length === 0 || set.includes(wanted)))
    setPicked(wanted);

  const pick = (next: string): void => {
    for (const key of new Set([...set, picked])) setAside([...path, key], values[key]);
    const fresh = options.some(({ key, field }) => key === next && isOptionalGroup(field)) ? {} : undefined;
    const valueFor = (key: string): unknown =>
      key === next ? (takeBack([...path, key]) ?? fresh) : undefined;
    edit(slot.keys.map((key) => ({ path: [...path, key], value: valueFor(key) })));
    setPicked(next);
  };
  return (
    <>
      <div className="field">
        <label htmlFor={id}>{slot.choice}</label>
        <div className="field-control">
          <select id={id} value={picked} onChange={(event) => pick(event.target.value)}>
            {!usual && <option value="">None</option>}
            {options.map(({ key, field }) => (
              <option key={key} value={key}>
                {field.label}
              </option>
            ))}
          </select>
        </div>
      </div>
      {options
        .filter(({ key }) => key === picked || key === revealed || set.includes(key))
        .map(({ key, field }) => (
          <FieldView key={key} field={field} path={[...path, key]} value={values[key]} scope={scope} />
        ))}
    </>
  );
}

function isOptionalGroup(field: Field): boolean {
  return field.control === 'group' && field.optional === true;
}
