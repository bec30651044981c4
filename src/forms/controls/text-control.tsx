import { type ReactNode, useState } from 'react';
import type { TextField } from '../../schemas/field.ts';
import { revealField } from '../form-marks.ts';
import { useOffers } from '../offers.ts';
import { Suggestions } from '../ui/suggestions.tsx';
import { codecFor, setsEmptyText, TextActions } from './text-actions.tsx';
import { type ControlProps, placeholderOf, useControl } from './use-control.ts';

export function TextControl(props: ControlProps<TextField>): ReactNode {
  const { field, value, id, path } = props;
  const control = useControl(props);
  const codec = codecFor(value);
  const text = control.text(codec);
  // An input drops line breaks, so a value that has had any gets a text area.
  const [multiline, setMultiline] = useState(false);
  if (!multiline && text.includes('\n')) setMultiline(true);
  const Input = multiline ? 'textarea' : 'input';
  const suggestions = [...useOffers(path), ...(field.suggestions ?? []).map((value) => ({ value }))];
  return (
    <>
      <Input
        {...control.wiring}
        rows={multiline ? text.split('\n').length : undefined}
        list={suggestions.length > 0 && !multiline ? `${id}-suggestions` : undefined}
        autoComplete="off"
        spellCheck={false}
        placeholder={placeholderOf(field, typeof path.at(-1) === 'number' ? undefined : value)}
        value={text}
        onChange={(event) => control.type(codec, event.target.value)}
        onKeyDown={(event) => setsEmptyText(event, value) && control.set('')}
        onPaste={(event) => {
          const pasted = event.clipboardData.getData('text').replace(/\r\n?/g, '\n');
          if (multiline || event.defaultPrevented || !pasted.trim().includes('\n')) return;
          event.preventDefault();
          const { selectionStart, selectionEnd } = event.currentTarget;
          control.type(codec, text.slice(0, selectionStart ?? 0) + pasted + text.slice(selectionEnd ?? 0));
          // The text area that takes over from this input must take its focus too.
          revealField(path);
        }}
      />
      <Suggestions id={`${id}-suggestions`} suggestions={suggestions} />
      <TextActions {...props} control={control} />
    </>
  );
}
