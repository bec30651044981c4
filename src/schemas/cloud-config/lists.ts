import { z } from 'zod';
import { code, group, list, mode, select, text, toggle, type ValueOf } from '../builders.ts';
import { dropinScope, fileScope, unitScope } from '../file-scope.ts';
import { each, flag, word } from './settings.ts';

const sshKey = text({ label: 'Public key', example: 'ssh-ed25519 AAAA… core@example.com' });

const user = group(
  {
    name: word('Name', 'For a user that exists, only the password and the keys apply.', {
      required: true,
      common: true,
      example: 'deploy',
    }),
    'ssh-authorized-keys': list(sshKey, {
      label: 'SSH keys',
      help: 'Public keys that may log in as this user.',
      common: true,
      paste: 'lines',
    }),
    groups: list(text({ label: 'Group', suggestions: ['sudo', 'docker', 'wheel', 'systemd-journal'] }), {
      label: 'Groups',
      help: 'Groups that exist already, beside the primary one.',
      common: true,
      paste: 'words',
    }),
    passwd: word('Password hash', 'Never the password itself. `openssl passwd -6` makes a hash.', {
      example: '$6$…',
      secret: true,
    }),
    gecos: word('Full name', 'The comment in `/etc/passwd`.', { example: 'Deployment account' }),
    homedir: word('Home folder', 'Where the user starts after logging in.', { default: '/home/<name>' }),
    shell: word('Shell', 'The login shell.', { example: '/bin/bash' }),
    'primary-group': word('Primary group', 'Left empty, a new group named after the user.'),
    system: flag('System account', 'Takes its ID from the range for services.'),
    'no-create-home': flag('No home folder', "Doesn't create the folder."),
    'no-user-group': flag('No own group', "Doesn't create a group named after the user."),
    'no-log-init': flag('No login records', 'Leaves the user out of lastlog and faillog.'),
    ...each(
      { section: 'Keys fetched at boot (deprecated)' },
      {
        'coreos-ssh-import-github': word('GitHub user', 'Whose public keys may log in.'),
        'coreos-ssh-import-github-users': list(text({ label: 'GitHub user' }), {
          label: 'More GitHub users',
          help: 'Whose public keys may log in too.',
          paste: 'words',
        }),
        'coreos-ssh-import-url': word('Keys URL', "It answers with keys in the JSON of GitHub's API."),
      },
    ),
  },
  { label: 'User' },
);

const encodings = ['base64', 'b64', 'gzip+base64', 'gzip+b64', 'gz+base64', 'gz+b64', 'gzip', 'gz'] as const;

const fileFields = {
  path: word('Path', 'Missing folders are created. `/usr` is read-only.', {
    required: true,
    example: '/etc/motd',
  }),
  permissions: mode({ label: 'Permissions', help: 'A script needs 0755 to run.', default: 0o644 }),
  owner: word('Owner', '`user` or `user:group`.', { default: 'root' }),
  encoding: select(encodings, {
    label: 'Encoding',
    help: 'How the contents below are packed. They are unpacked at boot.',
  }),
  content: code({
    label: 'Contents',
    help: '`$private_ipv4` and `$public_ipv4` are filled in, unless the contents are encoded.',
    language: 'shell',
  }),
};

const file = group(fileFields, { label: 'File', scope: fileScope });

export const octalPermissions = /^0?[0-7]{3,4}$/;

/** In a config, permissions are text: `644` and `"0644"` are both octal. */
export const writtenFile = group(
  {
    ...fileFields,
    permissions: text({
      label: 'Permissions',
      check: z.string().regex(octalPermissions, 'Use three or four octal digits, such as "0644".'),
    }),
  },
  { label: 'File', scope: fileScope },
);

const dropIn = group(
  {
    name: word('Name', 'systemd reads only names that end in `.conf`, in sorted order.', {
      required: true,
      example: '10-limits.conf',
    }),
    content: code({
      label: 'Contents',
      help: 'The settings to add or override.',
      language: 'ini',
      example: '[Service]\nLimitNOFILE=65536',
    }),
  },
  { label: 'Drop-in', scope: dropinScope },
);

const commands = [
  'start',
  'stop',
  'restart',
  'reload',
  'try-restart',
  'reload-or-restart',
  'reload-or-try-restart',
] as const;

const unit = group(
  {
    name: word('Name', 'With its type. `.network`, `.netdev` and `.link` go to networkd.', {
      required: true,
      common: true,
      example: 'app.service',
    }),
    command: select(commands, {
      label: 'Command',
      help: 'What systemd is told at each boot, once all units are written.',
      common: true,
    }),
    enable: toggle({
      label: 'Enable',
      help: "Follows the unit's `[Install]` section, as `systemctl enable` does.",
      default: false,
      common: true,
    }),
    mask: flag('Mask', 'Nothing can start the unit.'),
    runtime: flag('Until the next boot', 'Writes the unit to `/run` rather than `/etc`.'),
    content: code({
      label: 'Contents',
      help: 'Leave this empty for a unit that the image ships.',
      language: 'ini',
      example: '[Service]\nExecStart=/opt/bin/app',
      common: true,
    }),
    'drop-ins': list(dropIn, {
      label: 'Drop-ins',
      help: 'Change a unit without replacing it.',
      common: true,
    }),
  },
  { label: 'Unit', scope: unitScope },
);

const containerUnit = `[Unit]
Description=Web server
After=docker.service
Requires=docker.service

[Service]
ExecStartPre=-/usr/bin/docker rm --force web
ExecStart=/usr/bin/docker run --name web --publish 80:80 docker.io/library/nginx:stable
ExecStop=/usr/bin/docker stop web
Restart=always
`;

export const lists = {
  ssh_authorized_keys: list(sshKey, {
    label: 'SSH keys',
    help: 'Public keys that may log in as `core`.',
    paste: 'lines',
  }),
  users: list(user, { label: 'Users', help: 'Accounts beside `core`.' }),
  write_files: list(file, { label: 'Files', help: 'Written at each boot, before any unit is started.' }),
  units: list(unit, {
    label: 'Units',
    help: 'systemd and networkd units. Their commands run in this order.',
    readyMade: [
      { label: 'Docker container', value: { name: 'web.service', command: 'start', content: containerUnit } },
    ],
  }),
};

export type ListKey = keyof typeof lists;
export const listKeys = Object.keys(lists) as ListKey[];

export type CloudUser = ValueOf<typeof user>;
export type CloudFile = ValueOf<typeof file>;
export type CloudUnit = ValueOf<typeof unit>;
export type WrittenFile = ValueOf<typeof writtenFile>;

export function isNetworkUnit(name: string): boolean {
  return /\.(network|netdev|link)$/.test(name);
}

/** Whether a command starts a unit that isn't running yet. */
export function isStartCommand(command: CloudUnit['command']): boolean {
  return command === 'start' || command === 'restart' || command === 'reload-or-restart';
}
