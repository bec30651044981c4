import type { Values } from '../../formats/path.ts';
import { childOf, existsIn, type Field, type GroupField, groupOf } from '../field.ts';
import { agent } from './agent.ts';
import { app } from './app.ts';
import { devcontainer } from './devcontainer.ts';
import { externalAuth } from './external-auth.ts';
import { parameter } from './parameter.ts';
import { preset } from './preset.ts';
import { formlessBlocks } from './provider-arguments.ts';
import { script } from './script.ts';
import { moduleCall, variable } from './terraform.ts';
import { envVariable, resourceMetadata } from './workspace.ts';

export type BlockList =
  | 'variables'
  | 'parameters'
  | 'agents'
  | 'apps'
  | 'scripts'
  | 'env'
  | 'devcontainers'
  | 'modules'
  | 'metadata'
  | 'presets'
  | 'external_auth';

/** A list in the form whose rows are top-level blocks. A row's keys are its block's attributes. */
export interface BlockKind {
  list: BlockList;
  /** The block's type, and its labels before the row's own. */
  header: readonly [string, ...string[]];
  /** What references to such a block start with. */
  prefix: string;
  row: GroupField;
}

/** In the order of the file. */
export const blockKinds: readonly BlockKind[] = [
  { list: 'variables', header: ['variable'], prefix: 'var', row: groupOf(variable) },
  {
    list: 'parameters',
    header: ['data', 'coder_parameter'],
    prefix: 'data.coder_parameter',
    row: groupOf(parameter),
  },
  {
    list: 'presets',
    header: ['data', 'coder_workspace_preset'],
    prefix: 'data.coder_workspace_preset',
    row: groupOf(preset),
  },
  {
    list: 'external_auth',
    header: ['data', 'coder_external_auth'],
    prefix: 'data.coder_external_auth',
    row: groupOf(externalAuth),
  },
  { list: 'agents', header: ['resource', 'coder_agent'], prefix: 'coder_agent', row: groupOf(agent) },
  { list: 'env', header: ['resource', 'coder_env'], prefix: 'coder_env', row: groupOf(envVariable) },
  { list: 'scripts', header: ['resource', 'coder_script'], prefix: 'coder_script', row: groupOf(script) },
  { list: 'apps', header: ['resource', 'coder_app'], prefix: 'coder_app', row: groupOf(app) },
  {
    list: 'devcontainers',
    header: ['resource', 'coder_devcontainer'],
    prefix: 'coder_devcontainer',
    row: groupOf(devcontainer),
  },
  { list: 'modules', header: ['module'], prefix: 'module', row: groupOf(moduleCall) },
  {
    list: 'metadata',
    header: ['resource', 'coder_metadata'],
    prefix: 'coder_metadata',
    row: groupOf(resourceMetadata),
  },
];

/** The lists whose rows belong to an agent. */
export const agentLists = ['apps', 'scripts', 'env', 'devcontainers', 'modules'] as const;

export type Row = Values & { label?: string; file?: string };

/** The data sources that take no settings, by their key under `layout`. */
export const dataSources = {
  workspace: 'coder_workspace',
  owner: 'coder_workspace_owner',
  provisioner: 'coder_provisioner',
} as const;

export type DataSource = keyof typeof dataSources;

export const dataSourceKeys = Object.keys(dataSources) as DataSource[];

export const mainFile = 'main.tf';
export const defaultDataLabel = 'me';
export const defaultTagsLabel = 'provisioner';

/** Keys of a row that say where its block is or what it is tied to. None is an attribute of that name. */
const formKeys = ['label', 'file', 'agent', 'inputs'];

/** The key and the field for an attribute or a nested block. */
export function fieldFor(group: GroupField, name: string): { key: string; field: Field } | undefined {
  const key = name === 'agent_id' ? 'agent' : name;
  // `coder_secret`, which is no row, has an argument called `file`.
  const isFormKey = name === 'file' ? 'label' in group.children : formKeys.includes(name);
  const field = isFormKey ? undefined : childOf(group, key);
  return field && { key, field };
}

/** The attributes and nested blocks that a target has for a row. */
export function attributeNames(group: GroupField, target: string): string[] {
  return Object.entries(group.children)
    .map(([key, field]) => ({ name: key === 'agent' ? 'agent_id' : key, field }))
    .filter(({ name, field }) => fieldFor(group, name) && existsIn(field, { target }))
    .map(({ name }) => name);
}

const typesByKeyword = {
  resource: [
    'agent',
    'agent_instance',
    'ai_task',
    'app',
    'devcontainer',
    'env',
    'external_agent',
    'metadata',
    'script',
  ],
  data: [
    'external_auth',
    'parameter',
    'provisioner',
    'secret',
    'task',
    'workspace',
    'workspace_owner',
    'workspace_preset',
    'workspace_tags',
  ],
};

/** Each block type of provider 2.x, with the keyword that declares it. */
export const providerTypes: ReadonlyMap<string, string> = new Map(
  Object.entries(typesByKeyword).flatMap(([keyword, names]) =>
    names.map((name) => [`coder_${name}`, keyword]),
  ),
);

/** Block types that provider 0.6.12 has. */
export const typesOn06 = [
  'workspace',
  'provisioner',
  'parameter',
  'agent',
  'agent_instance',
  'app',
  'metadata',
].map((name) => `coder_${name}`);

/** Whether a block is a resource or a data source of Coder's provider. */
export function isCoderBlock({ name, labels }: { name: string; labels: readonly string[] }): boolean {
  return (name === 'resource' || name === 'data') && /^coder_/.test(labels[0] ?? '');
}

/** The list whose rows are blocks like this one. */
export function kindOf({ name, labels }: { name: string; labels: readonly string[] }): BlockKind | undefined {
  const header = [name, ...labels.slice(0, -1)].join(' ');
  return labels.length > 0 ? blockKinds.find((kind) => kind.header.join(' ') === header) : undefined;
}

/** What one of the provider's blocks takes, with a form or without. */
export function argumentsFor(block: { name: string; labels: readonly string[] }): GroupField | undefined {
  const [type = ''] = block.labels;
  return providerTypes.get(type) === block.name
    ? (kindOf(block)?.row ?? formlessBlocks.get(type))
    : undefined;
}
