import { wordList } from '../../formats/word-list.ts';
import { accounts, type Image, nodesIn, unitNames } from './image.ts';
import { systemdFamilies, systemdGroups, systemdUnits } from './systemd.ts';

/** Sources are files in coreos/fedora-coreos-config ("config") and coreos/fedora-coreos-docs ("docs"). */
export const fcos: Image = {
  os: 'fcos',
  name: 'Fedora CoreOS',
  nodes: new Map([
    // docs: storage.adoc. config: 40ignition-ostree/ignition-ostree-populate-var.sh.
    ...nodesIn(
      '/',
      `bin>usr/bin sbin>usr/sbin lib>usr/lib lib64>usr/lib64 home>var/home mnt>var/mnt opt>var/opt srv>var/srv
       root>var/roothome media>run/media ostree>sysroot/ostree boot/ dev/ etc/ proc/ run/ sys/ sysroot/ tmp/ usr/
       usr/bin/ usr/lib/ usr/lib64/ usr/local>../var/usrlocal usr/tmp>../var/tmp
       var/ var/home/ var/lib/ var/log/ var/mnt/ var/opt/ var/roothome/ var/srv/ var/usrlocal/`,
    ),
    // config: overlay.d.
    ...nodesIn(
      '/etc/',
      `sudoers.d/coreos-sudo-group modprobe.d/blacklist-nouveau.conf ssh/sshd_config.d/40-disable-passwords.conf
       security/pwquality.conf.d/20-disable-dict.conf`,
    ),
    // docs, and config's tests, whose examples overwrite or append to these.
    ...nodesIn(
      '/etc/',
      `hosts iscsi/iscsid.conf nftables/main.nft sysconfig/nftables.conf
       alternatives/iptables alternatives/iptables-save alternatives/iptables-restore
       alternatives/ip6tables alternatives/ip6tables-save alternatives/ip6tables-restore`,
    ),
    // The settings of packages in config's manifest-lock.x86_64.json: setup, systemd, sudo, shadow-utils, openssh,
    // chrony, iptables-services (coreos/fedora-coreos-tracker#467), selinux-policy, NetworkManager, containerd, pam,
    // audit, rpm-ostree, lvm2, logrotate and dnsmasq.
    ...nodesIn(
      '/etc/',
      `passwd group shadow gshadow subuid subgid bashrc inputrc issue motd nsswitch.conf profile services shells
       os-release>../usr/lib/os-release resolv.conf>../run/systemd/resolve/stub-resolv.conf systemd/system/
       sudoers sudo.conf login.defs default/useradd ssh/sshd_config ssh/ssh_config chrony.conf sysconfig/chronyd
       sysconfig/iptables sysconfig/ip6tables selinux/config NetworkManager/NetworkManager.conf
       containerd/config.toml pam.d/sshd security/limits.conf audit/auditd.conf rpm-ostreed.conf lvm/lvm.conf
       logrotate.conf dnsmasq.conf`,
    ),
  ]),
  // docs: storage.adoc, "Immutable /, read only /usr" and "Mounted Filesystems".
  readOnly: ['/usr'],
  isRootImmutable: true,
  hidden: ['/run', '/tmp', '/boot'],
  empty: ['/var/opt', '/var/home', '/var/roothome', '/var/srv', '/var/mnt', '/var/usrlocal'],
  programDirectory: '/usr/local/bin',
  // config: manifest-lock.x86_64.json has none of them.
  lacks: wordList(
    'python python3 pip pip3 perl wget unzip docker-compose podman-compose kubeadm kubectl kubelet apt apt-get',
  ),
  accounts: {
    // config: manifests/passwd and group, and `etc-group-members` in manifests/fedora-coreos*.yaml.
    users: {
      inEtc: accounts('root:0'),
      inUsr: accounts(`
        bin:1 daemon:2 adm:3 lp:4 sync:5 shutdown:6 halt:7 mail:8 operator:11 games:12 ftp:14 rpcuser:29 rpc:32
        sshd:74 dbus:81 nobody chrony polkitd sssd zincati
      `),
    },
    groups: {
      inEtc: accounts('root:0 adm:4 wheel:10 sudo:16 systemd-journal:190 docker'),
      inUsr: accounts(`
        bin:1 daemon:2 sys:3 tty:5 disk:6 lp:7 mem:8 kmem:9 cdrom:11 mail:12 man:15 dialout:18 floppy:19 games:20
        rpcuser:29 rpc:32 tape:33 video:39 ftp:50 lock:54 audio:63 sshd:74 dbus:81 users:100 nobody chrony polkitd
        sssd zincati ${systemdGroups}
      `),
    },
    uncertain:
      /^(systemd-(?!journal$)|cockpit-|(avahi|avahi-autoipd|ceph|cgred|clevis|clock|dip|dnsmasq|dockerroot|etcd|flatpak|fwupd-refresh|kube|nfsnobody|passim|printadmin|ssh_keys|tcpdump|tss|unbound|utempter)$)/,
    usrGroupFile: '/usr/lib/group',
    homes: '/var/home',
    // The bash package.
    skeleton: ['.bash_logout', '.bash_profile', '.bashrc'],
    // config: 40ignition-conf/00-core.ign.
    baseUsers: [{ name: 'core', groups: ['adm', 'sudo', 'systemd-journal', 'wheel'] }],
  },
  units: {
    // config: overlay.d, and the packages in manifest-lock.x86_64.json.
    names: new Set([
      ...systemdUnits,
      ...unitNames(`
        docker.{service,socket} containerd podman.{service,socket} podman-auto-update.{service,timer} podman-restart
        zincati rpm-ostreed afterburn afterburn-sshkeys@ NetworkManager NetworkManager-wait-online nmstate
        sshd.{service,socket} sshd@ chronyd chrony-wait auditd audit-rules kdump irqbalance dnsmasq stalld teamd@
        logrotate.{service,timer} iptables ip6tables nftables rtas_errd blk-availability gssproxy passim
        var.mount var-lib-nfs-rpc_pipefs.mount raid-check.{service,timer} microcode qemu-guest-agent
      `),
    ]),
    families: [
      ...systemdFamilies,
      ...wordList(`
        coreos- afterburn- ostree- rpm- rpmdb- bootc- bootupd bootloader- console-login-helper- NetworkManager- nm-
        podman- netavark- chronyd- sshd- ssh-host-keys nfs rpc auth-rpcgss iscsi lvm dm-event md multipathd sssd
        clevis- nvm fwupd selinux- grub authselect- pam_ wg-quick dnf arptables ebtables sysroot- fips- azure- google-
      `),
    ],
    // docs: migrate-cl.adoc.
    absent: ['systemd-networkd'],
  },
  // docs: storage.adoc, for x86_64. The root is number 4 on every architecture.
  bootDisk: {
    device: '/dev/disk/by-id/coreos-boot-disk',
    partitions: [
      { number: 1, label: 'BIOS-BOOT', sizeMiB: 1 },
      { number: 2, label: 'EFI-SYSTEM', sizeMiB: 127, format: 'vfat' },
      { number: 3, label: 'boot', sizeMiB: 384, format: 'ext4', mountPath: '/boot' },
      { number: 4, label: 'root', format: 'xfs', mountPath: '/' },
    ],
  },
  network: 'NetworkManager',
  hasPodman: true,
};
