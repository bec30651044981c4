import { folderOf } from '../../../formats/file-path.ts';
import { type System, systemIn } from '../../../schemas/ignition/runs-on.ts';
import { stemOf } from '../../templating/file-names.ts';
import { type Node, nodesOf } from '../../templating/nodes.ts';
import { labelFor } from '../resource/ct-config.ts';
import { type IgnitionResource, outputFileName, partsOf } from '../resource/parts.ts';

export type { System };

export const systemNames = { flatcar: 'Flatcar', fcos: 'Fedora CoreOS' };

export interface Member {
  name: string;
  /** Its Ignition file. */
  config: string;
  node?: Node;
}

/** The machines that one resource boots. */
export interface Fleet {
  system: System;
  /** For Terraform's blocks. */
  label: string;
  /** For a machine that is no node, and for what nodes share. Every platform takes it. */
  name: string;
  hasNodes: boolean;
  members: Member[];
  /** Starts the names of its scripts, so that two configs can share a folder. */
  prefix: string;
}

export function fleetOf(resource: IgnitionResource): Fleet {
  const label = labelFor(resource, undefined, resource.values.runsOn?.name);
  const name = (label.toLowerCase().match(/[a-z][a-z\d]*|(?<=[a-z].*)[a-z\d]+/g) ?? ['machine']).join('-');
  const nodes = nodesOf(resource.values.template);
  const members = (nodes.length > 0 ? nodes : [undefined]).map((node) => ({
    name: node?.name ?? name,
    config: outputFileName(resource, node?.name),
    node,
  }));
  const stem = outputFileName(resource, undefined).replace(/\.ign$/, '');
  return {
    system: systemIn(resource.values) ?? 'flatcar',
    label,
    name,
    hasNodes: nodes.length > 0,
    members,
    prefix: stem === 'config' ? '' : `${stem}-`,
  };
}

/** The source that holds the choice of a platform with a script. */
export function settingsFileOf(resource: IgnitionResource): string {
  return `${stemOf(partsOf(resource)[0].file)}.runs-on.yaml`;
}

/** The source that holds a cloud's code. */
export function cloudFileOf({ values }: IgnitionResource): string {
  return `${folderOf(values.terraform?.file ?? '')}runs-on.tf`;
}
