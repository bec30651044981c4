import type { RepoFile } from '../../../formats/terraform/repo.ts';
import { typeText } from '../../../formats/terraform/types.ts';
import {
  type BlockFacts,
  catalogue,
  type ListedModule,
  type ModuleInput,
} from '../../../schemas/coder-template/modules/catalogue.ts';

export function standInFolder({ name }: ListedModule): string {
  return `.terraform/catalogue/${name}/`;
}

/** For each listed module, one that has only what the catalogue knows, so that a call of it can be evaluated. */
export const standIns: readonly RepoFile[] = catalogue.map((listed) => ({
  path: `${standInFolder(listed)}main.tf`,
  text: [
    ...listed.inputs.map(variable),
    block(
      'locals',
      Object.fromEntries(Object.entries(listed.locals).map(([name, table]) => [name, JSON.stringify(table)])),
    ),
    ...listed.parameters.map(parameter),
    ...listed.apps.map((facts, at) => block(`resource "coder_app" "app${at}"`, facts)),
    ...listed.outputs.map((name) => output(name, listed)),
  ].join('\n'),
}));

function variable({ name, type, default: initial, choices }: ModuleInput): string {
  const validation =
    choices &&
    block('validation', {
      condition: `var.${name} == null || contains(${JSON.stringify(choices)}, tostring(var.${name}))`,
      error_message: JSON.stringify(`It takes only ${choices.map((choice) => choice || '""').join(', ')}.`),
    });
  return block(`variable "${name}"`, { type: typeText(type), default: initial }, validation);
}

function parameter({ options, option_name = 'option.value', output: _output, ...facts }: BlockFacts): string {
  const content = block('content', { name: option_name, value: 'option.value' });
  return block(
    `data "coder_parameter" ${facts.name}`,
    facts,
    options && block('dynamic "option"', { for_each: options }, content),
  );
}

/** The stand-in doesn't declare the module that it refers to, so any output but an answer is unknown by that name. */
function output(name: string, { name: module, parameters }: ListedModule): string {
  const asked = parameters.find((facts) => facts.output === name)?.name;
  const value = asked ? `data.coder_parameter.${JSON.parse(asked)}.value` : `module.${module}.${name}`;
  return block(`output "${name}"`, { value });
}

function block(header: string, facts: BlockFacts, nested = ''): string {
  const lines = Object.entries(facts).flatMap(([name, value]) => (value ? [`${name} = ${value}\n`] : []));
  return `${header} {\n${lines.join('')}${nested}}\n`;
}
