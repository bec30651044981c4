import { folderOf } from '../../../formats/file-path.ts';
import {
  attribute,
  block,
  body,
  call,
  expr,
  type HclItem,
  object,
  tuple,
} from '../../../formats/hcl/tree.ts';
import { groupOf } from '../../../schemas/field.ts';
import { type CloudId, runsOn } from '../../../schemas/ignition/runs-on.ts';
import type { Document, HclDocument } from '../../renderer.ts';
import { groupToYaml } from '../../values-to-yaml.ts';
import { labelFor, pathInTerraform } from '../resource/ct-config.ts';
import { type IgnitionResource, outputFileName } from '../resource/parts.ts';
import type { Machines } from './clouds/cloud.ts';
import { cloudFileOf, fleetOf, settingsFileOf } from './fleet.ts';
import { cloudOf, cloudWriters, scriptedPlatformOf, settingsOf } from './platforms.ts';

/** The resource's Terraform `code`, and the sources that hold its platform. */
export function withRunsOn(resource: IgnitionResource, code: HclDocument[]): Document[] {
  const { target, values } = resource;
  if (scriptedPlatformOf(resource)) {
    const root = groupToYaml(groupOf(runsOn), values.runsOn ?? {}, ['runsOn'], { target });
    return [...code, { format: 'yaml', path: settingsFileOf(resource), root }];
  }
  const cloud = cloudOf(resource);
  if (!cloud || hasTwoInstances(resource)) return code;

  const path = cloudFileOf(resource);
  const { name, source, version, settings } = cloudWriters[cloud].provider;
  const pin = body([attribute(name, object({ source, version }))]).map((item) => ({ ...item, yields: true }));
  const withProvider = (document: HclDocument): HclDocument => ({
    ...document,
    body: body([
      ...document.body.map((item) => withPin(item, pin)),
      settings && block('provider', [name], settings),
    ]),
  });
  // A module has one list of providers, and one with a `ct_config` has begun it.
  const noPins = block('terraform', [], [block('required_providers', [], [])]);
  const files = code.some(hasPinsIn)
    ? code
    : [...code, hclDocument(`${folderOf(path)}providers.tf`, [noPins])];
  const pinned = files.map((document) => (hasPinsIn(document) ? withProvider(document) : document));
  return [hclDocument(path, cloudBlocks(resource, cloud)), ...pinned];
}

/** The bare instance of the Terraform settings would be a second `aws_instance` of the same name. */
export function hasTwoInstances(resource: IgnitionResource): boolean {
  return cloudOf(resource) === 'aws' && resource.values.terraform?.instance !== undefined;
}

export function cloudBlocks<Id extends CloudId>(resource: IgnitionResource, id: Id): HclItem[] {
  return body(cloudWriters[id].blocks(machinesOf(resource), settingsOf(resource, id)));
}

/** The address of the `ct_config` that gives the user data. Without one, the code reads the exported files. */
export function ctConfigOf(resource: IgnitionResource): string | undefined {
  const hasBlock = resource.target !== 'butane' && !resource.values.terraform?.omit;
  return hasBlock ? `data.ct_config.${labelFor(resource)}` : undefined;
}

function machinesOf(resource: IgnitionResource): Machines {
  const [fleet, config] = [fleetOf(resource), ctConfigOf(resource)];
  const pathOf: Machines['pathOf'] = (file) => pathInTerraform(resource, file);
  if (!fleet.hasNodes) {
    const file = pathOf(outputFileName(resource, undefined));
    const userData = config ? expr(`${config}.rendered`) : call('file', file);
    return { ...fleet, pathOf, machineName: fleet.name, userData };
  }
  const key = expr('each.key');
  return {
    ...fleet,
    pathOf,
    machineName: key,
    forEach: config ? expr(config) : call('toset', tuple(fleet.members.map(({ name }) => name))),
    userData: config ? expr('each.value.rendered') : call('file', pathInTerraform(resource, '', key, '.ign')),
  };
}

function hclDocument(path: string, items: HclItem[]): HclDocument {
  return { format: 'hcl', path, syntax: 'current', body: items };
}

function hasPinsIn(document: HclDocument): boolean {
  return document.body.some((item) => item.type === 'block' && item.name === 'terraform');
}

function withPin(item: HclItem, pin: HclItem[]): HclItem {
  if (item.type !== 'block') return item;
  if (item.name === 'required_providers') return { ...item, body: [...item.body, ...pin] };
  return item.name === 'terraform' ? { ...item, body: item.body.map((child) => withPin(child, pin)) } : item;
}
