import { group, map, text } from '../builders.ts';
import { type GroupField, groupOf } from '../field.ts';

const optional = text({ label: 'Argument' });
const required = text({ label: 'Argument', required: true });
const none = group({}, { label: 'Block' });
const about = { label: 'Block' };

/** The arguments of the provider's blocks that are no row of the form. `agent` stands for `agent_id`. */
export const formlessBlocks: ReadonlyMap<string, GroupField> = new Map([
  ['coder_agent_instance', groupOf(group({ agent: required, instance_id: required }, about))],
  ['coder_ai_task', groupOf(group({ app_id: optional, sidebar_app: group({ id: required }, about) }, about))],
  [
    'coder_devcontainer',
    groupOf(group({ agent: required, workspace_folder: required, config_path: optional }, about)),
  ],
  ['coder_external_agent', groupOf(group({ agent: required }, about))],
  ['coder_provisioner', groupOf(none)],
  ['coder_secret', groupOf(group({ env: optional, file: optional, help_message: required }, about))],
  ['coder_task', groupOf(none)],
  ['coder_workspace', groupOf(none)],
  ['coder_workspace_owner', groupOf(none)],
  ['coder_workspace_tags', groupOf(group({ tags: map({ label: 'Tag' }, optional, about) }, about))],
]);

/** The release that brought each block and argument that 2.0 lacks. */
export const addedIn: ReadonlyMap<string, string> = new Map([
  ['coder_agent.api_key_scope', '2.4.2'],
  ['coder_agent.resources_monitoring', '2.2.0'],
  ['coder_ai_task', '2.7.0'],
  ['coder_ai_task.app_id', '2.12.0'],
  ['coder_app.group', '2.5.0'],
  ['coder_app.open_in', '2.1.0'],
  ['coder_app.tooltip', '2.11.0'],
  ['coder_devcontainer', '2.3.0'],
  ['coder_env.merge_strategy', '2.15.0'],
  ['coder_external_agent', '2.10.0'],
  ['coder_parameter.form_type', '2.4.0'],
  ['coder_parameter.styling', '2.4.0'],
  ['coder_secret', '2.16.0'],
  ['coder_task', '2.13.0'],
  ['coder_workspace_preset', '2.1.3'],
  ['coder_workspace_preset.default', '2.8.0'],
  ['coder_workspace_preset.description', '2.9.0'],
  ['coder_workspace_preset.icon', '2.9.0'],
  ['coder_workspace_preset.prebuilds', '2.4.0'],
  ['coder_workspace_preset.prebuilds.expiration_policy', '2.5.0'],
  ['coder_workspace_preset.prebuilds.scheduling', '2.6.0'],
]);

export const removedIn: ReadonlyMap<string, string> = new Map([['coder_secret', '2.18.0']]);
