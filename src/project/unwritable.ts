import type { Diagnostic } from '../formats/diagnostic.ts';
import { type FormerField, getIn, isSame, type Path, samePath, setIn, type Values } from '../formats/path.ts';
import { badExpressions } from '../renderers/bad-expressions.ts';
import type { Field } from '../schemas/field.ts';
import type { Resource } from '../schemas/resource.ts';
import { fieldAlong, nameKeysOf } from '../schemas/rows.ts';
import { rootField } from './kinds/definitions.ts';
import type { OpenResource } from './open.ts';
import { fitted, renderSources } from './sources.ts';

export interface Unwritable extends Pick<Diagnostic, 'code' | 'message'> {
  path: Path;
}

/** An edit on its way into the text. */
export interface Change {
  before: OpenResource;
  /** With the values that the form now has. */
  wanted: Resource;
  former: FormerField;
}

const droppedByFit = ['wrong-type', 'empty-expression'];

/** The edited fields whose values would break the text, or take a line and its comments out of it. */
export function unwritableFields(change: Change, edited: readonly Path[]): Unwritable[] {
  const found: Unwritable[] = [];
  // A name that is held back stays taken, which can hold back another.
  for (let count = -1; count < found.length; ) {
    count = found.length;
    const values = withValuesFromText(change, found);
    const open = edited.filter((path) => !found.some((other) => samePath(other.path, path)));
    for (const path of open) {
      const problem = problemAt(change, values, path);
      if (problem) found.push({ code: problem.code, message: problem.message, path });
    }
  }
  return found;
}

/** The wanted values, but with the text's own in some fields. */
export function withValuesFromText(change: Change, fields: readonly { path: Path }[]): Values {
  return fields.reduce(
    (values, { path }) =>
      setIn(values, path, valueInText(change, path) ?? (typeof path.at(-1) === 'number' ? '' : undefined)),
    change.wanted.values,
  );
}

export function valueInText({ before, former }: Change, path: Path): unknown {
  const old = former(path);
  return old && getIn(before.parsed.values, old);
}

/** Nothing could be read back from a file with a half-typed name, such as `mai` for `main.tf`. */
export function isBadFileName({ code, path = [] }: Diagnostic): boolean {
  return code === 'invalid-value' && /^(provider_)?file$/.test(String(path.at(-1)));
}

function problemAt(
  change: Change,
  values: Values,
  path: Path,
): Pick<Diagnostic, 'code' | 'message'> | undefined {
  const [value, old] = [getIn(values, path), valueInText(change, path)];
  if (isSame(value, old)) return undefined;
  const misfit = fitted(change.wanted).diagnostics.find((found) => samePath(found.path ?? [], path));
  if (misfit && (droppedByFit.includes(misfit.code) || isBadFileName(misfit))) return misfit;
  const broken = badExpressions(value, 'current', path).find(
    (found) => found.code === 'hcl-syntax' && samePath(found.path ?? [], path),
  );
  if (broken && badExpressions(value, '0.11').some(({ code }) => code === 'hcl-syntax')) return broken;
  return nameProblemAt(change, values, path, misfit);
}

/** A block or a map's entry can't stand in the text with no name, or under another one's. */
function nameProblemAt(
  change: Change,
  values: Values,
  path: Path,
  misfit: Diagnostic | undefined,
): Pick<Diagnostic, 'code' | 'message'> | undefined {
  const [listPath, index, key = ''] = [path.slice(0, -2), path.at(-2), path.at(-1)];
  const fieldAt = (way: Path): Field | undefined => fieldAlong(rootField(change.wanted), way);
  const [list, field, name] = [fieldAt(listPath), fieldAt(path), getIn(values, path)];
  const isReferredTo = field?.control === 'text' && field.renames;
  const namesRow = typeof index === 'number' && nameKeysOf(list)[0] === key;
  const hadName = valueInText(change, path) !== undefined;

  if (
    misfit &&
    hadName &&
    (isReferredTo || (namesRow && misfit.code === 'required' && !isInYaml(change, list, path)))
  )
    return misfit;
  const isUnique = isReferredTo || list?.control === 'map' || (field?.control === 'text' && field.namesFile);
  const rows = namesRow && isUnique ? getIn(values, listPath) : undefined;
  if (name === undefined || !Array.isArray(rows)) return undefined;
  if (!rows.some((row, at) => at !== index && getIn(row, [key]) === name)) return undefined;
  return list?.control === 'map'
    ? { code: 'duplicate-key', message: `"${name}" is already set. Rename or remove one.` }
    : { code: 'duplicate-name', message: `"${name}" is already used. Rename or remove one.` };
}

/** An item of a YAML list stays where it is without its name. */
function isInYaml({ before, former }: Change, list: Field | undefined, path: Path): boolean {
  const old = former(path) ?? [];
  const holdsIt = ({ language, spans }: ReturnType<typeof renderSources>[number]): boolean =>
    language === 'yaml' && spans.some((span) => samePath(span.path, old));
  return list?.control === 'list' && renderSources(before).some(holdsIt);
}
