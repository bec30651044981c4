import { wordList } from '../../formats/word-list.ts';
import { accounts, type Image, nodesIn, unitNames } from './image.ts';
import { systemdFamilies, systemdUnits } from './systemd.ts';

/** Container Linux has the same layout. Sources are files in the repositories of github.com/flatcar. */
export const flatcar: Image = {
  os: 'flatcar',
  name: 'Flatcar',
  nodes: new Map([
    // baselayout: lib/tmpfiles.d/baselayout.conf and baselayout-home.conf, which bootengine's initrd-setup-root runs.
    ...nodesIn(
      '/',
      `bin>usr/bin sbin>bin lib>usr/lib lib64>usr/lib64 boot/ dev/ etc/ home/ home/core/ home/core/.ssh/ media/
       mnt/ oem/ opt/ opt/bin/ proc/ root/ run/ sys/ tmp/ usr/ var/ var/log/ var/lock>../run/lock var/run>../run`,
    ),
    // scripts: sys-apps/baselayout/baselayout-9999.ebuild.
    ...nodesIn('/usr/', 'bin/ lib/ lib64/ share/ share/oem>../../oem tmp>../var/tmp'),
    // baselayout: bin/flatcar-tmpfiles, and tmpfiles.d/baselayout-etc.conf and baselayout-hosts.conf.
    ...nodesIn(
      '/etc/',
      `passwd group shadow gshadow hosts flatcar/ coreos>./flatcar sudoers.d/ profile.d/ vim/
       inputrc>../usr/share/baselayout/inputrc issue>../run/issue motd>../run/flatcar/motd
       nsswitch.conf>../usr/share/baselayout/nsswitch.conf lsb-release>../usr/share/flatcar/lsb-release
       profile>../usr/share/baselayout/profile shells>../usr/share/baselayout/shells
       sudo.conf>../usr/share/baselayout/sudo.conf vim/vimrc>../../usr/share/vim/vimrc
       profile.d/flatcar-profile.sh>../../usr/share/baselayout/flatcar-profile.sh`,
    ),
    // init: configs/tmpfiles.d/flatcar-update.conf.
    ...nodesIn('/etc/', 'flatcar/update.conf'),
    // scripts: coreos-base/misc-files/misc-files-0.ebuild.
    ...nodesIn(
      '/etc/',
      `ntp.conf bash/bashrc selinux/config audit/auditd.conf audit/rules.d/00-clear.rules
       audit/rules.d/80-selinux.rules audit/rules.d/99-default.rules ssh/ssh_config.d/50-flatcar-ssh.conf
       ssh/sshd_config.d/50-flatcar-sshd.conf`,
    ),
    // scripts: changelog/changes/2023-09-29-openssh-update.md.
    ...nodesIn('/etc/', 'ssh/sshd_config ssh/ssh_config'),
    // systemd's tmpfiles.d/etc.conf, and flatcar-website, whose examples overwrite the others.
    ...nodesIn(
      '/etc/',
      `os-release>../usr/lib/os-release resolv.conf>../run/systemd/resolve/resolv.conf ssl/openssl.cnf
       extensions/docker-flatcar.raw extensions/containerd-flatcar.raw systemd/system/`,
    ),
  ]),
  // scripts: build_library/disk_layout.json gives /usr dm-verity.
  readOnly: ['/usr'],
  hidden: ['/run', '/tmp'],
  empty: ['/opt', '/home', '/root', '/srv', '/mnt', '/usr/local'],
  programDirectory: '/opt/bin',
  // scripts: coreos-base/coreos/coreos-0.0.1.ebuild has none of them; build_library/extra_sysexts.sh offers some.
  lacks: wordList(
    'python python3 pip pip3 perl podman docker-compose kubeadm kubectl kubelet apt apt-get dnf yum rpm-ostree nmcli',
  ),
  accounts: {
    // baselayout: share/baselayout/passwd and group, of which bin/flatcar-tmpfiles copies a few to /etc.
    users: {
      inEtc: accounts('root:0 core:500'),
      inUsr: accounts(`
        bin:1 daemon:2 adm:3 lp:4 sync:5 shutdown:6 halt:7 news:9 uucp:10 operator:11 man:13 messagebus ntp:203
        sshd:204 tcpdump:215 etcd:232 docker:233 polkitd:235 tss nobody:65534
      `),
    },
    groups: {
      inEtc: accounts('root:0 wheel:10 sudo:150 docker:233 systemd-journal core:500'),
      inUsr: accounts(`
        bin:1 daemon:2 sys:3 adm:4 tty:5 disk:6 lp:7 mem:8 kmem:9 floppy:11 news:13 uucp:14 man:15 console:17
        audio:18 cdrom:19 tape:26 video:27 input lock render kvm:78 cdrw:80 usb:85 users:100 messagebus ntp:203
        sshd:204 tcpdump:215 etcd:232 polkitd:235 dialout tss sgx utmp nogroup:65533 nobody:65534
      `),
    },
    uncertain:
      /^(systemd-(?!journal$)|incus|nvpd|(shadow|netperf|syslog|dhcp|tlsdate|portage|clock|sssd|rpc|dnsmasq|fleet|rkt|rkt-admin)$)/,
    usrGroupFile: '/usr/share/baselayout/group',
    homes: '/home',
    // scripts: coreos-base/misc-files/misc-files-0.ebuild.
    skeleton: ['.bash_logout', '.bash_profile', '.bashrc'],
    baseUsers: [],
  },
  units: {
    // init: systemd/system. scripts: the packages of coreos-base/coreos, and the extensions of coreos/sysext.
    names: new Set([
      ...systemdUnits,
      ...unitNames(`
        docker.{service,socket} containerd etcd-member flanneld flannel-docker-opts locksmithd update-engine
        update-engine-stub.{service,timer} coreos-metadata coreos-metadata-sshkeys@ sshd.{service,socket} sshd@
        sshd-keygen sshkeys ssh-key-proc-cmdline ensure-sysext extend-filesystems issuegen motdgen.{service,path,timer}
        remount-root remount-usr setup-nsswitch packet-phone-home virtfs@ media.mount oem.mount usr-share-oem.mount
        boot.automount ntpd ntpdate sntp acpid.{service,socket} auditd audit-rules tcsd tpmd nvidia kubelet rsyncd
        update-ca-certificates clean-ca-certificates logrotate.{service,timer} ipset ipvsadm blk-availability
        system-config.target user-config.target systemd-networkd.{service,socket} systemd-networkd-wait-online
        qemu-guest-agent vmtoolsd vgauthd waagent chronyd amazon-ssm-agent setup-oem enable-oem-cloudinit
        update-ssh-keys-after-ignition var-lib-nfs-rpc_pipefs.mount realmd
        etcd etcd2 fleet.{service,socket} early-docker.{service,socket,target} torcx.target
      `),
    ]),
    families: [
      ...systemdFamilies,
      ...wordList(`
        flatcar- coreos- afterburn oem- addon- user-c system-c media- iptables ip6tables nftables ebtables nfs rpc
        auth-rpcgss iscsi lvm dm-event md multipathd sssd clevis- nvm google- hv_ xenserver- azure- cryptsetup
        quota wg-quick git-daemon rkt- selinux-
      `),
    ],
    absent: [],
  },
  // scripts: build_library/disk_layout.json.
  bootDisk: {
    partitions: [
      { number: 1, label: 'EFI-SYSTEM', sizeMiB: 1024, format: 'vfat', mountPath: '/boot' },
      { number: 2, label: 'BIOS-BOOT', sizeMiB: 2 },
      { number: 3, label: 'USR-A', sizeMiB: 2048, mountPath: '/usr' },
      { number: 4, label: 'USR-B', sizeMiB: 2048 },
      // Its format has changed, so Flatcar's Ignition accepts any (scripts: sys-apps/ignition, patch 0008).
      { number: 6, label: 'OEM', sizeMiB: 1024, mountPath: '/oem' },
      { number: 7, label: 'OEM-CONFIG', sizeMiB: 64 },
      { number: 9, label: 'ROOT', format: 'ext4', mountPath: '/' },
    ],
  },
  // init: systemd/network.
  network: 'systemd-networkd',
  hasPodman: false,
};
