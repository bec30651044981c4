// coreos-cloudinit and cloud-init read different formats that have the same first line.

export const dialects = ['coreos', 'cloud-init'] as const;
export type Dialect = (typeof dialects)[number];

/** Top-level keys that give a config away as cloud-init's. */
export const cloudInitKeys = new Set(
  `apt apt_sources apt_update apt_upgrade bootcmd ca_certs chef chpasswd cloud_config_modules
  cloud_final_modules cloud_init_modules disable_root disk_setup final_message fqdn fs_setup growpart
  locale merge_how mounts ntp output package_reboot_if_required package_update package_upgrade packages
  password phone_home power_state preserve_hostname puppet repo_update repo_upgrade rh_subscription runcmd
  snap ssh_import_id ssh_keys ssh_pwauth swap system_info timezone ubuntu_pro yum_repos`.split(/\s+/),
);

/** A comment that settles whose a config is, where its keys don't. New files have it. */
export const cloudInitMark = '# for cloud-init';

/** Top-level keys that both read. */
export const sharedKeys = new Set([
  'hostname',
  'manage_etc_hosts',
  'ssh_authorized_keys',
  'users',
  'write_files',
]);

/** What user data is, with its article, where cloud-init has to unwrap it before there is a config. */
export function wrappingOf(text: string): string | undefined {
  if (/^\s*## *template: *jinja/i.test(text)) return 'a Jinja template';
  if (/^\s*#cloud-config-archive/i.test(text)) return 'a cloud-config archive';
  const isMultipart = /^(?:[\w-]+:.*\r?\n){0,5}?content-type: *multipart\/mixed/i.test(text);
  return isMultipart ? 'a multipart archive' : undefined;
}
