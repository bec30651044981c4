import { getIn, isRecord, isSame, type Path, setIn, type Values } from '../../formats/path.ts';
import type { Operation } from '../../schemas/operations.ts';
import { type Part, partsOf } from './parts.ts';
import { formKeyOf, type Source, type System, systemOf } from './system.ts';
import { hasMask, masked, unmasked } from './template.ts';

/** A value that the config has no way to hold. It stays in its field, under this message. */
export class Unwritable extends Error {}

// One keystroke reads the same values several times.
const knownParts = new WeakMap<Values, Map<string, Part>>();
const knownMasks = new WeakMap<Values, Values>();

/** A working copy of an Ignition resource's values. Tasks change it, and it records the form operations. */
export class Config {
  readonly operations: Operation[] = [];
  readonly system: System;
  readonly isTemplate: boolean;
  private readonly formKey: string;
  private values: Values;

  constructor(source: Source) {
    const { values } = source;
    this.system = systemOf(source) ?? 'flatcar';
    this.formKey = formKeyOf(source);
    this.isTemplate = getIn(values, ['template', 'enabled']) === true && values.plain !== true;
    this.values = this.isTemplate
      ? once(knownMasks, values, () => ({ ...values, [this.formKey]: masked(values[this.formKey]) }))
      : values;
  }

  /** The path of a field of the Butane config. */
  at(...steps: Path): Path {
    return [this.formKey, ...steps];
  }

  get(path: Path): unknown {
    return getIn(this.values, path);
  }

  text(path: Path): string | undefined {
    const value = this.get(path);
    return typeof value === 'string' ? value : undefined;
  }

  /** The path of each row of a list. */
  rows(list: Path): Path[] {
    const rows = this.get(list);
    return Array.isArray(rows) ? rows.map((_, index) => [...list, index]) : [];
  }

  rowWith(list: Path, key: string, value: unknown): Path | undefined {
    const rows = this.get(list);
    const index = Array.isArray(rows) ? rows.findIndex((row) => row?.[key] === value) : -1;
    return index < 0 ? undefined : [...list, index];
  }

  /** What the config puts on the machine, by its path there. */
  get parts(): ReadonlyMap<string, Part> {
    return once(knownParts, this.values, () => partsOf(this.values, this.formKey));
  }

  set(path: Path, value: unknown): void {
    if (isSame(this.get(path), value)) return;
    this.change(path, value, { path, value: this.asSource(path, value) });
  }

  /** Adds a row, at the end unless told otherwise, and gives its path. */
  add(list: Path, row: unknown, index = this.rows(list).length): Path {
    const rows = this.rows(list).map((path) => this.get(path));
    const path = [...list, index];
    this.change(list, rows.toSpliced(index, 0, row), {
      type: 'insert',
      path,
      rows: [this.asSource(path, row)],
    });
    return path;
  }

  /** Removes rows and fields, the last first, so that the paths of the others hold. */
  remove(...paths: (Path | undefined)[]): void {
    const byOrder = new Map(paths.flatMap((path) => (path ? [[sortKey(path), path] as const] : [])));
    for (const [, path] of [...byOrder].sort(([a], [b]) => (a < b ? 1 : -1))) {
      if (typeof path.at(-1) === 'number') this.change(path, undefined, { type: 'remove', path });
      else this.set(path, undefined);
    }
  }

  unit(name: string): Path | undefined {
    return this.rowWith(this.at('systemd', 'units'), 'name', name);
  }

  /** Sets `enabled` or `mask`. A unit that has nothing left but its name goes. */
  setUnit(name: string, key: 'enabled' | 'mask', value: boolean | undefined): void {
    const row = this.unit(name);
    if (!row)
      return void (value === undefined || this.add(this.at('systemd', 'units'), { name, [key]: value }));
    this.set([...row, key], value);
    this.dropIfOnlyNamed(row);
  }

  dropIfOnlyNamed(row: Path): void {
    const unit = this.get(row);
    const isSet = (value: unknown): boolean => !Array.isArray(value) || value.length > 0;
    if (isRecord(unit) && Object.values(unit).filter(isSet).length === 1) this.remove(row);
  }

  /** Makes, changes or removes a symbolic link. */
  setLink(path: string, target: string | undefined): void {
    const row = this.link(path)?.row;
    if (target === undefined) this.remove(row);
    else if (row) this.set([...row, 'target'], target);
    else this.add(this.at('storage', 'links'), { path, target, overwrite: true });
  }

  link(path: string): { row: Path; target: string } | undefined {
    const row = this.rowWith(this.at('storage', 'links'), 'path', path);
    return row && { row, target: this.text([...row, 'target']) ?? '' };
  }

  private change(path: Path, value: unknown, operation: Operation): void {
    this.values = setIn(this.values, path, value);

    this.operations.push(operation);
  }

  private asSource(path: Path, value: unknown): unknown {
    if (!this.isTemplate) return value;
    if (path[0] === this.formKey) return unmasked(value);
    if (typeof value !== 'string' || !hasMask(value)) return value;
    throw new Unwritable('This is kept in a local file, where Terraform fills in no template values.');
  }
}

function once<Result>(known: WeakMap<Values, Result>, values: Values, make: () => Result): Result {
  const result = known.get(values) ?? make();
  known.set(values, result);
  return result;
}

function sortKey(path: Path): string {
  return path.map((step) => String(step).padStart(8, '0')).join('/');
}
