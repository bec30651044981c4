import { getIn, type Path } from '../../../formats/path.ts';
import { existsIn, type Field, isRequired, optionsIn } from '../../../schemas/field.ts';

/** Turns one random number into a series of choices. */
export function chooser(seed: number) {
  let state = seed;
  const below = (count: number): number => {
    state = (Math.imul(state, 1103515245) + 12345) >>> 0;
    return (state >>> 8) % Math.max(count, 1);
  };
  return { below, among: <Item>(items: readonly Item[]): Item | undefined => items[below(items.length)] };
}

/** Every field that the form shows, with its value. */
function fieldsIn(field: Field, value, target: string, path: Path = []) {
  const inside = [];
  if (field.control === 'group' && (value !== undefined || !field.optional) && path.length < 7) {
    const chosen = (key: string) =>
      !field.choices?.some(
        ({ keys }) =>
          keys.includes(key) && keys.some((other) => other !== key && value?.[other] !== undefined),
      );
    for (const [key, child] of Object.entries(field.children)) {
      const isShown = value?.[key] !== undefined || (child.when?.(value ?? {}) !== false && chosen(key));
      if (existsIn(child, { target }) && isShown)
        inside.push(...fieldsIn(child, value?.[key], target, [...path, key]));
    }
  } else if (Array.isArray(value) && 'item' in field) {
    inside.push(...value.flatMap((row, at) => fieldsIn(field.item, row, target, [...path, at])));
  }
  return [{ field, value, path }, ...inside];
}

/** What a user might enter: mostly valid, and now and then awkward. */
export function valueFor(field: Field, target: string, choose) {
  const word = `w${choose.below(50)}`;
  switch (field.control) {
    case 'group': {
      const children = Object.entries(field.children).filter(([, child]) => existsIn(child, { target }));
      const filled = children.filter(([, child], at) => at === 0 || isRequired(child, { target }));
      return Object.fromEntries(filled.map(([key, child]) => [key, valueFor(child, target, choose)]));
    }
    case 'list':
    case 'map':
      return [valueFor(field.item, target, choose)];
    case 'toggle':
      return choose.below(2) === 0;
    case 'number':
      return 1 + choose.below(9);
    case 'mode':
      return choose.among([0o600, 0o644, 0o755]);
    case 'select':
      return choose.among(optionsIn(field, { target }));
    case 'code':
      return `# ${word}\n`;
    default: {
      if (field.expression && choose.below(6) === 0) return { expr: 'path.module' };
      const texts = [
        word,
        `${word}: "a" #b`,
        `/etc/${word}`,
        `${word}.service`,
        `${word}.tf`,
        field.example ?? word,
      ];
      const valid = texts.filter((text) => field.check?.safeParse(text).success ?? true);
      return choose.among(valid.length > 0 && choose.below(6) > 0 ? valid : texts);
    }
  }
}

/** One thing that a user might do in a form. Rows and fields that have a value get most of the attention. */
export function operationIn(root: Field, { values, target }, choose) {
  // Rows are listed file by file, which the model doesn't follow: they stay in their files, and move inside them.
  const fields = fieldsIn(root, values, target).filter(
    ({ field, path }) => path.length > 0 && !field.inherited,
  );
  const filled = fields.filter(({ value }) => value !== undefined);
  const rows = filled.filter(({ path }) => typeof path.at(-1) === 'number');
  const lists = fields.filter(
    ({ field, value }) => 'item' in field && (value === undefined || Array.isArray(value)),
  );
  const isLeaf = ({ field }) => !('item' in field) && (field.control !== 'group' || field.optional);
  const type = choose.among(['set', 'set', 'fill', 'unset', 'insert', 'remove', 'move', 'move', 'duplicate']);

  if (type === 'insert' || (rows.length === 0 && ['remove', 'move', 'duplicate'].includes(type))) {
    const { field, value = [], path } = choose.among(lists);
    const row =
      choose.below(4) === 0 && field.item.control === 'group' ? {} : valueFor(field.item, target, choose);
    return { type: 'insert', path: [...path, choose.below(value.length + 1)], rows: [row] };
  }
  if (['remove', 'move', 'duplicate'].includes(type)) {
    const { path, value: row } = choose.among(rows);
    const places = getIn(values, path.slice(0, -1)).flatMap((other, at) =>
      other?.file === row?.file || path[0] === 'snippets' ? [at] : [],
    );
    return {
      type,
      path,
      ...(type === 'move' && { to: choose.among(places) }),
    };
  }
  const candidates = (type === 'fill' ? fields : filled).filter(isLeaf);
  const { field, value, path } = choose.among(candidates) ?? choose.among(fields.filter(isLeaf));
  const clears =
    value !== undefined &&
    (field.control === 'group' || (type === 'unset' && typeof path.at(-1) !== 'number'));
  return { path, value: clears ? undefined : valueFor(field, target, choose) };
}

/** The model of an operation: the places that a field has after it. */
export function placesAfter({ type, path: edited, to, value }, path: Path): Path[] {
  const depth = edited.length - (type ? 1 : 0);
  if (edited.slice(0, depth).some((step, at) => step !== path[at])) return [path];
  if (!type) return value === undefined ? [] : [path];
  const [at, index] = [edited[depth], path[depth]];
  if (typeof index !== 'number') return [path];
  const rows = Array.from({ length: Math.max(at, index, to ?? 0) + 1 }, (_, row) => row);
  const after = {
    insert: () => rows.toSpliced(at, 0, -1),
    remove: () => rows.toSpliced(at, 1),
    duplicate: () => rows.toSpliced(at, 0, at),
    move: () => rows.toSpliced(at, 1).toSpliced(to, 0, at),
  }[type]();
  return after.flatMap((row, now) => (row === index ? [path.with(depth, now)] : []));
}
