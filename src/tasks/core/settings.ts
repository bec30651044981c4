import { z } from 'zod';
import type { Path } from '../../formats/path.ts';
import { hasPlaceholder } from '../../machine/placeholder.ts';
import { code, list, map, select, text, toggle } from '../../schemas/builders.ts';
import type { CodeOptions, Field, FieldOptions, TextOptions } from '../../schemas/field.ts';
import { type Config, Unwritable } from './config.ts';
import type { File } from './file.ts';
import { firstOf, type Slot, strict } from './slot.ts';
import { hasMask } from './template.ts';

/** One field of a task's form, with its value in the config and the way to change that. */
export interface Setting {
  field: Field;
  value: unknown;
  set(value: unknown): void;
}

type Options = Omit<TextOptions, 'expression' | 'check'>;

export function textSetting(slot: Slot, options: Options): Setting {
  return {
    field: text({ ...options, check: checkOf(slot, (whole) => [whole.trim()]) }),
    value: firstOf(slot),
    set: (value) => slot.write([...textsOf([value]), ...slot.read().slice(1)]),
  };
}

/** A name that other things are found by, so one that is wrong or missing is never written. */
export function nameSetting(slot: Slot, options: Options): Setting {
  return {
    ...textSetting(slot, { required: true, common: true, ...options }),
    set(value) {
      const [name] = textsOf([value]);
      if (!name) throw new Unwritable(`${options.label} is required.`);
      if (name !== firstOf(slot)) strict(slot).write([name]);
    },
  };
}

/** Several short texts in one field. A comma parts them too, unless it may be part of one. */
export function wordsSetting(slot: Slot, options: Options, joiner: ', ' | ' ' = ', '): Setting {
  const split = (whole: string): string[] =>
    whole.match(joiner === ' ' ? /(?:"[^"]*"?|[^\s"])+/g : /[^\s,;]+/g) ?? [];
  return {
    field: text({ ...options, check: checkOf(slot, split) }),
    value: slot.read().join(joiner) || undefined,
    set: (value) => slot.write(textsOf([value]).flatMap(split)),
  };
}

export function listSetting(slot: Slot, item: Options, options: FieldOptions): Setting {
  const rows = slot.read();
  return {
    field: list(text({ ...item, check: checkOf(slot, (whole) => [whole.trim()]) }), options),
    value: rows.length > 0 ? rows : undefined,
    set: (value) => slot.write(textsOf(Array.isArray(value) ? value : [])),
  };
}

/** `NAME=value` texts as a table. A row is written once it has a name. */
export function pairsSetting(
  slot: Slot,
  name: Options & { pattern: RegExp; advice: string },
  options: FieldOptions,
): Setting {
  const { pattern, advice, ...nameOptions } = name;
  const old = slot.read();
  const pairOf = (whole: string): { key?: string; value?: string } => {
    const [, key, value] = /^([^=]*?)\s*(?:=(.*))?$/s.exec(whole) ?? [];
    return { key, value: value || undefined };
  };
  return {
    field: map(
      { ...nameOptions, check: z.string().regex(pattern, advice) },
      text({ label: 'Value' }),
      options,
    ),
    value: old.length > 0 ? old.map(pairOf) : undefined,
    set(rows) {
      const pairs: ReturnType<typeof pairOf>[] = Array.isArray(rows) ? rows : [];
      const texts = pairs.flatMap(({ key, value }) => {
        const same = old.find((whole) => pairOf(whole).key === key && pairOf(whole).value === value);
        if (key && !same && !pattern.test(key) && !hasMask(key)) throw new Unwritable(advice);
        return same ?? (key ? `${key}=${value ?? ''}` : []);
      });
      slot.write(texts);
    },
  };
}

/** `labels` has the usual values. Any other that the file holds is offered as it stands. */
export function choiceSetting(slot: Slot, labels: Record<string, string>, options: FieldOptions): Setting {
  const value = firstOf(slot);
  const choices = [...new Set([...Object.keys(labels), ...(value ? [value] : [])])];
  return {
    field: select(choices, { ...options, optionLabels: labels }),
    value,
    set(next) {
      if (next === undefined && options.required) throw new Unwritable(`${options.label} is required.`);
      slot.write(textsOf([next]));
    },
  };
}

export function toggleSetting(isOn: boolean, set: (isOn: boolean) => void, options: FieldOptions): Setting {
  return { field: toggle(options), value: isOn, set: (value) => set(value === true) };
}

/** A button among the fields. */
export function action(title: string, run: () => void): Setting {
  return { field: toggle({ label: title, widget: 'action', common: true }), value: undefined, set: run };
}

/** On while the slot has `word`. Its other texts stay. */
export function hasSetting(slot: Slot, word: string, options: FieldOptions): Setting {
  const others = slot.read().filter((other) => other !== word);
  return toggleSetting(
    slot.read().includes(word),
    (isOn) => slot.write(isOn ? [...others, word] : others),
    options,
  );
}

/** A true or false of the spec that is off while unset. */
export function flagSetting(config: Config, path: Path, options: FieldOptions): Setting {
  return toggleSetting(config.get(path) === true, (isOn) => config.set(path, isOn || undefined), options);
}

export function codeSetting(file: File, options: Omit<CodeOptions, 'expression'>): Setting {
  return {
    field: code(options),
    value: file.text,
    set(value) {
      file.text = typeof value === 'string' ? value : '';
    },
  };
}

function textsOf(values: unknown[]): string[] {
  return values.flatMap((value) => (typeof value === 'string' && value.trim() ? value.trim() : []));
}

/** What the file has already and some other tool will fill in isn't ours to judge. */
function checkOf(slot: Slot, split: (whole: string) => string[]): z.ZodType<string, string> | undefined {
  const { problem } = slot;
  if (!problem) return undefined;
  return z.string().superRefine((whole, context) => {
    const judged = split(whole).filter(
      (part) => part && !(hasPlaceholder(part) && slot.read().includes(part)),
    );
    const message = judged.map(problem).find(Boolean);
    if (message) context.addIssue({ code: 'custom', message });
  });
}
