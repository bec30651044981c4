import { body, type HclItems, type HclSyntax } from '../../formats/hcl/tree.ts';
import { cloudConfigHeader } from '../../schemas/cloud-config/document.ts';
import { listKeys } from '../../schemas/cloud-config/lists.ts';
import type { CloudConfigResource } from '../../schemas/cloud-config/resource.ts';
import { module2016 } from '../../schemas/cloud-config/targets.ts';
import type { Document } from '../renderer.ts';
import { configFileOf, plainTerraform } from '../templating/config-file.ts';
import { configTree } from './config-tree.ts';
import { moduleCall } from './module/call.ts';
import { inputFileOf, inputTree, isInline } from './module/inputs.ts';

export function writeCloudConfig(resource: CloudConfigResource): Document[] {
  const { values, target } = resource;
  const { file, omit, syntax = '0.11' } = values.terraform ?? {};
  const code = (syntax: HclSyntax, items: HclItems): Document => ({
    format: 'hcl',
    path: file || 'main.tf',
    syntax,
    body: body(items),
  });
  if (target === module2016) {
    const inputs = listKeys.flatMap((key): Document[] => {
      const root = isInline(values, key) ? undefined : inputTree(values, key);
      return root ? [{ format: 'yaml', path: inputFileOf(values, key), root }] : [];
    });
    return [code(syntax, moduleCall(resource)), ...inputs];
  }
  return omit ? [config(resource)] : [config(resource), code('current', plainTerraform(resource))];
}

function config({ values, target }: CloudConfigResource): Document {
  const path = configFileOf(values);
  if (values.text !== undefined)
    return { format: 'text', path, language: 'yaml', text: values.text, field: ['text'] };
  const root = configTree(values, { target, template: values.template?.enabled });
  return { format: 'yaml', path, header: cloudConfigHeader, root };
}
