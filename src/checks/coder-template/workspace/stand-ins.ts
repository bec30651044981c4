import type { RepoFile } from '../../../formats/terraform/repo.ts';
import {
  type BlockFacts,
  catalogue,
  type ListedModule,
} from '../../../schemas/coder-template/modules/catalogue.ts';

export function standInFolder({ name }: ListedModule): string {
  return `.terraform/catalogue/${name}/`;
}

/** For each listed module, one that has only its inputs, parameters and apps, so that a call of it can be evaluated. */
export const standIns: readonly RepoFile[] = catalogue.map((listed) => ({
  path: `${standInFolder(listed)}main.tf`,
  text: [
    ...listed.inputs.map(({ name, default: initial }) => block(`variable "${name}"`, { default: initial })),
    ...listed.parameters.map((facts) => block(`data "coder_parameter" ${facts.name}`, facts)),
    ...listed.apps.map((facts, at) => block(`resource "coder_app" "app${at}"`, facts)),
  ].join('\n'),
}));

function block(header: string, { options, ...facts }: BlockFacts): string {
  const lines = Object.entries(facts).flatMap(([name, value]) => (value ? [`${name} = ${value}`] : []));
  const option = `dynamic "option" {\nfor_each = ${options}\ncontent {\nname = option.value\nvalue = option.value\n}\n}`;
  return [`${header} {`, ...lines, ...(options ? [option] : []), '}\n'].join('\n');
}
