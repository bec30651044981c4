import { fileNameOf, folderOf } from '../../formats/file-path.ts';
import type { AttributeNode } from '../../formats/hcl/ast.ts';
import { blocksOf, type Module, type ModuleBlock, readModule } from '../../formats/hcl/module.ts';
import { expressionOf, scalarOf } from '../../formats/hcl/values.ts';
import { setIn } from '../../formats/path.ts';
import {
  dollar,
  fromArgument,
  type ModuleVariable,
  moduleVariables,
} from '../../renderers/cloud-config/module/variables.ts';
import { type ListKey, listKeys } from '../../schemas/cloud-config/lists.ts';
import type { CloudConfigValues } from '../../schemas/cloud-config/resource.ts';
import type { Setting } from '../../schemas/cloud-config/settings.ts';
import { module2016, moduleSource } from '../../schemas/cloud-config/targets.ts';
import type { Kept } from '../../schemas/resource.ts';
import type { InputFile } from '../importer.ts';
import { otherBlocks } from '../other-blocks.ts';
import { type Outcome, relativeTo } from '../outcome.ts';
import { followContent } from '../templating/contents.ts';
import type { Reading } from '../templating/from-config.ts';
import { instanceWith, readInstance } from '../templating/instance.ts';
import { readList } from './read-config.ts';
import { foldSwitches } from './switches.ts';

export const mentionsModule = /coreos-user-data|^\s*(enable_etcd2|enable_fleet|etcd2_\w+-[\w-]+)\s*=/m;

/** A fork or a local copy has another source, but still the variables with their dashes. */
export function moduleCalls(module: Module): ModuleBlock[] {
  return blocksOf(module, 'module').filter(({ file, from, to }) =>
    mentionsModule.test(file.text.slice(from, to)),
  );
}

export function fromModule(
  found: ModuleBlock,
  module: Module,
  inputs: readonly InputFile[],
): Outcome<CloudConfigValues> {
  const call = inOldSyntax(found);
  const {
    file,
    labels: [label = ''],
  } = call;
  const kept: Kept[] = [];
  const sources = module.files.map(({ path }) => path);
  let values: CloudConfigValues = {};
  const set = (path: readonly (string | number)[], value: unknown): void => {
    values = setIn(values, path, value);
  };

  for (const item of call.body) {
    const key = listKeys.find((key) => key === item.name);
    const variable = moduleVariables.find(({ name }) => name === item.name);
    const value = item.type === 'attribute' ? scalarOf(item.value, file) : undefined;
    const setting = variable && value !== undefined ? settingOf(variable, value) : undefined;
    if (variable && setting !== undefined) set(variable.path, setting);
    else if (item.name === 'source' && typeof value === 'string')
      set(['terraform', 'source'], value === moduleSource ? undefined : value);
    else if (key && item.type === 'attribute') {
      const { path, ...reading } = readInput(key, item, call, module, inputs);
      if (reading.failure) return reading;
      values = { ...values, ...reading.values };
      kept.push(...reading.kept);
      if (path) sources.push(path);
      if (path && path !== `${module.folder}${key}.yml`)
        set(['terraform', 'inputs', key], path.slice(module.folder.length));
      if (typeof value === 'string')
        set(['terraform', 'inputs', 'inline', values.terraform?.inputs?.inline?.length ?? 0], key);
    } else
      kept.push({
        file: file.path,
        line: file.place(item.from).line,
        what: `${item.name} in the module call`,
      });
  }

  const instance = instanceWith(module, `module.${label}.user-data`);
  const terraform = {
    ...values.terraform,
    label,
    ...(fileNameOf(file.path) !== 'main.tf' && { file: fileNameOf(file.path) }),
    ...(file.syntax === 'current' && { syntax: file.syntax }),
    ...(instance && { instance: readInstance(instance) }),
  };
  kept.push(...otherBlocks(module, [found, instance]));
  const summary = `Read the call of the 2016 module "${label}", in ${file.syntax === '0.11' ? 'the syntax of Terraform 0.11' : 'current syntax'}.`;
  const resource = {
    name: label,
    target: module2016,
    values: { ...withUpdateSwitch(values), terraform },
    summary,
  };
  return { found: { ...resource, ...relativeTo(module.folder, { sources, kept }) } };
}

/** Most of these calls parse either way, but were written for 0.11, where `$$` and `%{` mean otherwise. */
function inOldSyntax(call: ModuleBlock): ModuleBlock {
  const module = readModule([call.file], { folder: folderOf(call.file.path), syntax: '0.11' });
  return blocksOf(module, 'module', ...call.labels)[0] ?? call;
}

/** To Terraform 0.11 everything is text, so `"true"` is `true` and `"5"` is 5. */
function settingOf(variable: ModuleVariable, value: Setting): Setting | undefined {
  const { control } = variable.field;
  if (typeof value === 'object') {
    return 'expr' in value || (control !== 'number' && control !== 'toggle')
      ? fromArgument(variable, value)
      : undefined;
  }
  const text = String(value);
  if (control === 'toggle') return text === '' ? undefined : text === 'true' || text === '1';
  if (control === 'number') return /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : undefined;
  return text === '' && control === 'select' ? undefined : fromArgument(variable, text);
}

function readInput(
  key: ListKey,
  { value, from }: AttributeNode,
  { file }: ModuleBlock,
  module: Module,
  inputs: readonly InputFile[],
): Reading<CloudConfigValues> & { path?: string } {
  const read = (path: string, text: string): Reading<CloudConfigValues> =>
    readList(path, text.replaceAll(dollar, '$'), key);
  const inline = scalarOf(value, file);
  if (typeof inline === 'string') {
    const reading = read(file.path, inline);
    const start = file.place(from).line;
    const moved = <Placed extends { line?: number }>(part: Placed): Placed => ({
      ...part,
      line: start + (part.line ?? 0),
    });
    return reading.failure
      ? { failure: moved(reading.failure) }
      : { ...reading, kept: reading.kept.map(moved) };
  }
  const content = followContent({ node: value, file }, inputs);
  const [only, other] = content && !content.arguments ? content.candidates : [];
  if (only && !other && only.path.startsWith(module.folder))
    return { ...read(only.path, only.text), path: only.path };
  const code = expressionOf(value, file);
  return {
    values: { [key]: code },
    kept: [
      {
        file: file.path,
        line: file.place(from).line,
        what: `${key}, whose text only Terraform knows`,
      },
    ],
  };
}

/** Updates are off where the call masks update-engine and empties its channel, and sets nothing else for it. */
function withUpdateSwitch(values: CloudConfigValues): CloudConfigValues {
  const { update: { group, ...more } = {}, ...rest } = values;
  const folded = group === '' && Object.keys(more).length === 0 ? foldSwitches(rest, ['update']) : values;
  return folded.update?.enabled === false ? folded : values;
}
