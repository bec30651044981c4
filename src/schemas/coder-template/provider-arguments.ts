import { z } from 'zod';
import { group, map, text, variant } from '../builders.ts';
import { type GroupField, groupOf } from '../field.ts';
import { error } from './common.ts';
import { envName } from './workspace.ts';

const about = { label: 'Block' };
const none = group({}, about);
const optional = text({ label: 'Argument', expression: true });
const required = variant(optional, { required: true });
const appId = text({
  label: 'App',
  expression: true,
  check: z.guid("Give an app's ID, such as coder_app.NAME.id, and not its slug."),
});

const aiTask = group(
  { app_id: appId, sidebar_app: group({ id: variant(appId, { required: true }) }, about) },
  {
    ...about,
    rules: ({ app_id, sidebar_app }) =>
      (app_id === undefined) === (sidebar_app === undefined)
        ? [error('task-app', 'A coder_ai_task needs app_id or the deprecated sidebar_app, and not both.', [])]
        : [],
  },
);

const secret = group(
  {
    env: text({ label: 'Variable', expression: true, check: envName.or(z.literal('')) }),
    file: text({
      label: 'File',
      expression: true,
      check: z.string().regex(/^(~?\/|$)/, 'Start with / or ~/.'),
    }),
    help_message: required,
  },
  {
    ...about,
    rules: ({ env = '', file = '' }) =>
      typeof env === 'string' && typeof file === 'string' && (env === '') === (file === '')
        ? [error('secret-place', 'A coder_secret needs env or file, and not both.', [])]
        : [],
  },
);

/** The arguments of the provider's blocks that are no row of the form. `agent` stands for `agent_id`. */
export const formlessBlocks: ReadonlyMap<string, GroupField> = new Map([
  ['coder_agent_instance', groupOf(group({ agent: required, instance_id: required }, about))],
  ['coder_ai_task', groupOf(aiTask)],
  ['coder_external_agent', groupOf(group({ agent: required }, about))],
  ['coder_provisioner', groupOf(none)],
  ['coder_secret', groupOf(secret)],
  ['coder_task', groupOf(none)],
  ['coder_workspace', groupOf(none)],
  ['coder_workspace_owner', groupOf(none)],
  [
    'coder_workspace_tags',
    groupOf(group({ tags: map({ label: 'Tag' }, optional, { ...about, expression: true }) }, about)),
  ],
]);

/** Those of `provider "coder"` on 2.x, with Terraform's own. */
export const providerSettings: GroupField = groupOf(
  group({ url: optional, alias: optional, version: optional }, about),
);

/** Nested blocks that must hold at least one of some others. */
export const neededBlocks: ReadonlyMap<string, readonly string[]> = new Map([
  ['resources_monitoring', ['memory', 'volume']],
  ['scheduling', ['schedule']],
]);

/** What can be read of a block, beside its `id` and its arguments. `references.ts` has the three data sources' own. */
export const computedAttributes: ReadonlyMap<string, readonly string[]> = new Map([
  ['coder_agent', ['token', 'init_script']],
  ['coder_ai_task', ['prompt', 'enabled']],
  ['coder_devcontainer', ['subagent_id']],
  ['coder_external_auth', ['access_token']],
  ['coder_parameter', ['value', 'optional']],
  ['coder_secret', ['value']],
  ['coder_task', ['prompt', 'enabled']],
]);

/** The release that brought each block that 0.6 lacks, and each argument and attribute that 2.0 lacks. */
export const addedIn: ReadonlyMap<string, string> = new Map([
  ['coder_agent.api_key_scope', '2.4.2'],
  ['coder_agent.resources_monitoring', '2.2.0'],
  ['coder_ai_task', '2.7.0'],
  ['coder_ai_task.app_id', '2.12.0'],
  ['coder_ai_task.enabled', '2.13.0'],
  ['coder_ai_task.prompt', '2.12.0'],
  ['coder_app.group', '2.5.0'],
  ['coder_app.open_in', '2.1.0'],
  ['coder_app.tooltip', '2.11.0'],
  ['coder_devcontainer', '2.3.0'],
  ['coder_devcontainer.subagent_id', '2.14.0'],
  ['coder_env', '0.12.4'],
  ['coder_env.merge_strategy', '2.15.0'],
  ['coder_external_agent', '2.10.0'],
  ['coder_external_auth', '0.12.2'],
  ['coder_parameter.form_type', '2.4.0'],
  ['coder_parameter.styling', '2.4.0'],
  ['coder_script', '0.12.0'],
  ['coder_secret', '2.16.0'],
  ['coder_task', '2.13.0'],
  ['coder_workspace.is_prebuild', '2.4.0'],
  ['coder_workspace.is_prebuild_claim', '2.4.1'],
  ['coder_workspace.prebuild_count', '2.4.0'],
  ['coder_workspace_owner', '0.23.0'],
  ['coder_workspace_owner.rbac_roles', '2.3.0'],
  ['coder_workspace_preset', '2.1.3'],
  ['coder_workspace_preset.default', '2.8.0'],
  ['coder_workspace_preset.description', '2.9.0'],
  ['coder_workspace_preset.icon', '2.9.0'],
  ['coder_workspace_preset.prebuilds', '2.4.0'],
  ['coder_workspace_preset.prebuilds.expiration_policy', '2.5.0'],
  ['coder_workspace_preset.prebuilds.scheduling', '2.6.0'],
  ['coder_workspace_tags', '0.22.0'],
]);

export const removedIn: ReadonlyMap<string, string> = new Map([['coder_secret', '2.18.0']]);
