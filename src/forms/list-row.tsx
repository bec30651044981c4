import { ArrowDown, ArrowUp, Copy, Ellipsis, Trash2 } from 'lucide-react';
import { type ClipboardEvent, type KeyboardEvent, memo, type ReactNode, useId, useRef } from 'react';
import { isExpression } from '../formats/expression.ts';
import { getIn } from '../formats/path.ts';
import { argumentsOfList, wordsOfList } from '../formats/word-list.ts';
import { isLeaf, type LeafField, type ListField, type MapField } from '../schemas/field.ts';
import { rowTitle } from '../schemas/walk.ts';
import { LeafControl } from './controls/leaf-control.tsx';
import { FieldProblems } from './field-problems.tsx';
import { FieldView, sameFieldProps, WithWidget } from './field-view.tsx';
import { Fold } from './fold.tsx';
import type { FieldProps } from './form-host.ts';
import { useRevealTarget } from './form-marks.ts';
import { GroupBody } from './group-body.tsx';
import { IconButton, onFirstClick } from './ui/button.tsx';
import { Menu, type MenuItem } from './ui/menu.tsx';

export interface RowCommands {
  toggle(index: number, open: boolean): void;
  move(from: number, to: number): void;
  duplicate(index: number): void;
  remove(index: number): void;
  addAfter(index: number): void;
  /** Puts pasted texts in as rows, after a row or in its place. */
  spread(index: number, texts: string[], replaces: boolean): void;
}

/** `field` is the list; `path` and `value` are the row's. */
interface RowProps extends FieldProps<ListField | MapField> {
  open: boolean;
  isLast: boolean;
  commands: RowCommands;
}

export const ListRow = memo(
  function ListRow(props: RowProps): ReactNode {
    const { field, path, value, scope, open, commands } = props;
    const { item } = field;
    const index = path.at(-1) as number;
    if (isLeaf(item)) return <TextRow {...props} item={item} />;
    if (item.control !== 'group') {
      return (
        <div className="row control">
          <FieldView field={item} path={path} value={value} scope={scope} />
          <RowActions {...props} />
        </div>
      );
    }
    if (field.control === 'map' && Object.values(item.children).every(isLeaf))
      return <PairRow {...props} field={field} />;
    const group = { field: item, path, value, scope };
    return (
      <Fold
        className="card"
        title={rowTitle(field, value, index)}
        path={path}
        covers={[path]}
        open={open}
        onToggle={(next) => commands.toggle(index, next)}
        actions={<RowActions {...props} />}
      >
        <WithWidget {...group}>
          <GroupBody {...group} />
        </WithWidget>
      </Fold>
    );
  },
  (a, b) => sameFieldProps(a, b) && a.open === b.open && a.isLast === b.isLast,
);

const splitters = {
  lines: (text: string): string[] => text.split(/\s*\n\s*/),
  words: wordsOfList,
  arguments: argumentsOfList,
};

function TextRow({ item, ...props }: RowProps & { item: LeafField }): ReactNode {
  const { field, path, value, scope, commands } = props;
  const id = useId();
  const index = path.at(-1) as number;
  const spreadPaste = (event: ClipboardEvent): void => {
    const input = event.target;
    if (item.control !== 'text' || isExpression(value) || !(input instanceof HTMLInputElement)) return;
    const pasted = event.clipboardData.getData('text').trim();
    const texts = splitters[(field.control === 'list' && field.paste) || 'lines'](pasted);
    if (texts.length === 0 || texts[0] === pasted) return;
    event.preventDefault();
    commands.spread(index, texts, input.selectionStart === 0 && input.selectionEnd === input.value.length);
  };
  return (
    <div className="row" onPasteCapture={spreadPaste} onKeyDownCapture={(event) => onRowKey(event, props)}>
      <div className="control">
        <LeafControl
          field={item}
          path={path}
          value={value}
          scope={scope}
          id={id}
          label={`${item.label} ${index + 1}`}
        />
        <RowActions {...props} />
      </div>
      <FieldProblems path={path} id={`${id}-problems`} />
    </div>
  );
}

function PairRow(props: RowProps & { field: MapField }): ReactNode {
  const { field, path, value, scope } = props;
  const id = useId();
  const row = useRef<HTMLDivElement>(null);
  useRevealTarget(
    path,
    () => row.current,
    () => row.current?.querySelector('input')?.focus(),
  );
  const parts = Object.entries(field.item.children);
  return (
    <div ref={row} className="row pair" onKeyDownCapture={(event) => onRowKey(event, props)}>
      <div className="control">
        {parts.map(([key, part]) => (
          <LeafControl
            key={key}
            field={part as LeafField}
            path={[...path, key]}
            value={getIn(value, [key])}
            scope={scope}
            id={`${id}-${key}`}
            label={`${part.label} ${(path.at(-1) as number) + 1}`}
          />
        ))}
        <RowActions {...props} />
      </div>
      <FieldProblems path={path} />
      {parts.map(([key]) => (
        <FieldProblems key={key} path={[...path, key]} id={`${id}-${key}-problems`} />
      ))}
    </div>
  );
}

/** In a row of one line, as in a text editor: Enter starts the next, and Alt with an arrow moves it. */
function onRowKey(event: KeyboardEvent, { path, isLast, commands }: RowProps): void {
  const { key, altKey, target, nativeEvent } = event;
  if (!(target instanceof HTMLInputElement) || nativeEvent.isComposing) return;
  const index = path.at(-1) as number;
  const isUp = altKey && key === 'ArrowUp' && index > 0;
  const isDown = altKey && key === 'ArrowDown' && !isLast;
  if (isUp || isDown) {
    event.preventDefault();
    // Another row's text is about to come into this input.
    target.blur();
    commands.move(index, isUp ? index - 1 : index + 1);
  }
  if (key === 'Enter' && !altKey && target.value !== '') commands.addAfter(index);
}

function RowActions({ field, path, value, isLast, commands }: RowProps): ReactNode {
  const index = path.at(-1) as number;
  return (
    <RowButtons title={rowTitle(field, value, index)} index={index} isLast={isLast} commands={commands} />
  );
}

type RowButtonsProps = { title: string; index: number } & Pick<RowProps, 'isLast' | 'commands'>;

/** A menu is slow to render, and most keystrokes leave the row's title as it is. */
const RowButtons = memo(function RowButtons({ title, index, isLast, commands }: RowButtonsProps): ReactNode {
  const items = (): MenuItem[] => [
    { label: 'Move up', icon: ArrowUp, disabled: index === 0, run: () => commands.move(index, index - 1) },
    { label: 'Move down', icon: ArrowDown, disabled: isLast, run: () => commands.move(index, index + 1) },
    { label: 'Duplicate', icon: Copy, run: () => commands.duplicate(index) },
  ];
  return (
    <>
      <Menu items={items}>
        <IconButton icon={Ellipsis} label={`Move or duplicate ${title}`} />
      </Menu>
      <IconButton
        icon={Trash2}
        label={`Remove ${title}`}
        onClick={onFirstClick(() => commands.remove(index))}
      />
    </>
  );
});
