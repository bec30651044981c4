import { code, group, list, map, mode, number, select, text, toggle, variant } from '../builders.ts';
import { fileScope } from '../file-scope.ts';
import { accountFields } from './accounts.ts';

export const encodings = [
  'text/plain',
  'b64',
  'base64',
  'gz+b64',
  'gz+base64',
  'gzip+b64',
  'gzip+base64',
  'gz',
  'gzip',
] as const;

const file = group(
  {
    path: text({ label: 'Path', help: 'Missing folders are created.', example: '/etc/motd', required: true }),
    permissions: mode({ label: 'Permissions', help: 'A script needs 0755 to run.', default: 0o644 }),
    owner: text({ label: 'Owner', help: '`user` or `user:group`.', default: 'root:root' }),
    defer: toggle({ label: 'Write late', help: 'After users and packages are there.', default: false }),
    append: toggle({ label: 'Append', help: 'Adds to the file, and keeps what it has.', default: false }),
    encoding: select(encodings, { label: 'Encoding', help: 'How the contents below are packed.' }),
    content: code({ label: 'Contents', help: 'Left empty, so is the file.', language: 'shell' }),
  },
  { label: 'File', scope: fileScope },
);

/** Written as the one or the other, with no key. */
const command = group(
  {
    line: code({ label: 'Shell', help: 'Run by `sh`, as root.', language: 'shell' }),
    words: list(text({ label: 'Word' }), {
      label: 'Program and arguments',
      help: 'Each is passed as it stands, with no shell expansion.',
      paste: 'arguments',
    }),
  },
  { label: 'Command', choices: [{ label: 'Written as', keys: ['line', 'words'] }] },
);

/** fstab's columns, which are written as a list. */
export const mountColumns = {
  device: text({ label: 'Device', help: 'Or `LABEL=…`.', example: '/dev/sdb1', required: true }),
  path: text({ label: 'Mount point', help: '`none` for swap.', example: '/srv' }),
  type: text({ label: 'Filesystem', help: 'As `mount -t` takes it.', default: 'auto' }),
  options: text({ label: 'Options', help: 'With commas between them.', default: 'defaults,nofail' }),
  dump: text({ label: 'Dump', help: "fstab's fifth column.", default: '0' }),
  pass: text({ label: 'Check order', help: '0 skips fsck.', default: '2' }),
};

const mount = group(mountColumns, {
  label: 'Mount',
  // A device alone takes a mount away.
  rules: ({ device: _, path, ...rest }) =>
    path === undefined && Object.keys(rest).length > 0
      ? [{ severity: 'error', code: 'required', message: 'Mount point is required.', path: ['path'] }]
      : [],
});

const aptSource = group(
  {
    source: text({
      label: 'Source',
      help: 'A line for sources.list, or `ppa:NAME`. `$RELEASE` and `$KEY_FILE` are filled in.',
      example: 'deb [signed-by=$KEY_FILE] https://example.com/apt $RELEASE main',
    }),
    keyid: text({ label: 'Key ID', help: 'The fingerprint of a key to fetch.' }),
    keyserver: text({ label: 'Key server', help: 'Where to fetch it.', default: 'keyserver.ubuntu.com' }),
    key: code({ label: 'Key', help: 'The public key itself, armored.', language: 'plaintext' }),
  },
  { label: 'Source' },
);

const yumRepo = group(
  {
    name: text({ label: 'Name', help: 'What dnf calls it.' }),
    baseurl: text({
      label: 'URL',
      help: 'The folder that has `repodata`.',
      example: 'https://example.com/el9',
    }),
    enabled: toggle({ label: 'Enabled', help: 'Off, it is used only when asked for.', default: true }),
    gpgcheck: toggle({ label: 'Check signatures', help: 'With the key below.' }),
    gpgkey: text({ label: 'Key URL', help: 'Where the public key is.' }),
  },
  { label: 'Repository' },
);

const disk = group(
  {
    table_type: select(['mbr', 'gpt'], { label: 'Table', help: 'Over 2 TiB takes GPT.', default: 'mbr' }),
    layout: toggle({ label: 'One partition', help: 'It fills the disk.', default: false }),
    overwrite: toggle({ label: 'Overwrite', help: 'Also where the disk holds data.', default: false }),
  },
  { label: 'Disk' },
);

const filesystem = group(
  {
    device: text({ label: 'Device', help: 'A disk or a partition.', example: '/dev/sdb1' }),
    filesystem: text({
      label: 'Filesystem',
      help: 'It needs its mkfs.',
      suggestions: ['ext4', 'xfs', 'btrfs'],
    }),
    label: text({ label: 'Label', help: 'A mount can name it as `LABEL=…`.' }),
    overwrite: toggle({
      label: 'Overwrite',
      help: 'Even without this, only a filesystem of the same type and label is spared.',
      default: false,
    }),
  },
  { label: 'Filesystem' },
);

const hosts = (label: string, help: string): ReturnType<typeof list<string, { label: string }>> =>
  list(text({ label: 'Host', example: 'pool.ntp.org' }), { label, help, paste: 'words' });

const [updates, disks, system] = ['Updates and package sources', 'Disks and mounts', 'Time and system'];

/** The modules that have a form, under cloud-init's own keys. */
export const configFields = {
  hostname: text({ label: 'Host name', help: "Unset, the platform's.", example: 'web1' }),
  ...accountFields,
  packages: list(text({ label: 'Package', example: 'nginx' }), {
    label: 'Packages',
    help: 'Installed at first boot, before the commands run.',
    paste: 'words',
  }),
  package_update: toggle({
    label: 'Refresh the index',
    help: 'Even with nothing to install.',
    default: false,
    section: updates,
  }),
  package_upgrade: toggle({
    label: 'Upgrade',
    help: 'All packages, at first boot.',
    default: false,
    section: updates,
  }),
  package_reboot_if_required: toggle({
    label: 'Reboot if needed',
    help: 'Where a package asks for it.',
    default: false,
    section: updates,
  }),
  apt: group(
    {
      sources: map({ label: 'File name', example: 'docker.list' }, aptSource, {
        label: 'Sources',
        help: 'Each is a file in sources.list.d.',
      }),
      proxy: text({ label: 'Proxy', help: 'For HTTP.', example: 'http://proxy:3128' }),
    },
    { label: 'APT', section: updates },
  ),
  yum_repos: map({ label: 'ID', example: 'epel' }, yumRepo, {
    label: 'Yum repositories',
    help: 'Each is a file in yum.repos.d.',
    section: updates,
  }),
  write_files: list(file, { label: 'Files', help: 'Written early, before users and packages.' }),
  runcmd: list(command, {
    label: 'Commands',
    help: 'They run once, as one script, late in the first boot. One that fails does not stop the rest.',
    titleKeys: ['line'],
  }),
  bootcmd: list(variant(command, { label: 'Early command' }), {
    label: 'Early commands',
    help: 'They run early in every boot.',
    titleKeys: ['line'],
  }),
  disk_setup: map({ label: 'Device', example: '/dev/sdb' }, disk, {
    label: 'Partition tables',
    help: 'By disk.',
    section: disks,
  }),
  fs_setup: list(filesystem, { label: 'Filesystems', help: 'Made after the partitions.', section: disks }),
  mounts: list(mount, {
    label: 'Mounts',
    help: 'Lines for `/etc/fstab`.',
    titleKeys: ['device', 'path'],
    section: disks,
  }),
  fqdn: text({ label: 'Full name', help: 'With its domain.', example: 'web1.example.com', section: system }),
  manage_etc_hosts: toggle({
    label: 'Manage /etc/hosts',
    help: 'Writes it anew at every boot.',
    default: false,
    section: system,
  }),
  timezone: text({
    label: 'Time zone',
    help: 'A name in `/usr/share/zoneinfo`.',
    example: 'Europe/Berlin',
    section: system,
  }),
  locale: text({ label: 'Locale', help: "Unset, the image's.", example: 'en_US.UTF-8', section: system }),
  ntp: group(
    {
      enabled: toggle({
        label: 'Set up a client',
        help: 'It is installed if the image has none.',
        default: true,
      }),
      servers: hosts('Servers', 'Single hosts.'),
      pools: hosts('Pools', 'Names that stand for several.'),
    },
    { label: 'Time servers', section: system },
  ),
  ca_certs: group(
    {
      trusted: list(code({ label: 'Certificate', language: 'plaintext' }), {
        label: 'Trusted',
        help: 'In PEM.',
      }),
      remove_defaults: toggle({ label: 'Trust only these', help: "Drops the system's own.", default: false }),
    },
    { label: 'CA certificates', section: system },
  ),
  power_state: group(
    {
      mode: select(['reboot', 'poweroff', 'halt'], {
        label: 'Action',
        help: 'Once all else is done.',
        required: true,
      }),
      delay: number({ label: 'Delay', help: 'Unset, at once.', unit: 'minutes' }),
      message: text({ label: 'Message', help: 'For those who are logged in.' }),
    },
    { label: 'Reboot or power off', optional: true, section: system },
  ),
};

export const configForm = group(configFields, { label: 'cloud-init' });
