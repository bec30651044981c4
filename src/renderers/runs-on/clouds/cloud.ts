import type { Expression } from '../../../formats/expression.ts';
import {
  attribute,
  blank,
  block,
  expr,
  type HclBlock,
  type HclItem,
  type HclItems,
  type HclValue,
  tuple,
} from '../../../formats/hcl/tree.ts';
import type { Path } from '../../../formats/path.ts';
import {
  type CloudId,
  hasIgnition,
  platformDefaults,
  type SettingsOf,
  type System,
} from '../../../schemas/runs-on.ts';
import type { RenderedFile } from '../../renderer.ts';
import type { Fleet } from '../fleet.ts';

export const sshPort = 22;

/** The machines as Terraform sees them: one block, or one with `for_each`. */
export interface Machines extends Fleet {
  forEach?: HclValue;
  machineName: string | Expression;
  userData: HclValue;
  networkConfig?: HclValue;
}

/** A platform that Terraform reaches. */
export interface CloudWriter<Id extends CloudId> {
  /** `settings` are for a provider that needs a block of its own. */
  provider: { name: string; source: string; version: string; settings?: HclItems };
  /** The type of the resource that is a machine. */
  machineType: string;
  /** The names that it takes for a machine. */
  names: { pattern: RegExp; rule: string };
  /** A piece of the code that only that system's image has. */
  imageSigns: Record<System, string>;
  blocks(machines: Machines, settings: SettingsOf<Id>): HclItems;
  /** Brings the system's image, where the platform has none. */
  imageScript?(fleet: Fleet, settings: SettingsOf<Id>): RenderedFile | undefined;
}

export const hostNames = {
  pattern: /^[a-z\d]([a-z\d.-]{0,61}[a-z\d])?$/i,
  rule: 'letters, digits, dots and dashes',
};

/** What the writers share, for one platform and its machines. */
export function codeFor<Id extends CloudId>(id: Id, machines: Machines, settings: SettingsOf<Id>) {
  const { label, forEach } = machines;
  const at: Path = ['runsOn', id];
  const values: Record<string, unknown> = {
    ...platformDefaults.vm,
    ...platformDefaults.access,
    ...platformDefaults[id],
  };
  for (const [key, value] of Object.entries(settings))
    if (value !== undefined && value !== '') values[key] = value;
  const labelled = (name: string, labels: string[], items: HclItems): HclBlock => ({
    ...block(name, labels, items, at),
    labelField: ['runsOn', 'name'],
  });
  const ports = (Array.isArray(values.ports) ? values.ports : []).flatMap((value: unknown, index) =>
    typeof value === 'number' && value !== sshPort ? [{ value, field: [...at, 'ports', index] }] : [],
  );
  return {
    labelled,
    data: (type: string, items: HclItems) => labelled('data', [type, label], items),
    shared: (type: string, items: HclItems) => labelled('resource', [type, label], items),
    perMachine: (type: string, items: HclItems) =>
      labelled('resource', [type, label], [attribute('for_each', forEach), blank, ...items]),
    /** Of a block that the machines share. */
    ref: (type: string, name: string) => expr(`${type}.${label}.${name}`),
    /** Of the block that belongs to the same machine. */
    ownRef: (type: string, name: string) => expr(`${type}.${label}${forEach ? '[each.key]' : ''}.${name}`),
    /** An argument that a field stands for, and that is read back into it. */
    setting: (name: string, key: keyof SettingsOf<Id> & string) =>
      attribute(name, values[key] as HclValue, [...at, key]),
    sources: (name: string) => attribute(name, tuple([values.open_to as HclValue]), [...at, 'open_to']),
    ports: (name: string) => attribute(name, { items: [{ value: sshPort }, ...ports] }, [...at, 'ports']),
    /** Outputs each machine's address, which is `name` in its block of this type. */
    addresses(type: string, name: string): HclItem {
      const all = `{ for name, machine in ${type}.${label} : name => machine.${name} }`;
      const value = expr(forEach ? all : `${type}.${label}.${name}`);
      return labelled('output', [`${label}_address`], [attribute('value', value)]);
    },
  };
}

/** What reads the user data at the first boot. */
export function toolOf({ system }: Fleet): string {
  return hasIgnition(system) ? 'Ignition' : 'cloud-init';
}

/** Arguments that no field stands for. */
export function fixed(values: Record<string, HclValue | undefined>): HclItems {
  return Object.entries(values).map(([name, value]) => attribute(name, value));
}

export function nested(name: string, ...items: HclItems): HclBlock {
  return block(name, [], items);
}

/** A machine is updated in place, so a newer image is no reason to replace a machine. */
export function ignoring(imageArgument: string): HclBlock {
  return nested('lifecycle', attribute('ignore_changes', tuple([expr(imageArgument)])));
}

/** `imageSigns`, from one property of each system's image. */
export function signsOf<Key extends string>(
  images: Record<System, Record<Key, string>>,
  key: Key,
): Record<System, string> {
  const { flatcar, fcos, ubuntu, debian } = images;
  return { flatcar: flatcar[key], fcos: fcos[key], ubuntu: ubuntu[key], debian: debian[key] };
}
