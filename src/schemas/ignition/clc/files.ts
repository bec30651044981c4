import { code, group, mode, number, select, text, toggle, type ValueOf, variant } from '../../builders.ts';
import { fileScope } from '../../file-scope.ts';
import { verification } from './ignition.ts';
import { after02 } from './targets.ts';

const filesystem = text({
  label: 'Filesystem',
  help: '`root`, or the name of one under Filesystems. The path starts at the top of that filesystem.',
  suggestions: ['root'],
  example: 'root',
  required: ['ct-0.3', 'ct-0.2'],
});

const owner = group(
  {
    name: text({ label: 'Name', default: 'root', targets: after02 }),
    id: number({ label: 'ID', default: 0 }),
  },
  {
    label: 'Owner',
    choices: [{ label: 'By', keys: ['name', 'id'] }],
  },
);

const ownership = { user: owner, group: variant(owner, { label: 'Group' }) };

const overwrite = toggle({
  label: 'Overwrite',
  help: 'Removes whatever is at this path first.',
  default: false,
  targets: after02,
});

const contents = group(
  {
    inline: code({ label: 'Text', language: 'plaintext' }),
    remote: group(
      {
        url: text({
          label: 'URL',
          help: 'An `http`, `https`, `oem` or `data` URL. From provider 0.3 on, also `s3` or `tftp`.',
          example: 'https://example.com/app.conf',
          common: true,
        }),
        compression: select(['gzip'], {
          label: 'Compression',
          help: 'Set this only if the download is compressed, and should be unpacked.',
        }),
        verification,
      },
      { label: 'Download', inline: true },
    ),
    local: text({
      label: 'Local file',
      help: 'Only the `ct` command reads local files. The Terraform provider refuses them: paste the text instead.',
      targets: after02,
      when: () => false,
    }),
  },
  {
    label: 'Contents',
    help: 'With none, the file is empty.',
    common: true,
    choices: [{ label: 'Source', keys: ['inline', 'remote'] }],
  },
);

export const file = group(
  {
    path: text({ label: 'Path', example: '/etc/motd', required: true, common: true }),
    filesystem: variant(filesystem, { common: true }),
    mode: mode({
      label: 'Permissions',
      help: 'Left out, this is 0644, with a warning. On provider 0.2 it is 0000.',
      example: '0644',
      common: true,
    }),
    contents,
    ...ownership,
    overwrite: variant(overwrite, { default: true }),
    append: toggle({
      label: 'Append',
      help: 'Adds the contents to the end of the file, if it exists.',
      default: false,
      targets: after02,
    }),
  },
  { label: 'File', scope: fileScope },
);

export const directory = group(
  {
    path: text({ label: 'Path', example: '/opt/bin', required: true, common: true }),
    filesystem: variant(filesystem, { common: true }),
    mode: mode({
      label: 'Permissions',
      help: 'Left out, this is 0755, with a warning.',
      example: '0755',
      common: true,
    }),
    ...ownership,
    overwrite,
  },
  { label: 'Directory' },
);

export const link = group(
  {
    path: text({
      label: 'Path',
      help: 'Where the link itself is made.',
      example: '/etc/localtime',
      required: true,
      common: true,
    }),
    filesystem: variant(filesystem, { common: true }),
    target: text({
      label: 'Target',
      help: 'What the link points to. Provider 0.3 wants an absolute path.',
      example: '/usr/share/zoneinfo/UTC',
      common: true,
    }),
    hard: toggle({ label: 'Hard link', help: 'A hard link instead of a symbolic one.', default: false }),
    ...ownership,
    overwrite,
  },
  { label: 'Link' },
);

export type ClcFile = ValueOf<typeof file>;
export type ClcDirectory = ValueOf<typeof directory>;
export type ClcLink = ValueOf<typeof link>;
