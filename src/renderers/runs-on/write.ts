import { folderOf } from '../../formats/file-path.ts';
import {
  attribute,
  block,
  body,
  call,
  expr,
  type HclItem,
  type HclValue,
  object,
  tuple,
} from '../../formats/hcl/tree.ts';
import type { GroupField } from '../../schemas/field.ts';
import { type CloudId, platformOf } from '../../schemas/runs-on.ts';
import type { Document, HclDocument } from '../renderer.ts';
import { groupToYaml } from '../values-to-yaml.ts';
import type { Machines } from './clouds/cloud.ts';
import type { Fleet } from './fleet.ts';
import { cloudOf, cloudWriters, settingsOf } from './platforms.ts';

/** A resource's Terraform `code`, and the sources that hold its platform. `field` is its kind's Runs on. */
export function withRunsOn(fleet: Fleet, field: GroupField, code: HclDocument[]): Document[] {
  const cloud = cloudOf(fleet);
  if (!platformOf(fleet.runsOn) || hasTwoInstances(fleet)) return code;
  if (!cloud) {
    const root = groupToYaml(field, fleet.runsOn, ['runsOn'], { target: '' });
    return [...code, { format: 'yaml', path: fleet.settingsFile, root }];
  }

  const path = fleet.cloudFile;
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
  return [hclDocument(path, cloudBlocks(fleet, cloud)), ...pinned];
}

/** The bare instance of the Terraform settings would be a second `aws_instance` of the same name. */
export function hasTwoInstances(fleet: Fleet): boolean {
  return cloudOf(fleet) === 'aws' && fleet.hasInstance;
}

export function cloudBlocks<Id extends CloudId>(fleet: Fleet, id: Id): HclItem[] {
  return body(cloudWriters[id].blocks(machinesOf(fleet), settingsOf(fleet, id)));
}

function machinesOf(fleet: Fleet): Machines {
  const { code, hasNodes, members, configOf, networkOf, pathOf } = fleet;
  const key = expr('each.key');
  const read = (fileOf: Fleet['configOf']): HclValue => {
    const [start = '', end = ''] = fileOf('\0').split('\0');
    return call('file', hasNodes ? pathOf(start, key, end) : pathOf(fileOf(undefined)));
  };
  const nodes = code ? expr(code.address) : call('toset', tuple(members.map(({ name }) => name)));
  return {
    ...fleet,
    machineName: hasNodes ? key : fleet.name,
    forEach: hasNodes ? nodes : undefined,
    userData: code ? expr(code.userData) : read(configOf),
    networkConfig: networkOf && read(networkOf),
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
