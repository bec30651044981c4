import { folderOf } from '../../../formats/file-path.ts';
import {
  attribute,
  blank,
  block,
  body,
  call,
  expr,
  type HclItem,
  type HclItems,
  type HclSyntax,
  type HclValue,
  object,
  tuple,
} from '../../../formats/hcl/tree.ts';
import { providerVersions, terraform011Targets } from '../../../schemas/ignition/targets.ts';
import type { HclDocument } from '../../renderer.ts';
import { inputVariables, nodesMap, templateProviderPin } from '../../templating/hcl.ts';
import { awsInstance } from '../../templating/instance.ts';
import { type Node, nodesOf } from '../../templating/nodes.ts';
import { ctConfigBlocks, labelFor, pathInTerraform, usesTemplateFile } from './ct-config.ts';
import { type IgnitionResource, outputFileName, partsOf } from './parts.ts';

export function terraformDocuments(resource: IgnitionResource): HclDocument[] {
  const { file = 'main.tf', omit, instance } = resource.values.terraform ?? {};
  const syntax: HclSyntax = terraform011Targets.includes(resource.target) ? '0.11' : 'current';
  const document = (path: string, items: HclItems): HclDocument => ({
    format: 'hcl',
    path,
    syntax,
    body: body(items),
  });
  if (resource.target === 'butane') return instance ? [document(file, transpiledFileInstance(resource))] : [];
  if (omit) return [];
  const code = [
    ...inputVariables(resource.values.template, syntax),
    ...(syntax === '0.11' ? legacyBlocks(resource) : currentBlocks(resource)),
  ];
  const pins = providerPins(resource, syntax);
  const pinsFile = `${folderOf(file)}providers.tf`;
  return file === pinsFile
    ? [document(file, [...pins, blank, ...code])]
    : [document(file, code), document(pinsFile, pins)];
}

function currentBlocks(resource: IgnitionResource): HclItems {
  const forEach = nodesMap(resource.values.template);
  const config = `data.ct_config.${labelFor(resource)}`;
  return [
    ...ctConfigBlocks(resource, { forEach }),
    blank,
    forEach
      ? instanceBlock(resource, expr('each.value.rendered'), { forEach: expr(config) })
      : instanceBlock(resource, expr(`${config}.rendered`), {}),
  ];
}

/** Terraform 0.11 has no `for_each`, and `count` would renumber machines when one goes. */
function legacyBlocks(resource: IgnitionResource): HclItems {
  const nodes = nodesOf(resource.values.template);
  return (nodes.length > 0 ? nodes : [undefined]).flatMap((node) => [
    ...ctConfigBlocks(resource, { node }),
    blank,
    instanceBlock(resource, expr(`data.ct_config.${labelFor(resource, node)}.rendered`), { node }),
    blank,
  ]);
}

/** Butane runs before Terraform does, so the instance reads the exported Ignition file. */
function transpiledFileInstance(resource: IgnitionResource): HclItems {
  const names = nodesOf(resource.values.template).map(({ name }) => name);
  const path =
    names.length > 0
      ? pathInTerraform(resource, '', expr('each.key'), '.ign')
      : pathInTerraform(resource, outputFileName(resource, undefined));
  const forEach = names.length > 0 ? call('toset', tuple(names)) : undefined;
  return [instanceBlock(resource, call('file', path), { forEach })];
}

function instanceBlock(
  resource: IgnitionResource,
  userData: HclValue,
  { forEach, node }: { forEach?: HclValue; node?: Node },
): HclItem | undefined {
  const instance = resource.values.terraform?.instance;
  const written =
    instance && awsInstance(instance, labelFor(resource, node, instance.label), userData, forEach);
  return written && { ...written, rows: node && [node.field] };
}

function providerPins(resource: IgnitionResource, syntax: HclSyntax): HclItems {
  const version = providerVersions[resource.target];
  const needsTemplate = partsOf(resource).some((part) => usesTemplateFile(resource, part));
  if (syntax === '0.11') {
    const pin = block('provider', ['ct'], [attribute('version', version)]);
    return [pin, blank, needsTemplate && templateProviderPin];
  }
  const providers = [
    attribute('ct', object({ source: 'poseidon/ct', version })),
    needsTemplate && attribute('template', object({ source: 'hashicorp/template', version: '~> 2.2' })),
  ];
  return [block('terraform', [], [block('required_providers', [], providers)])];
}
