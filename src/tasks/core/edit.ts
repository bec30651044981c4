import type { ValueEdit } from '../../formats/diagnostic.ts';
import { getIn, isSame, type Path, setIn, startsWith, type Values } from '../../formats/path.ts';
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
  private touched: Path[] = [];

  /** `isRepeatable`: the operations stand in for those of the keystroke before. */
  type(
    now: Source,
    edit: (source: Source) => Operation[],
  ): { operations: Operation[]; isRepeatable: boolean } {
    const start = this.start ?? now;
    const operations = edit(start);
    if (operations.some((operation) => 'type' in operation && operation.type !== 'remove')) {
      const restored = this.touchedAsIn(start.values);
      [this.start, this.touched] = [undefined, []];
      return { operations: [...restored, ...operations], isRepeatable: false };
    }
    this.start = start;
    let { values } = start;
    for (const operation of operations) {
      const { path, value } = 'type' in operation ? listWithout(values, operation.path) : operation;
      values = setIn(values, path, value);
      if (!this.touched.some((known) => startsWith(path, known)))
        this.touched = [...this.touched.filter((known) => !startsWith(known, path)), path];
    }
    return { operations: this.touchedAsIn(values), isRepeatable: true };
  }

  private touchedAsIn(values: Values): Operation[] {
    return this.touched.map((path) => ({ path, value: getIn(values, path) }));
  }
}

/** Removing a row can't be repeated or taken back, and setting its whole list can. */
function listWithout(values: Values, row: Path): ValueEdit {
  const path = row.slice(0, -1);
  const rest = [getIn(values, path)].flat().filter((_, index) => index !== row.at(-1));
  return { path, value: rest.length > 0 ? rest : undefined };
}

function asShown<Value>(config: Config, value: Value): Value {
  return config.isTemplate ? unmasked(value) : value;
}
