import { group, list, number, text, toggle } from '../../builders.ts';
import { since } from './specs.ts';

const user = group(
  {
    name: text({
      label: 'Name',
      help: 'On Flatcar and CoreOS, `core` exists already and may use sudo. Any other name makes a new user.',
      example: 'core',
      suggestions: ['core'],
      common: true,
    }),
    ssh_authorized_keys: list(
      text({ label: 'Public key', example: 'ssh-ed25519 AAAAC3Nza… deploy@example.com' }),
      {
        label: 'SSH keys',
        help: 'Public keys that may log in, each as its line from a `.pub` file.',
        paste: 'lines',
        common: true,
      },
    ),
    ssh_authorized_keys_local: list(text({ label: 'Local file', example: 'id_ed25519.pub' }), {
      label: 'SSH key files',
      help: 'Local files with one public key on each line.',
      targets: since(5),
    }),
    groups: list(text({ label: 'Group', example: 'docker', suggestions: ['sudo', 'wheel', 'docker'] }), {
      label: 'Groups',
      help: 'Groups beside the primary one.',
      paste: 'words',
      common: true,
    }),
    password_hash: text({
      label: 'Password hash',
      help: 'From `mkpasswd --method=yescrypt`, never the password itself.',
      example: '$y$j9T$…',
      secret: true,
    }),
    uid: number({ label: 'User ID', example: '1001' }),
    gecos: text({ label: 'Description', help: 'The full name or comment.', example: 'Deploy account' }),
    home_dir: text({ label: 'Home folder', example: '/home/deploy' }),
    shell: text({ label: 'Login shell', example: '/bin/bash', suggestions: ['/bin/bash', '/sbin/nologin'] }),
    primary_group: text({ label: 'Primary group', default: 'a group named after the user' }),
    system: toggle({ label: 'System account', help: 'Applies to a new user only.', default: false }),
    no_create_home: toggle({ label: 'Make no home folder', default: false }),
    no_user_group: toggle({ label: 'Make no group of the same name', default: false }),
    no_log_init: toggle({ label: 'Leave out of lastlog and faillog', default: false }),
    should_exist: toggle({
      label: 'Should exist',
      help: 'Turn it off to delete a user that the image has.',
      default: true,
      targets: since(2),
    }),
  },
  { label: 'User' },
);

const userGroup = group(
  {
    name: text({ label: 'Name', example: 'deploy', common: true }),
    gid: number({ label: 'Group ID', example: '1001', common: true }),
    password_hash: text({ label: 'Password hash', example: '$y$j9T$…', secret: true }),
    system: toggle({ label: 'System group', help: 'Applies to a new group only.', default: false }),
    should_exist: toggle({
      label: 'Should exist',
      help: 'Turn it off to delete a group that the image has.',
      default: true,
      targets: since(2),
    }),
  },
  { label: 'Group' },
);

export const passwd = group(
  {
    users: list(user, { label: 'Users', help: 'Who can log in, and how.', common: true }),
    groups: list(userGroup, { label: 'Groups', help: 'Made before the users, who can then join them.' }),
  },
  { label: 'Users and groups', common: true },
);
