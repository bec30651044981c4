import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { isRecord, type Path } from '../formats/path.ts';
import { blankValue, isLeaf, type ListField, type MapField, type Scope } from '../schemas/field.ts';
import type { RowOperation } from '../schemas/operations.ts';
import { isOffered } from '../schemas/walk.ts';
import { type FieldProps, useFormHost } from './form-host.ts';
import { followRow, revealField, useRevealWithin } from './form-marks.ts';
import { ListRow, type RowCommands } from './list-row.tsx';

/** A longer list scrolls by itself, and has only the rows in view on the page. */
const maxPlainRows = 30;
/** In characters. A lone row starts unfolded unless it is this large, since its text would slow every keystroke. */
const largeRow = 100_000;

interface ListRowsProps extends FieldProps<ListField | MapField> {
  /** A widget's own control for some of the rows. */
  ownRow?(index: number): ReactNode;
}

export function ListRows({ field, path, value, scope, ownRow }: ListRowsProps): ReactNode {
  const rows = value as unknown[];
  const { edit } = useFormHost();
  const [opened, setOpened] = useState<ReadonlySet<number>>(
    () => new Set(rows.length === 1 && JSON.stringify(rows).length < largeRow ? [0] : []),
  );
  const reveal = useRevealWithin(path);
  const revealed = reveal?.path[path.length];
  if (typeof revealed === 'number' && !reveal?.staysFolded && !opened.has(revealed))
    setOpened(new Set([...opened, revealed]));

  // Rows are memoized, so they get commands that never change and that read the list as it is now.
  const latest = useRef({ field, rows, path, scope });
  latest.current = { field, rows, path, scope };
  const commands = useMemo((): RowCommands => {
    /** `order` gives each row's former index, so that open rows stay open. */
    const rearrange = (
      operation: RowOperation,
      order: (indices: number[]) => number[],
      follow: number,
    ): void => {
      const { rows, path } = latest.current;
      const next = order([...rows.keys()]);
      edit([operation]);
      setOpened((open) => new Set([...next.keys()].filter((to) => open.has(next[to] as number))));
      if (next.length === 0) revealField(path);
      else followRow([...path, Math.min(follow, next.length - 1)]);
    };
    const rowAt = (index: number): Path => [...latest.current.path, index];
    return {
      toggle: (index, open) =>
        setOpened((all) => new Set(open ? [...all, index] : [...all].filter((at) => at !== index))),
      move: (from, to) =>
        rearrange(
          { type: 'move', path: rowAt(from), to },
          (indices) => indices.toSpliced(from, 1).toSpliced(to, 0, from),
          to,
        ),
      duplicate: (index) =>
        rearrange(
          { type: 'duplicate', path: rowAt(index) },
          (indices) => indices.toSpliced(index, 0, index),
          index + 1,
        ),
      remove: (index) =>
        rearrange({ type: 'remove', path: rowAt(index) }, (indices) => indices.toSpliced(index, 1), index),
      addAfter(index) {
        const { field, path, scope } = latest.current;
        const row = newRowOf(field);
        edit([{ type: 'insert', path: rowAt(index + 1), rows: [row] }]);
        revealField([...path, index + 1, ...firstInputOf(field, row, scope)]);
      },
      spread(index, texts, replaces) {
        const rows = replaces ? texts.slice(1) : texts;
        const first = replaces ? [{ path: rowAt(index), value: texts[0] }] : [];
        edit([...first, { type: 'insert', path: rowAt(index + 1), rows }]);
        followRow(rowAt(index + rows.length));
      },
    };
  }, [edit]);

  const row = (index: number): ReactNode =>
    ownRow?.(index) ?? (
      <ListRow
        key={index}
        field={field}
        path={[...path, index]}
        value={rows[index]}
        scope={scope}
        open={opened.has(index)}
        isLast={index === rows.length - 1}
        commands={commands}
      />
    );
  if (rows.length <= maxPlainRows) return rows.map((_, index) => row(index));
  return (
    <WindowedRows
      count={rows.length}
      revealed={typeof revealed === 'number' ? revealed : undefined}
      row={row}
    />
  );
}

interface WindowedRowsProps {
  count: number;
  revealed?: number;
  row(index: number): ReactNode;
}

function WindowedRows({ count, revealed, row }: WindowedRowsProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => 36,
    overscan: 3,
  });
  useEffect(() => {
    if (revealed !== undefined) list.scrollToIndex(revealed);
  }, [list, revealed]);
  return (
    <div ref={scroller} className="windowed-rows">
      <div style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => (
          <div key={index} ref={list.measureElement} data-index={index} style={{ top: start }}>
            {row(index)}
          </div>
        ))}
      </div>
    </div>
  );
}

/** A row of one control starts empty, so that no `0` is written that nobody typed. */
export function newRowOf(field: ListField | MapField): unknown {
  const given = field.control === 'list' ? field.newItem : undefined;
  return given ?? (isLeaf(field.item) ? '' : blankValue(field.item));
}

/** Where typing starts in a new row. */
export function firstInputOf({ item }: ListField | MapField, row: unknown, scope: Scope): Path {
  if (item.control !== 'group') return [];
  const values = isRecord(row) ? row : {};
  const inChoice = (key: string): boolean => item.choices?.some(({ keys }) => keys.includes(key)) ?? false;
  const first = Object.entries(item.children).find(
    ([key, child]) =>
      isLeaf(child) && !child.section && !inChoice(key) && isOffered(child, values[key], values, scope),
  );
  return first ? [first[0]] : [];
}
