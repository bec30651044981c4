import { group, list, number, text, toggle, type ValueOf, variant } from '../../builders.ts';
import { after02 } from './targets.ts';

const account = {
  groups: list(text({ label: 'Group', suggestions: ['sudo', 'docker', 'wheel', 'systemd-journal'] }), {
    label: 'Groups',
    help: 'Other groups that the user is in. `sudo` gives root without a password.',
    paste: 'words',
  }),
  uid: number({ label: 'User ID', help: 'Left out, it is the next free one.', example: '1001' }),
  gecos: text({ label: 'Description', help: 'The GECOS field: often a full name.', example: 'Deployments' }),
  home_dir: text({ label: 'Home directory', default: '/home/<name>' }),
  shell: text({ label: 'Shell', suggestions: ['/bin/bash', '/sbin/nologin'], default: '/bin/bash' }),
  primary_group: text({
    label: 'Primary group',
    help: "Left out, it is a group with the user's name.",
    example: 'users',
  }),
  system: toggle({ label: 'System account', help: 'For a service rather than a person.', default: false }),
  no_create_home: toggle({
    label: 'No home directory',
    help: "Doesn't create the directory.",
    default: false,
  }),
  no_user_group: toggle({
    label: 'No group of its own',
    help: "Doesn't create a group with the user's name.",
    default: false,
  }),
  no_log_init: toggle({
    label: 'No login records',
    help: 'Keeps the user out of the lastlog and faillog databases.',
    default: false,
  }),
};

// Ignition 2.1 moved these settings out of `create`, onto the user.
const accountOnUser = Object.fromEntries(
  Object.entries(account).map(([key, field]) => [
    key,
    variant(field, { targets: after02, common: key === 'groups' }),
  ]),
) as typeof account;

const passwordHash = text({
  label: 'Password hash',
  help: 'A hash from `mkpasswd --method=SHA-512`, never the password itself.',
  example: '$6$…',
  secret: true,
});

const user = group(
  {
    name: text({
      label: 'Name',
      help: '`core` already exists, and may use sudo.',
      suggestions: ['core'],
      example: 'core',
      common: true,
    }),
    ssh_authorized_keys: list(
      text({ label: 'Public key', example: 'ssh-ed25519 AAAA… deploy@example.com' }),
      {
        label: 'SSH keys',
        help: 'Public keys that may log in as this user.',
        paste: 'lines',
        common: true,
      },
    ),
    password_hash: passwordHash,
    ...accountOnUser,
    create: group(account, {
      label: 'Create',
      help: 'On provider 0.2, a new user needs this. Later ones warn of it, and take these settings on the user.',
      optional: true,
    }),
  },
  { label: 'User' },
);

const userGroup = group(
  {
    name: text({ label: 'Name', example: 'deploy', common: true }),
    gid: number({
      label: 'Group ID',
      help: 'Left out, it is the next free one.',
      example: '1001',
      common: true,
    }),
    password_hash: passwordHash,
    system: toggle({ label: 'System group', help: 'For a service rather than for people.', default: false }),
  },
  { label: 'Group' },
);

export const passwd = group(
  { users: list(user, { label: 'Users' }), groups: list(userGroup, { label: 'Groups' }) },
  { label: 'Users and groups', help: 'Who can log in.' },
);

export type ClcUser = ValueOf<typeof user>;
export type ClcAccount = NonNullable<ClcUser['create']>;
