import { getIn, type Path, type Values } from '../../formats/path.ts';
import { cleanPath } from '../../formats/unix-path.ts';
import { unitPath } from '../../machine/languages/choose.ts';

/** A file, unit or drop-in of a config. */
export interface Part {
  /** On the machine. */
  path: string;
  type: 'file' | 'unit' | 'dropin' | 'tree-file';
  row: Path;
  /** The field that holds its text, in the config or among the local files. Unset where that is fetched or binary. */
  textAt?: Path;
}

export function partsOf(values: Values, form: Path): Map<string, Part> {
  const rowsOf = (...list: Path): Path[] => {
    const rows = getIn(values, list);
    return Array.isArray(rows) ? rows.map((_, index) => [...list, index]) : [];
  };
  const textOf = (...path: Path): string | undefined => {
    const value = getIn(values, path);
    return typeof value === 'string' ? value : undefined;
  };
  const localRows = new Map(
    rowsOf('localFiles').map((row) => [cleanPath(`/${textOf(...row, 'path')}`), row]),
  );
  const inLocal = (row: Path | undefined): Path | undefined =>
    row && textOf(...row, 'base64') === undefined ? [...row, 'text'] : undefined;
  const holder = (inline: Path, local: Path): Path | undefined => {
    const name = textOf(...local);
    return name === undefined ? inline : inLocal(localRows.get(cleanPath(`/${name}`)));
  };

  const parts = new Map<string, Part>();
  const add = (part: Part): void => {
    const known = parts.get(part.path);
    // A row with no contents only adjusts a tree's file, or enables a unit that is written as a file.
    const hasText = ({ textAt }: Part): boolean => !textAt || getIn(values, textAt) !== undefined;
    if (!known || (!hasText(known) && hasText(part))) parts.set(part.path, part);
  };
  for (const row of rowsOf(...form, 'storage', 'files')) {
    const [path, contents] = [textOf(...row, 'path'), [...row, 'contents']];
    const isOpaque =
      (getIn(values, [...contents, 'source']) ?? getIn(values, [...row, 'append'])) !== undefined;
    const textAt = isOpaque ? undefined : holder([...contents, 'inline'], [...contents, 'local']);
    if (path) add({ path, type: 'file', row, textAt });
  }
  for (const row of rowsOf(...form, 'systemd', 'units')) {
    const name = textOf(...row, 'name');
    if (!name) continue;
    const textIn = (owner: Path): Path | undefined =>
      holder([...owner, 'contents'], [...owner, 'contents_local']);
    add({ path: unitPath(name), type: 'unit', row, textAt: textIn(row) });
    for (const dropin of rowsOf(...row, 'dropins'))
      add({
        path: unitPath(name, textOf(...dropin, 'name') ?? ''),
        type: 'dropin',
        row: dropin,
        textAt: textIn(dropin),
      });
  }
  for (const tree of rowsOf(...form, 'storage', 'trees')) {
    const folder = cleanPath(`/${textOf(...tree, 'local')}`).replace(/\/?$/, '/');
    for (const [local, row] of localRows) {
      const path = cleanPath(`/${textOf(...tree, 'path') ?? ''}/${local.slice(folder.length)}`);
      if (local.startsWith(folder)) add({ path, type: 'tree-file', row, textAt: inLocal(row) });
    }
  }
  return parts;
}
