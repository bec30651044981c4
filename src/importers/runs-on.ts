import { folderOf } from '../formats/file-path.ts';
import type { BlockNode, ExpressionNode } from '../formats/hcl/ast.ts';
import { blocksOf, type Module, type ModuleFile } from '../formats/hcl/module.ts';
import type { HclAttribute, HclItem } from '../formats/hcl/tree.ts';
import { findAttribute, findBlocks, itemsOf, scalarOf, sourceOf, textOrCode } from '../formats/hcl/values.ts';
import { isSame, type Values } from '../formats/path.ts';
import { moduleIn, repoOf } from '../formats/terraform/repo.ts';
import { readWhileRendering } from '../formats/yaml/remembered.ts';
import type { RenderedFile } from '../renderers/renderer.ts';
import { sshPort } from '../renderers/runs-on/clouds/cloud.ts';
import type { Fleet } from '../renderers/runs-on/fleet.ts';
import { cloudWriters } from '../renderers/runs-on/platforms.ts';
import { derivedNotice } from '../renderers/runs-on/script.ts';
import { cloudBlocks } from '../renderers/runs-on/write.ts';
import { existsIn, type GroupField } from '../schemas/field.ts';
import type { KindId, Resource } from '../schemas/resource.ts';
import { type CloudId, cloudIds, platformOf, type RunsOnValues } from '../schemas/runs-on.ts';
import type { TemplateValues } from '../schemas/templating/template.ts';
import type { Found, InputFile } from './importer.ts';
import type { Outcome } from './outcome.ts';
import { valuesFromYaml } from './values-from-yaml.ts';

type Bootable = { runsOn?: RunsOnValues; template?: TemplateValues };

/** One kind's Runs on. */
export interface Platforms<V> {
  kind: KindId;
  field: GroupField;
  fleetOf(resource: Resource<V>): Fleet;
}

/** Enough to find the platform's file, and its blocks in a file that several resources share. */
export function runsOnStart(values: RunsOnValues | undefined): RunsOnValues | undefined {
  const id = platformOf(values);
  return id && { [id]: {}, name: values?.name };
}

/** The scripts that an earlier export left. One of the user's own may have the same name. */
export function exportedScripts(
  scripts: RenderedFile[],
  files: readonly InputFile[],
  root: string,
): string[] {
  return scripts
    .map(({ path }) => path)
    .filter((path) =>
      repoOf(files)
        .file(root + path)
        ?.text?.includes(derivedNotice),
    );
}

/** A resource that was read, with the platform that the files beside it name. */
export function withPlatform<V extends Bootable>(
  platforms: Platforms<V>,
  outcome: Outcome<V>,
  files: readonly InputFile[],
  editing?: Resource<V>,
): Outcome<V> {
  if (outcome.failure || !existsIn(platforms.field, outcome.found)) return outcome;
  const { found } = outcome;
  // Ignition JSON is output. The platform beside it is its source's.
  if (found.sources.length === 0) return outcome;
  const { settingsFile, cloudFile } = platforms.fleetOf({ kind: platforms.kind, ...found });
  const textAt = (path: string) => repoOf(files).file(found.root + path)?.text;
  const settings = textAt(settingsFile);
  if (settings !== undefined) return withSettings(platforms.field, found, settingsFile, settings);
  if (textAt(cloudFile) === undefined) return outcome;
  const module = moduleIn(files, folderOf(found.root + cloudFile));
  return module.failures[0] ? { failure: module.failures[0] } : withCloud(platforms, found, module, editing);
}

function withSettings<V>(field: GroupField, found: Found<V>, file: string, text: string): Outcome<V> {
  const { root, diagnostics, position } = readWhileRendering(text);
  if (diagnostics[0]) return { failure: { ...diagnostics[0], file: found.root + file } };
  const scope = { target: found.target };
  const { values, kept } = valuesFromYaml(root, field, scope, { file, library: 'v3', position });
  return {
    found: {
      ...found,
      values: { ...found.values, runsOn: values },
      sources: [...found.sources, file],
      kept: [...found.kept, ...kept],
    },
  };
}

function withCloud<V extends Bootable>(
  { kind, field, fleetOf }: Platforms<V>,
  found: Found<V>,
  module: Module,
  editing: Resource<V> | undefined,
): Outcome<V> {
  const start = editing?.values;
  const fleet = fleetOf({ kind, ...found });
  const file = fleet.cloudFile;
  const machines = cloudIds.flatMap((id) =>
    blocksOf(module, 'resource', cloudWriters[id].machineType)
      .filter((block) => block.file.path === found.root + file)
      .map(({ labels: [, label = ''] }) => ({ id, label })),
  );
  // The label of the config's own code may have been edited since the start was made, and that of the machine not yet.
  const known = editing && start?.runsOn ? [start.runsOn.name || fleet.label, fleetOf(editing).label] : [];
  // Any template in the folder could be behind `${each.key}.ign`, so a view that has no platform doesn't claim that.
  const mayHaveNodes = Boolean(found.values.template) && (!start || known.length > 0);
  const machine =
    machines.find(({ label }) => known.includes(label)) ??
    machines.find(({ label }) => readsConfig(fleet, module, label, mayHaveNodes));
  if (!machine) return { found };

  const { id, label } = machine;
  // A name that was never set goes on following the resource's.
  const isUsual = label === fleet.label && start?.runsOn?.name !== label;
  const text = module.files.find(({ path }) => path === found.root + file)?.text;
  const isDebian = 'image' in field.children && text?.includes(cloudWriters[id].imageSigns.debian);
  const chosen = {
    [id]: readSettings({ ...fleet, label, runsOn: { [id]: {} } }, id, module),
    ...(isDebian && { image: 'debian' }),
    ...(!isUsual && { name: label }),
  };
  const code = module.files.map(({ path }) => path.slice(found.root.length));
  return {
    found: {
      ...found,
      values: { ...found.values, runsOn: chosen },
      sources: [...new Set([...found.sources, ...code])],
      kept: found.kept.filter((part) => part.file !== file),
    },
  };
}

/** Whether one of the resources with this label takes the config as its user data. */
function readsConfig(fleet: Fleet, module: Module, label: string, mayHaveNodes: boolean): boolean {
  const code = blocksOf(module, 'resource')
    .filter(({ labels }) => labels[1] === label)
    .map((block) => sourceOf(block, block.file))
    .join('\n');
  const address = fleet.code?.address;
  if (address) return code.match(/[\w.-]+/g)?.some((name) => `${name}.`.startsWith(`${address}.`)) ?? false;
  const names = [undefined, ...(mayHaveNodes ? ['${each.key}'] : [])].map(fleet.configOf);
  return names.some((name) => code.includes(`/${name}"`) || code.includes(`"${name}"`));
}

/** The writer says where each field stands, and what it is when unset, so no platform needs a reader of its own. */
function readSettings(unset: Fleet, id: CloudId, module: Module): Values {
  const settings: Values = {};
  const seen = new Set<unknown>();
  const visit = (item: HclItem, node: BlockNode, file: ModuleFile): void => {
    if (item.type === 'block') {
      for (const inner of findBlocks(node, item.name, ...item.labels).slice(0, 1))
        for (const child of item.body) visit(child, inner, file);
    }
    if (item.type !== 'attribute' || !item.field) return;
    const [key, written] = [String(item.field.at(-1)), findAttribute(node, item.name)?.value];
    if (!written || seen.has(key)) return;
    seen.add(key);
    const value = settingIn(written, item, file);
    if (value !== undefined) settings[key] = value;
  };
  for (const item of cloudBlocks(unset, id)) {
    if (item.type !== 'block') continue;
    for (const block of blocksOf(module, item.name, ...item.labels).slice(0, 1))
      for (const child of item.body) visit(child, block, block.file);
  }
  return settings;
}

/** Unset where it is the default, or code that the field can't hold. */
function settingIn(
  node: ExpressionNode,
  { value: usual, field = [] }: HclAttribute,
  file: ModuleFile,
): unknown {
  const unlessUsual = (value: unknown, other: unknown) => (isSame(value, other) ? undefined : value);
  if (typeof usual === 'number') {
    const value = scalarOf(node, file);
    return typeof value === 'number' ? unlessUsual(value, usual) : undefined;
  }
  if (typeof usual !== 'object' || !('items' in usual)) return unlessUsual(textOrCode(node, file), usual);
  const items = itemsOf(node) ?? [];
  if (field.at(-1) !== 'ports')
    return items[0] && unlessUsual(textOrCode(items[0], file), usual.items[0]?.value);
  const ports = items
    .map((item) => scalarOf(item, file))
    .filter((port) => typeof port === 'number' && port !== sshPort);
  return unlessUsual(ports, []);
}
