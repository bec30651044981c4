import { RE2JS } from 're2js';
import { Unknown } from '../../../formats/template/unknown.ts';
import { own } from '../../../formats/template/values.ts';
import { nestedBlocks } from '../../../formats/terraform/nested-blocks.ts';
import type { Scope } from '../../../formats/terraform/scope.ts';
import {
  controlsFor,
  parseList,
  typeFault,
  validationFault,
} from '../../../schemas/coder-template/parameter-rules.ts';
import { type Shown, shown, textOf } from './shown.ts';

/** A parameter as Coder puts it to a workspace's owner. */
export interface Question {
  name: string;
  /** Its block's label. Unset in a module, as the form has no row for it. */
  label?: string;
  title: string;
  description: string;
  order: number;
  control: string;
  isNumber: boolean;
  /** The owner's answer, or else the default. */
  value: Shown;
  options: { name: string; value: string; description: string }[];
  /** What further options depend on. */
  moreOptions?: string[];
  min?: number;
  max?: number;
  remarks: string[];
  /** Why Coder would refuse the value. */
  fault?: string;
}

interface Validation {
  min?: number;
  max?: number;
  monotonic?: string;
  regex?: string;
  error?: string;
}

export function questionOf(parameter: Scope, answers: Readonly<Record<string, string>>): Question {
  const text = (name: string): string | undefined => textOf(parameter.argument(name));
  const label = parameter.block?.labels[1] ?? '';
  const [name, type] = [text('name') ?? label, text('type') ?? 'string'];
  const { options, moreOptions } = optionsOf(parameter);
  const [usual = 'input'] = controlsFor({ type, option: moreOptions ? [{}] : options });
  const initial = parameter.argument('default') ?? null;
  const answer = own(answers, name);
  const validation = validationOf(parameter);
  const question: Question = {
    name,
    label: parameter.module.call ? undefined : label,
    title: text('display_name') || name,
    description: text('description') ?? '',
    order: Number(text('order')) || 0,
    control: text('form_type') || usual,
    isNumber: type === 'number',
    value: shown(answer ?? initial),
    options,
    moreOptions,
    min: validation?.min,
    max: validation?.max,
    remarks: remarksOn(parameter, initial === null, validation),
  };
  // Nobody is told off for a question that they haven't got to.
  const isOpen = answer === undefined && (initial === null || initial instanceof Unknown);
  return isOpen ? question : { ...question, fault: faultOf(question, type, validation) };
}

function optionsOf(parameter: Scope): Pick<Question, 'options' | 'moreOptions'> {
  const { blocks, unknown } = nestedBlocks(parameter, 'option');
  const all = blocks.map((option) => {
    const [name, value, description] = ['name', 'value', 'description'].map((key) =>
      shown(option.argument(key)),
    );
    return {
      name: name?.text ?? '',
      value: value?.text ?? '',
      description: description?.text ?? '',
      dependsOn: value?.dependsOn,
    };
  });
  const missing = [shown(unknown), ...all].flatMap(({ dependsOn = [] }) => dependsOn);
  const options = new Map(
    all.flatMap(({ dependsOn, ...option }) => (dependsOn ? [] : [[option.value, option]])),
  );
  return {
    options: [...options.values()],
    moreOptions: missing.length > 0 ? [...new Set(missing)] : undefined,
  };
}

/** A limit that is unknown isn't checked. */
function validationOf(parameter: Scope): Validation | undefined {
  const [block] = nestedBlocks(parameter, 'validation').blocks;
  if (!block) return undefined;
  const [min, max, monotonic, regex, error] = ['min', 'max', 'monotonic', 'regex', 'error'].map((key) =>
    textOf(block.argument(key)),
  );
  const number = (text: string | undefined): number | undefined => (text ? Number(text) : undefined);
  return { min: number(min), max: number(max), monotonic, regex, error };
}

function remarksOn(
  parameter: Scope,
  isRequired: boolean,
  { min, max, monotonic, regex }: Validation = {},
): string[] {
  const mutable = parameter.argument('mutable');
  const remarks = [
    isRequired && 'Required',
    !(mutable instanceof Unknown) && textOf(mutable) !== 'true' && "Can't change later",
    textOf(parameter.argument('ephemeral')) === 'true' && 'For one build only',
    min !== undefined && `At least ${min}`,
    max !== undefined && `At most ${max}`,
    monotonic && (monotonic === 'increasing' ? 'Can only grow' : 'Can only shrink'),
    regex && `Matches ${regex}`,
  ];
  return remarks.flatMap((remark) => remark || []);
}

function faultOf(
  { value: { text }, control, options, moreOptions }: Question,
  type: string,
  validation?: Validation,
): string | undefined {
  const chosen = control === 'multi-select' ? (parseList(text) ?? [text]) : [text];
  const stray = chosen.find((item) => !options.some(({ value }) => value === item));
  if (stray !== undefined && options.length > 0 && !moreOptions)
    return `"${stray}" isn't one of the options. Choose another.`;
  if (!validation) return typeFault(type, text);

  const { min, max, regex, error } = validation;
  if (type === 'string')
    return regex && !matches(regex, text) ? error || `It must match ${regex}.` : undefined;
  const fault = validationFault({ min, max }, type, text);
  const filled: Record<string, string> = { min: String(min ?? 0), max: String(max ?? 0), value: text };
  return fault && error && type === 'number'
    ? error.replace(/\{(min|max|value)\}/g, (_, key) => filled[key] ?? '')
    : fault;
}

/** A pattern that isn't valid is the template's fault, which its own checks report. */
function matches(pattern: string, text: string): boolean {
  try {
    return RE2JS.compile(pattern).matcher(text).find();
  } catch {
    return true;
  }
}
