import type { Path } from '../../formats/path.ts';
import { cleanPath } from '../../formats/unix-path.ts';
import { systemOf } from '../../machine/images/images.ts';
import { variantNamed } from '../../schemas/ignition/butane/variants.ts';
import type { NodeReading } from '../../schemas/ignition/reading.ts';
import type { IgnitionValues } from '../../schemas/ignition/resource.ts';
import type { Machine, OperatingSystem } from '../../schemas/machine.ts';
import type { Resource } from '../../schemas/resource.ts';
import { cameAlone } from '../machine/origin.ts';
import { sketchMachine } from './sketch.ts';
import { type Layers, layersBy, type Spot, WrittenConfig } from './spot.ts';

/** The configs of one machine. */
export interface IgnitionSubject {
  resource: Resource<IgnitionValues>;
  /** The main config first. */
  configs: WrittenConfig[];
  dialect: 'butane' | 'clc';
  /** Container Linux has Flatcar's layout. */
  os?: OperatingSystem;
  /** The files, folders and links of the root filesystem, by path. */
  entries: Map<string, Layers>;
  units: Map<string, Layers>;
  users: Map<string, Layers>;
  machine: Machine;
  /** Errors kept the machine from being made, so `machine` has only what the YAML shows. */
  isSketch: boolean;
  /** There are configs that can't be seen, so what these lack may come from there. */
  isPartial: boolean;
}

export function subjectOf(resource: Resource<IgnitionValues>, reading: NodeReading): IgnitionSubject {
  const settled = settledVariables(resource.values, reading.node);
  const configs = reading.configs.map((text) => new WrittenConfig(text, resource.values, settled));
  const dialect = reading.configs[0]?.dialect ?? 'butane';
  const variant = dialect === 'clc' ? 'flatcar' : configs[0]?.root.at('variant').text;
  const os = systemOf(variant ?? '');
  const nameOf = (spot: Spot): string => spot.at('name').text ?? '';
  const onRoot = configs
    .flatMap(({ root }) => ['directories', 'files', 'links'].flatMap((key) => root.at('storage', key).items))
    .filter((entry) => (entry.at('filesystem').text || 'root') === 'root');
  const written = {
    entries: layersBy(onRoot, pathOf),
    units: layersBy(itemsAt(configs, 'systemd', 'units'), nameOf),
    users: layersBy(itemsAt(configs, 'passwd', 'users'), nameOf),
  };
  return {
    resource,
    configs,
    dialect,
    os,
    ...written,
    machine: reading.machine ?? { node: reading.node, ...sketchMachine(written, configs, os) },
    isSketch: !reading.machine,
    // A MachineConfig is laid over the cluster's own.
    isPartial:
      variantNamed(variant)?.wrapper !== undefined ||
      isFragment(resource, configs) ||
      hasUnseenParts(resource.values, configs, reading.machine),
  };
}

function settledVariables({ template }: IgnitionValues, node: string | undefined): Set<string> {
  const row = template?.nodes?.find(({ name }) => name === node)?.values ?? [];
  const values = new Map([
    ...(template?.variables ?? []).map(({ name, value }) => [name, value] as const),
    ...row.flatMap(({ key, value }) => (value === undefined ? [] : [[key, value] as const])),
  ]);
  return new Set([...values].flatMap(([name = '', value]) => (typeof value === 'string' ? name : [])));
}

/** Whether the machine may get items that we don't see, or get these ones under other names. */
export function mayHaveMore(
  { configs, isPartial, isSketch }: IgnitionSubject,
  names: readonly Spot[],
): boolean {
  const addsLines = ({ reading }: WrittenConfig): boolean =>
    reading.isTemplate && /^[ \t]*[$%]\{/m.test(reading.source);
  return isPartial || isSketch || configs.some(addsLines) || names.some(({ isGuess }) => isGuess);
}

/** The items of one list, through all configs. */
export function itemsAt(configs: readonly WrittenConfig[], ...steps: Path): Spot[] {
  return configs.flatMap(({ root }) => root.at(...steps).items);
}

export function pathOf(entry: Spot): string {
  return cleanPath(entry.at('path').text ?? '');
}

/** The list that an entry is in, such as `files`. */
export function listOf(entry: Spot): string {
  return String(entry.path[1]);
}

/** One imported file, which may well be a snippet. */
export function isLoneImport(resource: Resource<IgnitionValues>, configs: readonly WrittenConfig[]): boolean {
  return configs.length === 1 && cameAlone(resource);
}

/** Its name says so, or it uses a filesystem that only another config can have. */
function isFragment(resource: Resource<IgnitionValues>, configs: readonly WrittenConfig[]): boolean {
  if (!isLoneImport(resource, configs)) return false;
  const filesystems = itemsAt(configs, 'storage', 'filesystems').map((item) => item.at('name').text);
  const known = new Set([undefined, 'root', ...filesystems]);
  return (
    /snippet|fragment|partial/i.test(configs[0]?.reading.file ?? '') ||
    itemsAt(configs, 'storage', 'files').some((file) => !known.has(file.at('filesystem').text))
  );
}

function hasUnseenParts(
  { snippets = [], terraform }: IgnitionValues,
  configs: readonly WrittenConfig[],
  machine: Machine | undefined,
): boolean {
  const pullsIn = ({ root }: WrittenConfig): boolean =>
    ['merge', 'append', 'replace'].some((key) => root.at('ignition', 'config', key).isSet);
  return (
    Boolean(terraform?.moreSnippets) ||
    snippets.some(({ expression }) => expression !== undefined) ||
    (machine
      ? Boolean(machine.unseen?.length)
      : configs.some((config) => !config.reading.root || pullsIn(config)))
  );
}
