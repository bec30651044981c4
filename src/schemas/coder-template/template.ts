import { code, group, list, map, text, type ValueOf } from '../builders.ts';
import { agent } from './agent.ts';
import { app } from './app.ts';
import { only2 } from './common.ts';
import { compute } from './compute.ts';
import { devcontainer } from './devcontainer.ts';
import { externalAuth } from './external-auth.ts';
import { parameter } from './parameter.ts';
import { preset } from './preset.ts';
import { script } from './script.ts';
import { checkTemplate } from './template-rules.ts';
import { layout, local, moduleCall, newModule, readyMadeModules, variable } from './terraform.ts';
import { envVariable, resourceMetadata } from './workspace.ts';

const shape = {
  compute,
  agents: list(agent, {
    label: 'Agents',
    help: 'The program inside a workspace that gives it terminals, SSH and apps.',
  }),
  parameters: list(parameter, {
    label: 'Parameters',
    help: 'Questions for whoever creates a workspace. Use an answer as `data.coder_parameter.NAME.value`.',
  }),
  presets: list(preset, {
    label: 'Presets',
    help: 'Named sets of answers, which can have workspaces built ahead.',
    widget: 'presets',
    targets: only2,
  }),
  apps: list(app, { label: 'Apps', help: "Buttons on the workspace's page." }),
  scripts: list(script, {
    label: 'Scripts',
    help: 'Run on start, on stop or on a schedule, side by side, each with its own log.',
    targets: only2,
    newItem: { run_on_start: true },
  }),
  devcontainers: list(devcontainer, {
    label: 'Dev containers',
    help: 'Started with the workspace. Its image needs Docker and the `devcontainer` command.',
    targets: only2,
  }),
  modules: list(moduleCall, {
    label: 'Modules',
    help: 'Ready-made parts, such as editors, from a registry.',
    widget: 'modules',
    newItem: newModule,
    readyMade: readyMadeModules,
  }),
  env: list(envVariable, {
    label: 'Environment variables',
    help: 'Each is a `coder_env`, which modules can add to.',
    targets: only2,
  }),
  external_auth: list(externalAuth, {
    label: 'External auth',
    help: 'Services that the owner signs in to first. Use a token as `data.coder_external_auth.NAME.access_token`.',
    targets: only2,
  }),
  metadata: list(resourceMetadata, {
    label: 'Resource details',
    help: 'Each is a `coder_metadata`: facts and a cost, shown beside a resource.',
  }),
  workspace_tags: map(
    { label: 'Tag', example: 'cluster' },
    text({ label: 'Value', required: true, expression: true }),
    {
      label: 'Provisioner tags',
      help: 'Only a provisioner that has all of these builds the workspaces.',
      targets: only2,
      expression: true,
      widget: 'workspace-tags',
    },
  ),
  variables: list(variable, {
    label: 'Variables',
    help: 'Set by whoever pushes the template. Use one as `var.NAME`.',
    section: 'Terraform',
    newItem: { type: 'string' },
  }),
  locals: list(local, {
    label: 'Locals',
    help: 'Values with a name. Use one as `local.NAME`.',
    section: 'Terraform',
  }),
  raw: code({
    label: 'Raw HCL',
    help: 'Any other blocks, written as they are. Expressions can refer to what they declare.',
    language: 'hcl',
    section: 'Terraform',
  }),
  layout,
};

export type Template = { [Key in keyof typeof shape]?: ValueOf<(typeof shape)[Key]> };

export const template = group(shape, {
  label: 'Coder template',
  rules: (value, { target }) => checkTemplate(value, target),
});
