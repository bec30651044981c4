import { useRef } from 'react';
import { useController } from 'react-hook-form';
import { isSame } from '../../formats/path.ts';
import { offsetsIn } from '../../formats/spans.ts';
import { type Field, isRequired } from '../../schemas/field.ts';
import { type FieldProps, useFormHost } from '../form-host.ts';
import { useProblems, useRevealTarget } from '../form-marks.ts';
import type { Codec } from './codecs.ts';

export interface ControlProps<Kind extends Field = Field> extends FieldProps<Kind> {
  id: string;
  /** For a control that has no visible label, such as one in a list's row. */
  label?: string;
}

type Element = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

export interface Control {
  /** Focus, label and ARIA wiring, to spread on the element. */
  wiring: {
    id: string;
    name: string;
    ref(element: Element | null): void;
    onFocus(): void;
    onBlur(): void;
    'aria-label'?: string;
    'aria-invalid': boolean;
    'aria-required': boolean;
    'aria-describedby'?: string;
  };
  element(): Element | null;
  set(value: unknown): void;
  /** The text to show: as typed while that still means the value (`64` for mode `064`), else the value's own. */
  text(codec: Codec): string;
  type(codec: Codec, text: string): void;
}

/** Ties one input element to its field. */
export function useControl({ field, path, value, scope, id, label }: ControlProps): Control {
  const host = useFormHost();
  const problems = useProblems(path);
  const { field: input, fieldState } = useController<Record<string, string | null>>({
    name: path.join('/'),
    defaultValue: null,
  });
  const element = useRef<Element>(null);
  useRevealTarget(
    path,
    () => element.current?.closest('.field, .row') ?? null,
    ({ selection }) => {
      const input = element.current;
      if (selection && input instanceof HTMLTextAreaElement) {
        const offsetAt = offsetsIn(input.value);
        input.setSelectionRange(offsetAt(selection.from), offsetAt(selection.to));
      }
      input?.focus();
    },
  );

  // Clearing a list's row empties it; only its own button removes it.
  const settle = (next: unknown): unknown => (typeof path.at(-1) === 'number' ? (next ?? '') : next);
  const described = [problems.length > 0 && `${id}-problems`, field.help && !label && `${id}-help`];
  return {
    wiring: {
      id,
      name: input.name,
      ref(node) {
        element.current = node;
        input.ref(node);
      },
      onFocus: () => host.focused(path),
      onBlur() {
        input.onChange(null);
        input.onBlur();
      },
      'aria-label': label,
      // A field that is only still to be filled in doesn't turn red before the user has been there.
      'aria-invalid': problems.some(
        ({ severity, code }) => severity === 'error' && (code !== 'required' || fieldState.isTouched),
      ),
      'aria-required': isRequired(field, scope),
      'aria-describedby': described.filter(Boolean).join(' ') || undefined,
    },
    element: () => element.current,
    set: (next) => host.edit([{ path, value: settle(next) }]),
    text: (codec) =>
      typeof input.value === 'string' && isSame(settle(codec.parse(input.value)), value)
        ? input.value
        : codec.format(value),
    type(codec, text) {
      input.onChange(text);
      host.edit([{ path, value: settle(codec.parse(text)) }], true);
    },
  };
}

export function placeholderOf({ default: usual, example }: Field, value: unknown): string | undefined {
  if (value === '') return '(empty text)';
  if (usual !== undefined && usual !== '') return String(usual);
  return example && `e.g. ${example}`;
}
