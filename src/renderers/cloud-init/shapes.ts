import type { PythonType } from '../../formats/yaml/python.ts';
import { encodings } from '../../schemas/cloud-init/config.ts';
import { bondModes } from '../../schemas/cloud-init/network.ts';

// What cloud-init 26 takes. Source: canonical/cloud-init, cloudinit/config/.

/** One way to write a value. A bare `list` or `map` may hold anything. */
export interface Form {
  type: PythonType;
  words?: readonly string[];
  /** A list's items, or the values under a map's keys where those are the user's to choose. */
  each?: Shape;
  keys?: ReadonlyMap<string, Shape>;
  required?: readonly string[];
  /** By old key, what to use instead. */
  renamed?: ReadonlyMap<string, string>;
  mayBeEmpty?: boolean;
  /** There are more keys than these, so only a near miss is reported. */
  isOpen?: boolean;
}

/** The ways to write a value. With none, it isn't checked. */
export type Shape = readonly Form[];

const of = (...types: PythonType[]): Shape => types.map((type) => ({ type, mayBeEmpty: true }));
const [anything, text, flag, integer] = [of(), of('text'), of('boolean'), of('integer')];
const oneOf = (...words: string[]): Shape => [{ type: 'text', words }];
const listOf = (...each: Shape[]): Shape => [{ type: 'list', each: each.flat() }];
const mapOf = (each: Shape): Shape => [{ type: 'map', each }];
const mayBeEmpty = (shape: Shape): Shape => shape.map((form) => ({ ...form, mayBeEmpty: true }));
const texts = listOf(text);

/** Each entry names several keys of one shape. `old>new` is a key that was renamed. */
function record(shapes: Record<string, Shape>, ...required: string[]): Shape {
  const entries = Object.entries(shapes).flatMap(([names, shape]) =>
    names.split(/\s+/).map((name) => {
      const [key = '', successor] = name.split('>');
      return { key, successor, shape };
    }),
  );
  const keys = new Map(entries.map(({ key, shape }) => [key, shape]));
  const renamed = new Map(
    entries.flatMap(({ key, successor }) => (successor ? [[key, successor] as const] : [])),
  );
  return [{ type: 'map', keys, required, renamed }];
}

/** These keys, and their older spellings with dashes. */
const dashed = (names: string): string =>
  names.replace(/\w+/g, (name) => `${name} ${name.replaceAll('_', '-')}>${name}`);

const user = record({
  'name gecos homedir inactive passwd shell snapuser': text,
  [dashed('hashed_passwd plain_text_passwd primary_group selinux_user')]: text,
  [dashed('lock_passwd no_create_home no_log_init no_user_group create_groups ssh_redirect_user')]: flag,
  [dashed('ssh_authorized_keys ssh_import_id')]: texts,
  doas: texts,
  expiredate: text,
  groups: [...of('text', 'map'), ...texts],
  sudo: of('text', 'list', 'null', 'boolean'),
  system: flag,
  uid: of('integer', 'text'),
});

const file = record(
  {
    'path content owner permissions': text,
    'append defer': flag,
    encoding: oneOf(...encodings),
    source: record({ uri: text, headers: mapOf(text) }, 'uri'),
  },
  'path',
);

const apt = record({
  'add_apt_repo_match conf ftp_proxy http_proxy https_proxy proxy sources_list': text,
  'primary security': listOf(of('map')),
  debconf_selections: mapOf(text),
  disable_suites: texts,
  preserve_sources_list: flag,
  sources: mapOf(record({ 'source key keyid keyserver filename': text, append: flag })),
});

const chpasswd = record({
  expire: flag,
  'list>users': of('text', 'list'),
  users: mayBeEmpty(listOf(record({ 'name password': text, type: oneOf('hash', 'text', 'RANDOM') }, 'name'))),
});

const filesystem = record({
  'device filesystem label replace_fs': text,
  'cmd extra_opts': of('text', 'list'),
  overwrite: flag,
  partition: of('text', 'integer'),
});

const ntp = record({
  'allow peers pools servers': mayBeEmpty(texts),
  config: of('map'),
  enabled: flag,
  ntp_client: text,
});

const powerState = record(
  {
    mode: oneOf('reboot', 'poweroff', 'halt'),
    condition: of('text', 'boolean', 'list'),
    delay: of('integer', 'text'),
    message: text,
    timeout: integer,
  },
  'mode',
);

export const configShape = record({
  'hostname fqdn password timezone final_message locale_configfile disable_root_opts yum_repo_dir': text,
  [`allow_public_ssh_keys create_hostname_file disable_ec2_metadata disable_root manage_resolv_conf
    no_ssh_fingerprints prefer_fqdn_over_hostname preserve_hostname ssh_deletekeys ssh_quiet_keygen
    package_update package_upgrade package_reboot_if_required apt_update>package_update
    apt_upgrade>package_upgrade apt_reboot_if_required>package_reboot_if_required`]: flag,
  'locale ssh_pwauth': of('text', 'boolean'),
  'ca_certs ca-certs>ca_certs': record({ [dashed('remove_defaults')]: flag, trusted: texts }),
  apt,
  bootcmd: listOf(text, mayBeEmpty(texts)),
  chpasswd,
  device_aliases: mapOf(text),
  disk_setup: mapOf(
    record({ table_type: oneOf('mbr', 'gpt'), layout: of('boolean', 'list', 'text'), overwrite: flag }),
  ),
  fs_setup: mayBeEmpty(listOf(filesystem)),
  manage_etc_hosts: [...flag, ...oneOf('localhost', 'template')],
  mounts: listOf(texts),
  ntp: [...ntp, ...of('null')],
  packages: listOf(text, texts, record({ 'apt snap': of('list') })),
  power_state: powerState,
  runcmd: listOf(text, mayBeEmpty(texts), of('null')),
  ssh_authorized_keys: texts,
  swap: record({ filename: text, 'size maxsize': of('integer', 'text') }),
  user: [...text, ...user],
  users: [...of('text', 'map'), ...mayBeEmpty(listOf(text, texts, user))],
  write_files: listOf(file),
  yum_repos: mapOf(of('map')),
  [`ansible apk_repos apt_pipelining authkey_hash autoinstall byobu_by_default chef cloud_config_modules
    cloud_final_modules cloud_init_modules drivers fan groups growpart grub_dpkg grub-dpkg>grub_dpkg keyboard
    landscape launch-index lxd mcollective merge_how merge_type migrate mount_default_fields output phone_home
    puppet random_seed reporting resize_rootfs resolv_conf rh_subscription rpi rsyslog salt_minion snap
    spacewalk ssh ssh_fp_console_blacklist ssh_genkeytypes ssh_import_id ssh_key_console_blacklist ssh_keys
    ssh_publish_hostkeys system_info ubuntu_pro ubuntu_advantage>ubuntu_pro updates vendor_data version
    wireguard zypper`]: anything,
});

// Where the image has netplan, that gets a network config whole, and knows more keys than cloud-init does.

const open = (shapes: Record<string, Shape>, ...required: string[]): Shape =>
  record(shapes, ...required).map((form) => ({ ...form, isOpen: true }));
const scalar = of('text', 'integer', 'float');
const switched = [...flag, ...oneOf('yes', 'no', 'true', 'false', 'on', 'off', 'y', 'n')];

const devices = (own: Record<string, Shape>, ...required: string[]): Shape =>
  mapOf(
    open(
      {
        ...own,
        'dhcp4 dhcp6 optional': switched,
        'gateway4 gateway6 macaddress': text,
        'dhcp4-overrides dhcp6-overrides': of('map'),
        addresses: mayBeEmpty(listOf(text, of('map'))),
        nameservers: record({ 'addresses search': mayBeEmpty(texts) }),
        routes: mayBeEmpty(
          listOf(open({ 'to via': text, metric: scalar, 'from table mtu': anything }, 'to')),
        ),
        mtu: scalar,
        'renderer accept-ra link-local routing-policy ipv6-mtu': anything,
      },
      ...required,
    ),
  ).map((form) => ({ ...form, keys: new Map([['renderer', text]]) }));

const members = mayBeEmpty(texts);

export const networkShape = open({
  'version renderer wifis tunnels vrfs': anything,
  ethernets: devices({
    match: record({ 'name macaddress': text, driver: anything }),
    'set-name': text,
    wakeonlan: switched,
  }),
  bonds: devices({
    interfaces: members,
    parameters: open({
      mode: oneOf(...bondModes, 'balance-tcp', 'balance-slb'),
      'mii-monitor-interval': scalar,
    }),
  }),
  bridges: devices({ interfaces: members, parameters: of('map') }),
  vlans: devices({ id: scalar, link: text }, 'id', 'link'),
});
