import { isExpression } from '../../formats/expression.ts';
import {
  getIn,
  isRecord,
  isSame,
  type Path,
  pathKey,
  setIn,
  startsWith,
  type Values,
} from '../../formats/path.ts';
import type { Operation } from '../../schemas/operations.ts';
import type { Kept } from '../../schemas/resource.ts';
import { butane, type Format, unitPattern } from './format.ts';
import type { Part } from './parts.ts';
import { formPathOf, isTemplate, type Source, type System, systemOf } from './system.ts';
import { hasMask, masked, unmasked } from './template.ts';
import { writeFiles } from './write-files.ts';

/** A value that the config has no way to hold. It stays in its field, under this message. */
export class Unwritable extends Error {}

// One keystroke reads the same values several times.
const knownParts: Known<Map<string, Part>> = new WeakMap();
const knownMasks: Known<Values> = new WeakMap();

/** By a resource's values, then by the path of a form in them. */
type Known<Result> = WeakMap<Values, Map<string, Result>>;

/** A working copy of a resource's values. Tasks change it, and it records the form operations. */
export class Config {
  readonly operations: Operation[] = [];
  readonly system: System;
  readonly format: Format;
  readonly isTemplate: boolean;
  private readonly formPath: Path;
  private readonly kept: readonly Kept[];
  private values: Values;

  constructor(source: Source) {
    this.system = systemOf(source) ?? 'flatcar';
    this.format = this.system === 'cloud-init' ? writeFiles : butane;
    this.formPath = formPathOf(source);
    this.isTemplate = isTemplate(source);
    // Butane takes each value in one shape, so what its form can't hold is a mistake, and may be replaced.
    this.kept = (this.system === 'cloud-init' && source.parsed?.kept) || [];
    this.values = source.values;
    if (this.isTemplate)
      this.values = this.once(knownMasks, () =>
        setIn(this.values, this.formPath, masked(this.get(this.formPath))),
      );
  }

  /** The path of a field of the config. */
  at(...steps: Path): Path {
    return [...this.formPath, ...steps];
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

  /** What the text has at or around a field, in a shape or under an older name that the form lacks. */
  keptAt(path: Path): Kept | undefined {
    const stepsOf = (key: string) => key.replaceAll('-', '_').match(/[^.[\]]+/g) ?? [];
    return this.kept.find(({ key }) => key && startsWith(path.map(String), stepsOf(key)));
  }

  /** What the config puts on the machine, by its path there. */
  get parts(): ReadonlyMap<string, Part> {
    return this.once(knownParts, () => this.format.partsOf(this.values, this.formPath));
  }

  set(path: Path, value: unknown): void {
    if (isSame(this.get(path), value)) return;
    this.change(path, value, { path, value: this.asSource(path, value) });
  }

  /** Adds a row, at the end unless told otherwise, and gives its path. */
  add(list: Path, row: unknown, index = this.rows(list).length): Path {
    if (isExpression(this.get(list)))
      throw new Unwritable('Terraform supplies this list, so nothing can be added here.');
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
    return this.format.unit(this, name);
  }

  /** Sets `enabled` or `mask`. A unit that has nothing left but its name goes. */
  setUnit(name: string, key: 'enabled' | 'mask', value: boolean | undefined): void {
    const row = this.unit(name);
    if (!row)
      return void (value === undefined || this.add(this.at('systemd', 'units'), { name, [key]: value }));
    this.set([...row, key], value);
    this.dropIfOnlyNamed(row);
  }

  /** Once a unit's file is gone, nothing may go on starting it. */
  forgetUnitAt(path: string): void {
    const [, name, dropin] = unitPattern.exec(path) ?? [];
    if (name && !dropin && this.format === writeFiles) writeFiles.setEnabled(this, name, false);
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
    const kept = value === undefined ? undefined : this.keptAt(path);
    if (kept)
      throw new Unwritable(`${kept.key} is written in a way that has no form. Edit line ${kept.line}.`);
    this.values = setIn(this.values, path, value);
    this.operations.push(operation);
  }

  private asSource(path: Path, value: unknown): unknown {
    if (!this.isTemplate) return value;
    if (startsWith(path, this.formPath)) return unmasked(value);
    if (typeof value !== 'string' || !hasMask(value)) return value;
    throw new Unwritable('This is kept in a local file, where Terraform fills in no template values.');
  }

  private once<Result>(known: Known<Result>, make: () => Result): Result {
    const byForm = known.get(this.values) ?? new Map<string, Result>();
    const result = byForm.get(pathKey(this.formPath)) ?? make();
    known.set(this.values, byForm.set(pathKey(this.formPath), result));
    return result;
  }
}

function sortKey(path: Path): string {
  return path.map((step) => String(step).padStart(8, '0')).join('/');
}
