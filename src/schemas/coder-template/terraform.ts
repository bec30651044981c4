import { z } from 'zod';
import type { Diagnostic } from '../../formats/diagnostic.ts';
import { group, map, select, text, toggle, variant } from '../builders.ts';
import {
  agentField,
  countField,
  error,
  fileField,
  identifier,
  labelField,
  literalOf,
  only2,
} from './common.ts';

/** What a `module` block says to Terraform itself, which no input or variable can be called. */
export const moduleArguments = [
  'source',
  'version',
  'count',
  'for_each',
  'providers',
  'depends_on',
  'lifecycle',
  'locals',
];

const constraint = /^(=|!=|>=?|<=?|~>)?\s*v?\d+(\.\d+){0,2}(-[\w.-]+)?(\+[\w.-]+)?$/;
const versionConstraint = z
  .string()
  .refine(
    (value) => value.split(',').every((part) => constraint.test(part.trim())),
    'Enter a version or a range, such as 1.2.0 or ~> 1.0.',
  );

const registrySource = /^([^\s/]+\.[^\s/]+\/)?[\w-]+\/[\w-]+\/[a-z\d]+(\/\/.*)?$/;
/** A path, a URL, or one of the short forms that Terraform knows for Git hosts and buckets. */
const directSource =
  /^(\.{0,2}[/\\]|[A-Za-z]:[/\\]|\w+::|\w+:\/\/|git@|(github\.com|bitbucket\.org)\/|[\w.-]+\.(amazonaws|googleapis)\.com\/)/;
const moduleSource = z
  .string()
  .refine(
    (source) => registrySource.test(source) || directSource.test(source),
    'Enter a registry address such as registry.coder.com/coder/dotfiles/coder, a URL, or a folder that starts with ./.',
  );

export const moduleCall = group(
  {
    label: variant(labelField, { example: 'code-server' }),
    source: text({
      label: 'Source',
      help: 'A registry address, a Git URL or a local folder.',
      example: 'registry.coder.com/coder/code-server/coder',
      required: true,
      common: true,
      check: moduleSource,
    }),
    version: text({
      label: 'Version',
      help: 'For registry modules.',
      example: '~> 1.0',
      common: true,
      check: versionConstraint,
    }),
    agent: variant(agentField, {
      help: 'The agent whose ID is passed as `agent_id`. None is passed, if left out.',
      common: true,
    }),
    inputs: map(
      { label: 'Input', example: 'folder', check: identifier },
      text({ label: 'Value', required: true, expression: true }),
      {
        label: 'Inputs',
        widget: 'module-inputs',
        common: true,
      },
    ),
    count: countField,
    file: fileField,
  },
  {
    label: 'Module',
    rules: ({ source, version, agent, inputs = [] }) => {
      const taken = agent === undefined ? moduleArguments : [...moduleArguments, 'agent_id'];
      const found = inputs.flatMap(({ key = '' }, at) =>
        taken.includes(key)
          ? [
              error('reserved-name', `${key} can't be an input here. Use its own field.`, [
                'inputs',
                at,
                'key',
              ]),
            ]
          : [],
      );
      if (version !== undefined && directSource.test(source ?? '')) {
        found.push(
          error(
            'module-version',
            'Only a registry module has a version. Clear it; a Git source takes ?ref=.',
            ['version'],
          ),
        );
      }
      return found;
    },
  },
);

export const newModule = { agent: 'main', count: { expr: 'data.coder_workspace.me.start_count' } };

export const readyMadeModules = [
  { label: 'code-server' },
  { label: 'jetbrains', inputs: [{ key: 'folder', value: '/home/coder' }] },
  { label: 'dotfiles' },
  {
    label: 'git-clone',
    version: '~> 2.0',
    inputs: [{ key: 'url', value: 'https://git.example.com/team/app.git' }],
  },
].map((row) => ({
  label: row.label,
  value: { version: '~> 1.0', ...row, source: `registry.coder.com/coder/${row.label}/coder`, ...newModule },
}));

export const variable = group(
  {
    label: variant(labelField, { example: 'namespace' }),
    description: text({ label: 'Description', common: true }),
    type: select(['string', 'number', 'bool', 'list(string)', 'map(string)', 'any'], {
      label: 'Type',
      default: 'any',
      common: true,
      expression: true,
    }),
    default: text({
      label: 'Default',
      help: 'Without one, whoever pushes the template must give a value.',
      common: true,
      expression: true,
    }),
    sensitive: toggle({
      label: 'Sensitive',
      help: 'Keeps the value out of logs and the dashboard.',
      default: false,
    }),
    file: fileField,
  },
  {
    label: 'Variable',
    rules: ({ label = '', type, default: initial }) => [
      ...(moduleArguments.includes(label)
        ? [error('reserved-name', `Terraform reserves "${label}". Choose another name.`, ['label'])]
        : []),
      ...checkDefault(type, literalOf(initial)),
    ],
  },
);

function checkDefault(type: unknown, value: string | undefined): Diagnostic[] {
  if (value === undefined) return [];
  const refuse = (message: string): Diagnostic[] => [error('invalid-default', message, ['default'])];
  if (type === 'number' && (value.trim() === '' || !Number.isFinite(Number(value))))
    return refuse('Enter a number.');
  if (type === 'bool' && !/^(true|false|[01])$/.test(value)) return refuse('Enter true or false.');
  if (type === 'list(string)') return refuse('Switch to an expression, such as ["a", "b"].');
  return type === 'map(string)' ? refuse('Switch to an expression, such as { a = "b" }.') : [];
}

export const local = group(
  {
    label: variant(labelField, { example: 'home' }),
    value: text({ label: 'Value', required: true, common: true, expression: true }),
    file: fileField,
  },
  { label: 'Local' },
);

function placement(name: string): { label: typeof fileField; file: typeof fileField } {
  return { label: text({ label: 'Name', default: name, renames: true, check: identifier }), file: fileField };
}

const declared = 'Declared as `me` where something uses it. Give it a name to declare it always.';

export const layout = group(
  {
    provider_version: text({
      label: 'Provider version',
      help: 'The versions of `coder/coder` to accept. Follows the target, if left out.',
      example: '~> 2.0',
      common: true,
      check: versionConstraint,
    }),
    readme: toggle({
      label: 'Write a README',
      help: 'An imported README is never replaced.',
      default: true,
      common: true,
    }),
    file: variant(fileField, { label: 'Main file', help: 'Holds all that names no other file.' }),
    provider_file: variant(fileField, { label: 'Providers file', help: 'Holds `required_providers`.' }),
    workspace: group(placement('me'), { label: 'Workspace data', help: declared }),
    owner: group(placement('me'), { label: 'Owner data', help: declared, targets: only2 }),
    provisioner: group(placement('me'), { label: 'Provisioner data', help: declared }),
    tags: group(placement('provisioner'), { label: 'Tags block', targets: only2 }),
  },
  { label: 'Provider and files', section: 'Terraform' },
);
