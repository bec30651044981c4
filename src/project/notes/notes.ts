import { isExpression, isInterpolated } from '../../formats/expression.ts';
import { getIn, isRecord, isSame, setIn, type Values } from '../../formats/path.ts';
import type { Field, GroupField } from '../../schemas/field.ts';
import { fieldAlong, fieldInside, identityOf, matchRows, rowsWith } from '../../schemas/rows.ts';
import { type Address, indexOfRow, pathOf, type RowName, rowName } from './address.ts';

/** A value of the form that no file holds: a sample, a row too empty to write, a setting that the target lacks. */
export interface Note {
  at: Address;
  /** A list's note holds the rows that its text lacks. */
  value?: unknown;
  /** The row of the text that those rows follow. They come first, if left out. */
  after?: RowName;
  /**
   * The text's own value, where the form has it in other words, such as the expression `5` for the number.
   * Once the text says something else, the note lapses.
   */
  over?: unknown;
}

/** What `wanted` has that its text, read as `read`, doesn't say. Rows that only the text has need no note. */
export function notesFor(field: Field | undefined, wanted: unknown, read: unknown, at: Address = []): Note[] {
  if (isSame(wanted, read)) return [];
  if (read === undefined) {
    const value = withoutBlanks(field, wanted);
    return value === undefined ? [] : [{ at, value }];
  }
  if (Array.isArray(read) && Array.isArray(wanted ?? []))
    return notesForRows(field, (wanted ?? []) as unknown[], read, at);
  const group = wanted ?? (isOptional(field) ? undefined : {});
  if (!isGroup(read) || !isGroup(group)) return [{ at, value: wanted, over: read }];
  return Object.keys({ ...group, ...read })
    .sort()
    .flatMap((key) => notesFor(fieldInside(field, key), group[key], read[key], [...at, key]));
}

function notesForRows(list: Field | undefined, wanted: unknown[], read: unknown[], at: Address): Note[] {
  const notes: Note[] = [];
  let [above, missing]: [number | undefined, unknown[] | undefined] = [undefined, undefined];
  matchRows(list, read, wanted).forEach((match, index) => {
    const row = wanted[index];
    if (match !== undefined) {
      [above, missing] = [match, undefined];
      if (!isSame(row, read[match]))
        notes.push(
          ...notesFor(fieldInside(list, index), row, read[match], [...at, rowName(list, read, match)]),
        );
    } else if (missing) missing.push(row);
    else {
      missing = [row];
      notes.push({ at, value: missing, ...(above !== undefined && { after: rowName(list, read, above) }) });
    }
  });
  return notes;
}

/** The text's values, with each note that still has its place. */
export function withNotes(root: GroupField, read: Values, notes: readonly Note[] = []): Values {
  const placed = notes.flatMap((note) => {
    const path = pathOf(root, read, note.at);
    if (!path || getIn(read, path.slice(0, -1)) === undefined) return [];
    const [field, text] = [fieldAlong(root, path), getIn(read, path)];
    const above = note.after ? (indexOfRow(field, text, note.after) ?? Number.MAX_SAFE_INTEGER) : -1;
    return [{ ...note, path, field, text, index: above + 1 }];
  });
  // From the inside out and from the bottom up, so that no added row moves the place of a later note.
  placed.sort((a, b) => b.path.length - a.path.length || b.index - a.index);
  return placed.reduce((values, { path, field, text, value, over, index }) => {
    if (over !== undefined) return isSame(over, text) ? setIn(values, path, value) : values;
    return setIn(values, path, filledIn(field, getIn(values, path), value, index));
  }, read);
}

/** The text may have gained some of what a note holds, and then the text wins. */
function filledIn(field: Field | undefined, text: unknown, noted: unknown, index = 0): unknown {
  if (text === undefined) return noted;
  if (Array.isArray(text) && Array.isArray(noted)) {
    const isMissing = (row: unknown): boolean =>
      isSame(identityOf(field, row), {}) ||
      row === '' ||
      rowsWith(field, text, identityOf(field, row)).length === 0;
    return text.toSpliced(index, 0, ...noted.filter(isMissing));
  }
  if (!isGroup(text) || !isGroup(noted)) return text;
  const filled = Object.keys(noted).map((key) => [
    key,
    filledIn(fieldInside(field, key), text[key], noted[key]),
  ]);
  return { ...text, ...Object.fromEntries(filled) };
}

/** Clearing a group's last field leaves an empty group behind, which isn't worth a note. */
function withoutBlanks(field: Field | undefined, value: unknown): unknown {
  if (Array.isArray(value)) return value.length > 0 ? value : undefined;
  if (!isGroup(value)) return value ?? undefined;
  const entries = Object.entries(value)
    .map(([key, child]) => [key, withoutBlanks(fieldInside(field, key), child)])
    .filter(([, child]) => child !== undefined);
  return entries.length > 0 || isOptional(field) ? Object.fromEntries(entries) : undefined;
}

function isOptional(field: Field | undefined): boolean {
  return field?.control === 'group' && field.optional === true;
}

function isGroup(value: unknown): value is Values {
  return isRecord(value) && !isExpression(value) && !isInterpolated(value);
}
