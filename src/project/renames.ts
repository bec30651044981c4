import { getIn, isSame, type Path, setIn, type Values } from '../formats/path.ts';
import { fieldAlong } from '../schemas/rows.ts';
import { definitions, rootField } from './kinds/definitions.ts';
import { type Change, valueInText } from './unwritable.ts';

/** References follow each name that differs from the text's. */
export function withRenames(change: Change, values: Values, typed: Path[]): Values {
  const { rename } = definitions[change.wanted.kind];
  const renames = typed.flatMap((path, count) => {
    const field = fieldAlong(rootField(change.wanted), path);
    const [from = '', to] = [valueInText(change, path), getIn(values, path)];
    const isRenamed = field?.control === 'text' && field.renames && !isSame(from, to ?? '');
    return isRenamed && typeof from === 'string' ? [{ path, from, to, interim: `renaming_${count}_` }] : [];
  });
  if (!rename) return values;
  const step = (current: Values, path: Path, from: string, to: unknown): Values =>
    rename(setIn(current, path, to), path, from);
  if (renames.length < 2)
    return renames.reduce((current, { path, from, to }) => step(current, path, from, to), values);
  // Two names that trade places would merge their references, so each goes by way of a third.
  const apart = renames.reduce((current, { path, interim }) => setIn(current, path, interim), values);
  const halfway = renames.reduce(
    (current, { path, from, interim }) => step(current, path, from, interim),
    apart,
  );
  return renames.reduce((current, { path, to, interim }) => step(current, path, interim, to), halfway);
}
