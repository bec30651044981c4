import { addressOf, type ModuleBlock, readModule } from '../../formats/hcl/module.ts';
import { findAttribute } from '../../formats/hcl/values.ts';
import type { Reference } from '../definition.ts';
import type { ParsedFiles } from '../resource.ts';
import { type DataSource, dataSourceKeys, mainFile } from './blocks.ts';
import { coder06 } from './common.ts';
import type { Template } from './template.ts';
import { agentAddress, computeAddress, dataAddress } from './wiring.ts';

type Attributes = Readonly<Record<string, string>>;

const workspace: Attributes = {
  name: "The workspace's name",
  id: "The workspace's ID, which never changes",
  start_count: '1 while the workspace runs, else 0',
  transition: '"start" or "stop"',
  access_url: "The Coder server's address",
  access_port: "The Coder server's port",
};

const provisioner: Attributes = {
  arch: "The provisioner's architecture",
  os: "The provisioner's operating system",
};

const attributes2: Record<DataSource, Attributes> = {
  workspace: {
    ...workspace,
    template_name: "The template's name",
    template_id: "The template's ID",
    template_version: "The template's version",
    is_prebuild: 'Whether the workspace was built ahead of its owner',
    is_prebuild_claim: 'Whether a prebuilt workspace has just been claimed',
    prebuild_count: '1 for an unclaimed prebuilt workspace, else 0',
  },
  owner: {
    name: "The owner's user name",
    full_name: "The owner's full name, which may be empty",
    email: "The owner's email address",
    id: "The owner's ID",
    groups: "The owner's groups",
    login_type: 'How the owner signs in',
    rbac_roles: "The owner's roles",
    ssh_public_key: "The owner's public Git key",
    ssh_private_key: "The owner's private Git key",
    session_token: 'A Coder token that acts as the owner',
    oidc_access_token: "The owner's OpenID Connect token",
  },
  provisioner,
};

const attributes06: Record<DataSource, Attributes> = {
  workspace: {
    ...workspace,
    owner: "The owner's user name",
    owner_email: "The owner's email address",
    owner_id: "The owner's ID",
  },
  owner: {},
  provisioner,
};

/** What was on the workspace data source before provider 1.0, by its name on the owner's. */
export const movedToOwner: ReadonlyMap<string, string> = new Map([
  ['owner', 'name'],
  ['owner_email', 'email'],
  ['owner_id', 'id'],
  ['owner_name', 'full_name'],
  ['owner_groups', 'groups'],
  ['owner_session_token', 'session_token'],
  ['owner_oidc_access_token', 'oidc_access_token'],
]);

export function attributesOf(source: DataSource, target: string): Attributes {
  return (target === coder06 ? attributes06 : attributes2)[source];
}

/** `rows` come straight from the form, so they may be half filled, or no list at all. */
export function labelsOf(rows: unknown): string[] {
  return Array.isArray(rows)
    ? rows.flatMap((row) => (typeof row?.label === 'string' ? [row.label] : []))
    : [];
}

export function referencesOf(template: Template, target: string, parsed?: ParsedFiles): Reference[] {
  const compute = computeAddress(template);
  return [
    ...labelsOf(template.parameters).map((label) => ({
      expr: `data.coder_parameter.${label}.value`,
      detail: "The owner's answer",
    })),
    ...labelsOf(template.external_auth).map((label) => ({
      expr: `data.coder_external_auth.${label}.access_token`,
      detail: "The owner's token for that service",
    })),
    ...labelsOf(template.variables).map((label) => ({ expr: `var.${label}`, detail: 'Variable' })),
    ...labelsOf(template.locals).map((label) => ({ expr: `local.${label}`, detail: 'Local' })),
    ...dataSourceKeys.flatMap((source) =>
      Object.entries(attributesOf(source, target)).map(([name, detail]) => ({
        expr: `${dataAddress(template, source)}.${name}`,
        detail,
      })),
    ),
    ...labelsOf(template.agents).flatMap((label) => [
      { expr: `${agentAddress(template, label)}.id`, detail: "The agent's ID" },
      { expr: `${agentAddress(template, label)}.token`, detail: 'What the agent signs in with' },
      { expr: `${agentAddress(template, label)}.init_script`, detail: 'Downloads and starts the agent' },
    ]),
    ...(compute ? [{ expr: `${compute}.id`, detail: "The compute's ID" }] : []),
    ...blocksWithoutForm(template, parsed).flatMap(referencesTo),
  ];
}

function blocksWithoutForm({ raw }: Template, parsed: ParsedFiles | undefined): ModuleBlock[] {
  const { files = {}, kept = [] } = parsed ?? {};
  const imported = readModule(Object.entries(files).map(([path, text]) => ({ path, text }))).blocks;
  const keptPlaces = new Set(kept.map(({ file, line }) => `${file}:${line}`));
  return [
    ...readModule([{ path: mainFile, text: typeof raw === 'string' ? raw : '' }]).blocks,
    ...imported.filter(({ file, from }) => keptPlaces.has(`${file.path}:${file.place(from).line}`)),
  ];
}

function referencesTo(block: ModuleBlock): Reference[] {
  if (block.name === 'locals')
    return block.body.map(({ name }) => ({ expr: `local.${name}`, detail: 'Local' }));
  const address = addressOf(block);
  if (address === undefined || block.name === 'module' || findAttribute(block, 'for_each')) return [];
  if (block.name === 'variable') return [{ expr: address, detail: 'Variable' }];
  const instance = findAttribute(block, 'count') ? `${address}[0]` : address;
  return block.labels[0] === 'coder_parameter'
    ? [{ expr: `${instance}.value`, detail: "The owner's answer" }]
    : [{ expr: `${instance}.id`, detail: 'Declared in HCL' }];
}
