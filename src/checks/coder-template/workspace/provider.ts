import type { TemplateObject } from '../../../formats/template/types.ts';
import { dependingOn, Unknown } from '../../../formats/template/unknown.ts';
import { asList, own } from '../../../formats/template/values.ts';
import { nestedBlocks } from '../../../formats/terraform/nested-blocks.ts';
import type { Scope } from '../../../formats/terraform/scope.ts';
import { textOf } from './shown.ts';

/** What the owner has entered. */
export interface Choices {
  workspaceName?: string;
  ownerName?: string;
  /** What whoever pushes the template gives its variables, by `var.NAME`. */
  variables?: Readonly<Record<string, string>>;
  groups?: readonly string[];
  /** By the parameter's name, as Coder keeps them: a list is JSON. */
  answers?: Readonly<Record<string, string>>;
}

/** The attributes that the providers would give a block, as a new workspace first starts. The rest are unknown. */
export function attributesOf(
  instance: Scope,
  { workspaceName, ownerName, groups = [], answers = {} }: Choices,
): TemplateObject | undefined {
  switch (instance.block?.labels[0]) {
    case 'coder_workspace':
      return {
        ...(workspaceName && { name: workspaceName }),
        start_count: 1,
        transition: 'start',
        prebuild_count: 0,
        is_prebuild: false,
        is_prebuild_claim: false,
        // Where the provider had it before `coder_workspace_owner`.
        owner_groups: asList([...groups]),
      };
    case 'coder_workspace_owner':
      return { ...(ownerName && { name: ownerName }), groups: asList([...groups]) };
    case 'coder_task':
      return { enabled: false, prompt: '' };
    case 'coder_parameter':
      return parameterAttributes(instance, answers);
    case 'docker_image':
      return { name: instance.argument('name') ?? null };
    default:
      return undefined;
  }
}

/** Those that are the same at every start, whoever the owner is and whatever they answer. */
export function certainAttributesOf(instance: Scope): TemplateObject | undefined {
  const type = instance.block?.labels[0];
  if (type === 'coder_workspace') return { start_count: 1, transition: 'start' };
  return type === 'coder_parameter' ? { name: instance.argument('name') ?? null } : undefined;
}

/** Those, and the value of each parameter that has a default. */
export function defaultAttributesOf(instance: Scope): TemplateObject | undefined {
  const hasDefault = instance.block?.labels[0] === 'coder_parameter' && textOf(instance.argument('default'));
  return hasDefault ? parameterAttributes(instance, {}) : certainAttributesOf(instance);
}

function parameterAttributes(instance: Scope, answers: NonNullable<Choices['answers']>): TemplateObject {
  const text = (scope: Scope, argument: string): TemplateObject[string] => {
    const value = scope.argument(argument);
    return value instanceof Unknown ? value : (textOf(value) ?? '');
  };
  const name = text(instance, 'name');
  const { blocks, unknown } = nestedBlocks(instance, 'option');
  const options = blocks.map((option) =>
    Object.fromEntries(['name', 'value', 'description', 'icon'].map((key) => [key, text(option, key)])),
  );
  const answer = typeof name === 'string' ? own(answers, name) : undefined;
  return {
    name,
    display_name: text(instance, 'display_name'),
    default: text(instance, 'default'),
    option: unknown ? dependingOn(unknown) : asList(options),
    value: answer ?? text(instance, 'default'),
  };
}
