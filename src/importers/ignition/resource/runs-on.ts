import { folderOf } from '../../../formats/file-path.ts';
import type { BlockNode, ExpressionNode } from '../../../formats/hcl/ast.ts';
import { blocksOf, type Module, type ModuleFile } from '../../../formats/hcl/module.ts';
import type { HclAttribute, HclItem } from '../../../formats/hcl/tree.ts';
import { findAttribute, findBlocks, itemsOf, scalarOf, sourceOf } from '../../../formats/hcl/values.ts';
import { isSame, type Values } from '../../../formats/path.ts';
import { moduleIn } from '../../../formats/terraform/repo.ts';
import { readWhileRendering } from '../../../formats/yaml/remembered.ts';
import { labelFor } from '../../../renderers/ignition/resource/ct-config.ts';
import { type IgnitionResource, outputFileName } from '../../../renderers/ignition/resource/parts.ts';
import { sshPort } from '../../../renderers/ignition/runs-on/clouds/cloud.ts';
import { cloudFileOf, settingsFileOf } from '../../../renderers/ignition/runs-on/fleet.ts';
import { cloudWriters } from '../../../renderers/ignition/runs-on/platforms.ts';
import { cloudBlocks, ctConfigOf } from '../../../renderers/ignition/runs-on/write.ts';
import { groupOf } from '../../../schemas/field.ts';
import { isButaneTarget } from '../../../schemas/ignition/butane/specs.ts';
import type { IgnitionValues } from '../../../schemas/ignition/resource.ts';
import {
  type CloudId,
  cloudIds,
  platformOf,
  type RunsOnValues,
  runsOn,
} from '../../../schemas/ignition/runs-on.ts';
import type { Found, InputFile } from '../../importer.ts';
import type { Outcome } from '../../outcome.ts';
import { textOf } from '../../templating/variables.ts';
import { valuesFromYaml } from '../../values-from-yaml.ts';

type Read = Outcome<IgnitionValues>;

export function isRunsOnFile(path: string): boolean {
  return /\.runs-on\.yaml$|(^|\/)runs-on\.tf$/.test(path);
}

/** Enough to find the platform's file, and its blocks in a file that several resources share. */
export function runsOnStart(values: RunsOnValues | undefined): RunsOnValues | undefined {
  const id = platformOf(values);
  return id && { [id]: {}, name: values?.name };
}

/** A resource that was read, with the platform that the files beside it name. */
export function withPlatform(outcome: Read, files: readonly InputFile[], editing?: IgnitionResource): Read {
  if (outcome.failure || !isButaneTarget(outcome.found.target)) return outcome;
  const { found } = outcome;
  // Ignition JSON is output. The platform beside it is its source's.
  if (found.sources.length === 0) return outcome;
  const resource: IgnitionResource = { kind: 'ignition', ...found };
  const textAt = (path: string) => files.find((file) => file.path === found.root + path)?.text;
  const settings = textAt(settingsFileOf(resource));
  if (settings !== undefined) return withSettings(found, settingsFileOf(resource), settings);
  if (textAt(cloudFileOf(resource)) === undefined) return outcome;
  const module = moduleIn(files, folderOf(found.root + cloudFileOf(resource)));
  return module.failures[0] ? { failure: module.failures[0] } : withCloud(found, resource, module, editing);
}

function withSettings(found: Found<IgnitionValues>, file: string, text: string): Read {
  const { root, diagnostics, position } = readWhileRendering(text);
  if (diagnostics[0]) return { failure: { ...diagnostics[0], file: found.root + file } };
  const scope = { target: found.target };
  const { values, kept } = valuesFromYaml(root, groupOf(runsOn), scope, { file, library: 'v3', position });
  return {
    found: {
      ...found,
      values: { ...found.values, runsOn: values },
      sources: [...found.sources, file],
      kept: [...found.kept, ...kept],
    },
  };
}

function withCloud(
  found: Found<IgnitionValues>,
  resource: IgnitionResource,
  module: Module,
  editing: IgnitionResource | undefined,
): Read {
  const start = editing?.values;
  const file = cloudFileOf(resource);
  const machines = cloudIds.flatMap((id) =>
    blocksOf(module, 'resource', cloudWriters[id].machineType)
      .filter((block) => block.file.path === found.root + file)
      .map(({ labels: [, label = ''] }) => ({ id, label })),
  );
  // The label of `ct_config` may have been edited since the start was made, and that of the machine not yet.
  const known =
    editing && start?.runsOn
      ? [resource, editing].map((one) => labelFor(one, undefined, start.runsOn?.name))
      : [];
  // Any template in the folder could be behind `${each.key}.ign`, so a view that has no platform doesn't claim that.
  const mayHaveNodes = Boolean(found.values.template) && (!start || known.length > 0);
  const machine =
    machines.find(({ label }) => known.includes(label)) ??
    machines.find(({ label }) => readsConfig(resource, module, label, mayHaveNodes));
  if (!machine) return { found };

  const { id, label } = machine;
  // A name that was never set goes on following the resource's.
  const isUsual = label === labelFor(resource) && start?.runsOn?.name !== label;
  const chosen = { [id]: readSettings(resource, id, label, module), ...(!isUsual && { name: label }) };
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
function readsConfig(
  resource: IgnitionResource,
  module: Module,
  label: string,
  mayHaveNodes: boolean,
): boolean {
  const code = blocksOf(module, 'resource')
    .filter(({ labels }) => labels[1] === label)
    .map((block) => sourceOf(block, block.file))
    .join('\n');
  const config = ctConfigOf(resource);
  if (config) return code.match(/data\.ct_config\.[\w-]+/g)?.some((name) => name === config) ?? false;
  const names = [outputFileName(resource, undefined), ...(mayHaveNodes ? ['${each.key}.ign'] : [])];
  return names.some((name) => code.includes(`/${name}"`) || code.includes(`"${name}"`));
}

/** The writer says where each field stands, and what it is when unset, so no platform needs a reader of its own. */
function readSettings(resource: IgnitionResource, id: CloudId, label: string, module: Module): Values {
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
  const unset = { ...resource, values: { ...resource.values, runsOn: { [id]: {}, name: label } } };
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
  if (typeof usual !== 'object' || !('items' in usual)) return unlessUsual(textOf(node, file), usual);
  const items = itemsOf(node) ?? [];
  if (field.at(-1) !== 'ports') return items[0] && unlessUsual(textOf(items[0], file), usual.items[0]?.value);
  const ports = items
    .map((item) => scalarOf(item, file))
    .filter((port) => typeof port === 'number' && port !== sshPort);
  return unlessUsual(ports, []);
}
