import { getIn, isSame, type Path, pathKey, type Values } from '../../formats/path.ts';
import { group } from '../../schemas/builders.ts';
import type { GroupField } from '../../schemas/field.ts';
import type { Operation } from '../../schemas/operations.ts';
import { Config, Unwritable } from './config.ts';
import type { Source } from './system.ts';
import type { Task } from './task.ts';
import { hasUnclosedPart, masked, unmasked } from './template.ts';

/** One entry of one task. */
export interface Place {
  task: Task;
  index: number;
}

/** An entry as the overview shows it. */
export interface Summary {
  title: string;
  facts: string;
  parts: Path[];
}

export function summariesOf(config: Config, task: Task): Summary[] {
  return task.entries(config).map(({ title, facts, parts }) => ({
    ...asShown(config, { title, facts: facts.filter(Boolean).join(' · ') }),
    parts: parts.filter((part) => part !== undefined),
  }));
}

export function formOf(source: Source, { task, index }: Place): { root: GroupField; values: Values } {
  const config = new Config(source);
  const settings = Object.entries(task.entries(config)[index]?.settings() ?? {}).flatMap(([key, setting]) =>
    setting ? [{ key, ...setting }] : [],
  );
  return {
    root: group(Object.fromEntries(settings.map(({ key, field }) => [key, field])), {
      label: task.title,
      scope: (_, outer) => ({ ...outer, template: config.isTemplate }),
    }),
    values: Object.fromEntries(settings.map(({ key, value }) => [key, asShown(config, value)])),
  };
}

/** What changes one setting. Throws `Unwritable`. */
export function settingEdit(
  source: Source,
  { task, index }: Place,
  key: string,
  value: unknown,
): Operation[] {
  return edited(source, (config) => {
    if (config.isTemplate && hasUnclosedPart(value))
      throw new Unwritable('Finish the template value, as in `${name}`. For the text itself, write `$${`.');
    const setting = task.entries(config)[index]?.settings()[key];
    const next = config.isTemplate ? masked(value) : value;
    if (setting && !isSame(next, setting.value)) setting.set(next);
  });
}

export function addition(source: Source, task: Task, label: string): Operation[] {
  return edited(source, (config) =>
    task
      .starters?.(config)
      .find((starter) => starter.label === label)
      ?.add(),
  );
}

export function removal(source: Source, { task, index }: Place): Operation[] {
  return edited(source, (config) => {
    const entry = task.entries(config)[index];
    const paths = [...config.parts.keys()];
    if (entry?.remove) entry.remove();
    else config.remove(...(entry?.parts ?? []));
    for (const path of paths.filter((known) => !config.parts.has(known))) config.forgetUnitAt(path);
  });
}

export function edited(source: Source, change: (config: Config) => void): Operation[] {
  const config = new Config(source);
  change(config);
  return config.operations;
}

/**
 * The keystrokes of one visit to a field. Each is made to the config from before the first, so a value that is
 * cleared and retyped keeps its line, and a half-typed name takes no references from another.
 */
export class Visit {
  private start?: Source;
  private touched = new Map<string, Path>();

  /** `isRepeatable`: the operations stand in for those of the keystroke before. */
  type(
    now: Source,
    edit: (source: Source) => Operation[],
  ): { operations: Operation[]; isRepeatable: boolean } {
    const start = this.start ?? now;
    const operations = edit(start);
    if (operations.some((operation) => 'type' in operation)) {
      const restored = this.restoring(start);
      [this.start, this.touched] = [undefined, new Map()];
      return { operations: [...restored, ...operations], isRepeatable: false };
    }
    this.start = start;
    for (const { path } of operations) this.touched.set(pathKey(path), path);
    const byPath = new Map([...this.restoring(start), ...operations].map((one) => [pathKey(one.path), one]));
    return { operations: [...byPath.values()], isRepeatable: true };
  }

  private restoring({ values }: Source): Operation[] {
    return [...this.touched.values()].map((path) => ({ path, value: getIn(values, path) }));
  }
}

function asShown<Value>(config: Config, value: Value): Value {
  return config.isTemplate ? unmasked(value) : value;
}
