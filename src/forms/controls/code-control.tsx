import type { KeyboardEvent, ReactNode } from 'react';
import { isInterpolated } from '../../formats/expression.ts';
import type { CodeField } from '../../schemas/field.ts';
import { Highlighted } from '../editor/highlighted.tsx';
import { Coloured, Underlines } from '../editor/layers.tsx';
import { useAssistance } from '../editor/use-assistance.tsx';
import { useLanguage } from '../editor/use-language.ts';
import { useProblems } from '../form-marks.ts';
import { codecFor, setsEmptyText, TextActions } from './text-actions.tsx';
import { type ControlProps, placeholderOf, useControl } from './use-control.ts';
import './code-control.css';

/**
 * A real text area, over a highlighted copy of its text. Unlike an embedded editor it costs nothing to
 * show, keeps Tab for moving on, and shares the page's undo history.
 */
export function CodeControl(props: ControlProps<CodeField>): ReactNode {
  const { field, value, path, scope } = props;
  const control = useControl(props);
  const codec = codecFor(value);
  const text = control.text(codec);
  const problems = useProblems(path);
  // Terraform values in a text have marks of their own, and move every offset after them.
  const assist = useLanguage(isInterpolated(value) ? undefined : scope.file, text);
  const assistance = useAssistance(assist, text, (completed) => control.type(codec, completed));
  const syntax = assist?.language.syntax;

  const keepIndentation = (event: KeyboardEvent<HTMLTextAreaElement>): void => {
    if (setsEmptyText(event, value)) control.set('');
    if (event.key !== 'Enter' || event.nativeEvent.isComposing) return;
    const area = event.currentTarget;
    const line = area.value.slice(0, area.selectionStart).split('\n').at(-1) ?? '';
    const indentation = /^[ \t]+/.exec(line)?.[0];
    if (!indentation) return;
    event.preventDefault();
    area.setRangeText(`\n${indentation}`, area.selectionStart, area.selectionEnd, 'end');
    control.type(codec, area.value);
  };
  return (
    <>
      <div className="code-control">
        <div className="code-layers">
          {assist && syntax !== 'json' ? (
            <Coloured text={text} assist={assist} />
          ) : (
            <Highlighted
              text={text}
              language={syntax === 'json' ? syntax : field.language}
              withInsertions={isInterpolated(value)}
            />
          )}
          <Underlines text={text} problems={problems} />
          <textarea
            {...control.wiring}
            {...assistance.wiring}
            autoCapitalize="off"
            spellCheck={false}
            placeholder={placeholderOf(field, value)}
            value={text}
            onChange={({ target, nativeEvent }) => {
              control.type(codec, target.value);
              assistance.typed(target, nativeEvent as InputEvent);
            }}
            onKeyDown={(event) => assistance.pressed(event) || keepIndentation(event)}
            onBlur={() => {
              assistance.close();
              control.wiring.onBlur();
            }}
          />
        </div>
      </div>
      {assistance.popups}
      <span className="code-actions">
        <TextActions {...props} control={control} />
      </span>
    </>
  );
}
