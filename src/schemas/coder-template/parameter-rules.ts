import type { Diagnostic } from '../../formats/diagnostic.ts';
import { parseJson } from '../../formats/json.ts';
import { coder06, duplicates, error, isSet, literalOf, setTo } from './common.ts';
import type { Parameter } from './parameter.ts';

type Validation = NonNullable<Parameter['validation']>;

/** The controls that each type can have. The first is the one that Coder picks by itself. */
const controls: Readonly<Record<string, { free: string[]; withOptions: string[] }>> = {
  string: { free: ['input', 'textarea'], withOptions: ['radio', 'dropdown'] },
  number: { free: ['input', 'slider'], withOptions: ['radio', 'dropdown'] },
  bool: { free: ['checkbox', 'switch'], withOptions: ['radio', 'dropdown'] },
  'list(string)': { free: ['tag-select'], withOptions: ['radio', 'multi-select'] },
};

/** Empty where the type is known only to Terraform. */
export function controlsFor({
  type = 'string',
  option,
}: {
  type?: unknown;
  option?: readonly unknown[];
}): string[] {
  if (typeof type !== 'string' || !Object.hasOwn(controls, type)) return [];
  return controls[type]?.[option?.length ? 'withOptions' : 'free'] ?? [];
}

/** The items of a JSON list of strings. */
export function parseList(value: string): string[] | undefined {
  const items = parseJson(value);
  return Array.isArray(items) && items.every((item) => typeof item === 'string') ? items : undefined;
}

export function checkParameter(parameter: Parameter, target: string): Diagnostic[] {
  const { type = 'string', option } = parameter;
  const found = [
    ...duplicates('duplicate-option', 'option', option, 'name'),
    ...duplicates('duplicate-option', 'option', option, 'value'),
    ...(target === coder06 ? [] : checkNewShape(parameter)),
  ];
  if (typeof type !== 'string') return found;
  return [
    ...found,
    ...checkOptions(parameter, type),
    ...checkValidation(parameter.validation ?? {}, type),
    ...checkDefault(parameter, type),
  ];
}

/** What 0.6.12 refuses, and later releases allow. */
export function checkOldShape({ default: initial, option = [], validation }: Parameter): Diagnostic[] {
  const found: Diagnostic[] = [];
  if (isSet(initial) === option.length > 0) {
    found.push(
      error('default-or-options', 'Provider 0.6 wants either a default or options, and not both.', [
        'default',
      ]),
    );
  }
  if (option.length > 64)
    found.push(error('too-many-options', 'Provider 0.6 takes at most 64 options.', ['option']));
  if (!validation) return found;
  const refuse = (message: string, ...keys: string[]): void => {
    found.push(error('invalid-validation', message, ['validation', ...keys]));
  };
  if (option.length > 0) refuse('Provider 0.6 takes options or validation, and not both.');
  if (isSet(validation.min) !== isSet(validation.max)) {
    refuse('Provider 0.6 wants both a minimum and a maximum.', isSet(validation.min) ? 'max' : 'min');
  }
  if (isSet(validation.error) && !isSet(validation.regex))
    refuse('Provider 0.6 takes an error message only with a pattern.', 'error');
  return found;
}

function checkNewShape(parameter: Parameter): Diagnostic[] {
  const { ephemeral, mutable, form_type, option } = parameter;
  const found: Diagnostic[] = [];
  if (ephemeral === true && !mutable) {
    const fix = setTo('Let it change', ['mutable'], true);
    found.push(
      error('ephemeral-parameter', 'A parameter for one build must be able to change.', ['mutable'], fix),
    );
  }
  if (ephemeral === true && !isSet(parameter.default)) {
    found.push(
      error('ephemeral-parameter', 'A parameter for one build needs a default to go back to.', ['default']),
    );
  }
  const allowed = controlsFor(parameter);
  if (typeof form_type === 'string' && allowed.length > 0 && !allowed.includes(form_type)) {
    const message = `${option?.length ? 'With' : 'Without'} options, this type takes ${allowed.join(' or ')}.`;
    found.push(error('invalid-control', message, ['form_type']));
  }
  return found;
}

export function typeFault(type: string, value: string): string | undefined {
  if (type === 'number' && !/^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i.test(value)) return 'Enter a number.';
  if (type === 'bool' && !/^([01tfTF]|true|True|TRUE|false|False|FALSE)$/.test(value))
    return 'Enter true or false.';
  return type === 'list(string)' && !parseList(value)
    ? 'Enter a JSON list of text, such as ["a", "b"].'
    : undefined;
}

function checkOptions({ option = [], form_type }: Parameter, type: string): Diagnostic[] {
  // The options of a multi-select are the list's items, and an expression may turn out to be one.
  if (form_type === 'multi-select' || typeof form_type === 'object') return [];
  return option.flatMap(({ value }, at) => {
    const known = literalOf(value);
    const fault = known !== undefined && typeFault(type, known);
    return fault ? [error('option-type', `This isn't a ${type}. ${fault}`, ['option', at, 'value'])] : [];
  });
}

function checkValidation(validation: Validation, type: string): Diagnostic[] {
  const { min, max, regex } = validation;
  const refuse = (key: string, message: string): Diagnostic[] => [
    error('invalid-validation', message, ['validation', key]),
  ];
  const misplaced = (['min', 'max', 'monotonic', 'regex'] as const).flatMap((key) => {
    const needed = key === 'regex' ? 'string' : 'number';
    return isSet(validation[key]) && type !== needed
      ? refuse(key, `Only a ${needed} can have this. Clear it, or change the type.`)
      : [];
  });
  if (misplaced.length > 0) return misplaced;
  if (typeof min === 'number' && typeof max === 'number' && min > max)
    return refuse('max', `Enter ${min} or more: no number fits this range.`);
  return regex && !validation.error ? refuse('error', 'A pattern needs an error message.') : [];
}

export function validationFault({ min, max }: Validation, type: string, value: string): string | undefined {
  if (type === 'bool') return value === 'true' || value === 'false' ? undefined : 'Enter true or false.';
  if (type !== 'number') return typeFault(type, value);
  if (!/^[-+]?\d+$/.test(value)) return 'Enter a whole number.';
  if (typeof min === 'number' && Number(value) < min) return `Enter ${min} or more.`;
  return typeof max === 'number' && Number(value) > max ? `Enter ${max} or less.` : undefined;
}

export function defaultRefused(parameter: Parameter, advice: string): Diagnostic {
  const cause = isSet(parameter.default)
    ? "The default doesn't fit this parameter."
    : 'With no default, the provider validates an empty value, and the push fails.';
  return error('invalid-default', `${cause} ${advice}`, ['default']);
}

function checkDefault(parameter: Parameter, type: string): Diagnostic[] {
  const { option = [], validation, form_type } = parameter;
  if (!isSet(parameter.default)) {
    const fault = validation && validationFault(validation, type, '');
    return fault ? [defaultRefused(parameter, fault)] : [];
  }
  const value = literalOf(parameter.default);
  if (value === undefined) return [];
  const fault = typeFault(type, value) ?? (validation && validationFault(validation, type, value));
  if (fault) return [defaultRefused(parameter, fault)];
  const offered = option.map((row) => literalOf(row.value));
  if (offered.length === 0 || offered.includes(undefined) || typeof form_type === 'object') return [];
  const chosen = form_type === 'multi-select' ? (parseList(value) ?? []) : [value];
  const stray = chosen.find((item) => !offered.includes(item));
  const message = `"${stray}" isn't the value of an option. Choose ${offered.join(', ')}.`;
  return stray === undefined ? [] : [error('default-not-an-option', message, ['default'])];
}
