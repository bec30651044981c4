import {
  attribute,
  blank,
  block,
  expr,
  type HclItem,
  type HclItems,
  type HclValue,
} from '../../formats/hcl/tree.ts';
import type { Resource } from '../../schemas/resource.ts';
import type { ConfigFileValues } from '../../schemas/templating/config-file.ts';
import { inputVariables, modulePath, nodesMap, readFile, templateArguments } from './hcl.ts';
import { asLabel, awsInstance } from './instance.ts';

export type ConfigFileResource = Resource<ConfigFileValues>;

export const defaultConfigFile = 'cloud-config.yaml';
export const userDataSuffix = '_user_data';

export function configFileOf({ file }: ConfigFileValues): string {
  return file || defaultConfigFile;
}

export function labelOf({ name, values }: ConfigFileResource, chosen?: string): string {
  return asLabel(chosen || values.terraform?.label || name);
}

/** Code that reads the config and gives it as an output. It needs no provider but for the instance. */
export function plainTerraform(resource: ConfigFileResource): HclItems {
  const { template } = resource.values;
  const variables = template?.enabled ? templateArguments(template) : undefined;
  const text = readFile(modulePath(configFileOf(resource.values)), variables);
  const label = labelOf(resource);
  const name = label + userDataSuffix;
  const output = (value: string): HclItem => ({
    ...block('output', [name], [attribute('value', expr(value))]),
    rows: [['terraform', 'label']],
  });
  const forEach = nodesMap(template);
  if (!forEach) {
    return [
      ...inputVariables(template),
      block('locals', [], [attribute(name, text, ['file'])]),
      instanceBlock(resource, expr(`local.${name}`)),
      output(`local.${name}`),
    ];
  }
  const perNode = [
    attribute('for_each', forEach, ['template', 'nodes']),
    blank,
    attribute('input', text, ['file']),
  ];
  return [
    ...inputVariables(template),
    { ...block('resource', ['terraform_data', label], perNode), labelField: ['terraform', 'label'] },
    instanceBlock(resource, expr('each.value.input'), expr(`terraform_data.${label}`)),
    output(`{ for name, node in terraform_data.${label} : name => node.input }`),
  ];
}

export function instanceBlock(
  resource: ConfigFileResource,
  userData: HclValue,
  forEach?: HclValue,
): HclItem | undefined {
  const instance = resource.values.terraform?.instance;
  return instance && awsInstance(instance, labelOf(resource, instance.label), userData, forEach);
}
