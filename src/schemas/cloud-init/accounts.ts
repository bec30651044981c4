import { group, list, number, select, text, toggle } from '../builders.ts';

const sshKeys = (help: string): ReturnType<typeof list<string, { label: string }>> =>
  list(text({ label: 'SSH key', example: 'ssh-ed25519 AAAA… you@laptop' }), {
    label: 'SSH keys',
    help,
    common: true,
    paste: 'lines',
  });

const user = group(
  {
    name: text({
      label: 'Name',
      help: "`default` stands for the image's own user, such as `ubuntu`, and takes no other setting.",
      example: 'deploy',
      suggestions: ['default'],
      common: true,
    }),
    ssh_authorized_keys: sshKeys('Public keys that log in as this user.'),
    groups: list(text({ label: 'Group', suggestions: ['sudo', 'wheel', 'docker', 'adm'] }), {
      label: 'Groups',
      help: 'Those that are missing are created.',
      common: true,
      paste: 'words',
    }),
    sudo: list(text({ label: 'Rule', suggestions: ['ALL=(ALL) NOPASSWD:ALL', 'ALL=(ALL) ALL'] }), {
      label: 'Sudo rules',
      help: "Lines for sudoers, without the user's name.",
      common: true,
    }),
    shell: text({ label: 'Shell', help: 'The login shell.', example: '/bin/bash', common: true }),
    ssh_import_id: list(text({ label: 'Account', example: 'gh:octocat' }), {
      label: 'Keys fetched at boot',
      help: '`gh:NAME` for GitHub, `lp:NAME` for Launchpad. The image needs ssh-import-id.',
      paste: 'words',
    }),
    passwd: text({
      label: 'Password hash',
      help: '`openssl passwd -6` makes one. It works only with the lock below off, and only for a new user.',
      example: '$6$…',
      secret: true,
    }),
    hashed_passwd: text({
      label: 'Password hash, also for an existing user',
      help: 'It replaces the password that the user has.',
      example: '$6$…',
      secret: true,
    }),
    lock_passwd: toggle({ label: 'Lock the password', help: 'Keys work either way.', default: true }),
    gecos: text({ label: 'Full name', help: 'The comment in `/etc/passwd`.' }),
    homedir: text({ label: 'Home folder', help: 'Where a login starts.', default: '/home/<name>' }),
    primary_group: text({ label: 'Primary group', help: 'Left empty, a new one named after the user.' }),
    uid: number({ label: 'User ID', help: 'Left empty, the next free one.' }),
    system: toggle({ label: 'System account', help: 'It gets no home folder.', default: false }),
    snapuser: text({ label: 'Ubuntu One address', help: 'In place of a name. snapd creates the user.' }),
  },
  {
    label: 'User',
    rules: ({ name, snapuser }) =>
      (name ?? snapuser)
        ? []
        : [{ severity: 'error', code: 'required', message: 'Name is required.', path: ['name'] }],
  },
);

const password = group(
  {
    name: text({ label: 'User', help: 'It must exist by then.', example: 'root', required: true }),
    password: text({ label: 'Password', help: 'A hash, unless the type says otherwise.', secret: true }),
    type: select(['hash', 'text', 'RANDOM'], {
      label: 'Type',
      help: '`RANDOM` takes no password, and prints the one that it makes on the console.',
      default: 'hash',
    }),
  },
  { label: 'Password' },
);

const section = 'Passwords and SSH';

export const accountFields = {
  ssh_authorized_keys: sshKeys("Public keys that log in as the image's default user."),
  users: list(user, {
    label: 'Users',
    help: "This list replaces the image's. Keep its default user with a row named `default`.",
    readyMade: [{ label: 'The default user', value: { name: 'default' } }],
  }),
  ssh_pwauth: toggle({ label: 'Passwords over SSH', help: "Unset, sshd's own setting stays.", section }),
  disable_root: toggle({ label: 'Refuse root', help: 'Over SSH, even with a key.', default: true, section }),
  password: text({
    label: "Default user's password",
    help: 'A hash or plain text. Anyone who can read the user data sees it.',
    secret: true,
    section,
  }),
  chpasswd: group(
    {
      expire: toggle({ label: 'Expire', help: 'The first login must change the password.', default: true }),
      users: list(password, { label: 'Passwords', help: 'For any user, new or not.' }),
    },
    { label: 'Set passwords', section },
  ),
};
