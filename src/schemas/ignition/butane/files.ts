import { type FieldSchema, group, list, mode, number, text, toggle, variant } from '../../builders.ts';
import { fileScope } from '../../file-scope.ts';
import { contents } from './contents.ts';
import { since } from './specs.ts';

function owner(label: string): FieldSchema<{ name?: string; id?: number }> {
  const choices = [{ label: 'Given by', keys: ['name', 'id'] }];
  return group(
    { name: text({ label: 'Name', default: 'root' }), id: number({ label: 'ID', default: 0 }) },
    { label, choices },
  );
}

const owners = { user: owner('Owner'), group: owner('Group') };

function path(example: string): FieldSchema<string> {
  const help = 'Absolute. Missing parent folders are made, and belong to root.';
  return text({ label: 'Path', help, example, required: true, common: true });
}

const overwrite = toggle({
  label: 'Overwrite',
  help: 'Deletes whatever is at this path first. Without it, boot stops if something else is in the way.',
  default: false,
});

const fileContents = contents({
  label: 'Contents',
  help: 'With none, an existing file is kept and a missing one is made empty.',
  inlineSince: 0,
  examples: { inline: 'Hello, world', source: 'https://example.com/app.conf', local: 'app.conf' },
  common: true,
});

const file = group(
  {
    path: path('/etc/app/app.conf'),
    mode: mode({ label: 'Permissions', help: 'A script needs `0755`.', default: '0644', common: true }),
    overwrite,
    ...owners,
    contents: fileContents,
    append: list(variant(fileContents, { label: 'Addition', help: undefined }), {
      label: 'Append',
      help: 'Added to the end of the file, in order.',
      titleKeys: ['source', 'local', 'inline'],
    }),
  },
  { label: 'File', scope: fileScope },
);

const directory = group(
  {
    path: path('/var/lib/app'),
    mode: mode({ label: 'Permissions', default: '0755', common: true }),
    overwrite,
    ...owners,
  },
  { label: 'Folder' },
);

const link = group(
  {
    path: path('/etc/localtime'),
    target: text({ label: 'Points to', example: '../usr/share/zoneinfo/UTC', common: true }),
    hard: toggle({ label: 'Hard link', help: 'A hard link has the owner of its target.', default: false }),
    overwrite,
    ...owners,
  },
  { label: 'Link' },
);

const tree = group(
  {
    local: text({
      label: 'Local folder',
      help: "A folder among this resource's local files.",
      example: 'rootfs',
      required: true,
      common: true,
    }),
    path: text({ label: 'Copy to', default: '/', common: true }),
    file_mode: mode({
      label: 'File permissions',
      help: 'Unset, executable files get `0755`.',
      default: '0644',
      targets: since(7),
    }),
    dir_mode: mode({ label: 'Folder permissions', default: '0755', targets: since(7) }),
    user: variant(owners.user, { targets: since(7) }),
    group: variant(owners.group, { targets: since(7) }),
  },
  { label: 'Tree' },
);

const readyMade = [
  { label: 'Hostname', value: { path: '/etc/hostname', mode: 0o644, contents: { inline: 'node-1' } } },
  {
    label: 'Script',
    value: { path: '/opt/bin/setup', mode: 0o755, contents: { inline: '#!/bin/bash\nset -euo pipefail\n' } },
  },
];

export const fileFields = {
  files: list(file, { label: 'Files', help: 'Written on first boot.', readyMade, common: true }),
  directories: list(directory, {
    label: 'Folders',
    help: 'For a folder that needs an owner or permissions.',
  }),
  links: list(link, { label: 'Links', help: 'Symbolic and hard links.' }),
  trees: list(tree, {
    label: 'Trees',
    help: 'Local folders, embedded whole. An entry under Files with no contents adjusts one of their files.',
    targets: since(1),
  }),
};
