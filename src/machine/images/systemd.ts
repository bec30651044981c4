import { wordList } from '../../formats/word-list.ts';
import { unitNames } from './image.ts';

/** What systemd, D-Bus and util-linux install on any system. Source: systemd.special(7), and Debian's packages. */
export const systemdUnits = [
  ...wordList(`
    basic blockdev@ bluetooth boot-complete cryptsetup cryptsetup-pre ctrl-alt-del default emergency exit
    factory-reset final first-boot-complete getty getty-pre graphical halt hibernate hybrid-sleep imports imports-pre
    initrd integritysetup integritysetup-pre kexec local-fs local-fs-pre machines multi-user network network-online
    network-pre nss-lookup nss-user-lookup paths poweroff printer reboot remote-cryptsetup remote-fs remote-fs-pre
    remote-integritysetup remote-veritysetup rescue rpcbind shutdown sigpwr sleep slices smartcard sockets
    soft-reboot sound ssh-access storage-target-mode suspend suspend-then-hibernate swap sysinit system-update
    system-update-pre time-set time-sync timers tpm2 umount usb-gadget veritysetup veritysetup-pre
  `).map((name) => `${name}.target`),
  ...unitNames(`
    autovt@ console-getty container-getty@ dbus.{service,socket} dbus-broker debug-shell emergency getty@
    kmod-static-nodes ldconfig modprobe@ polkit quotaon rc-local rescue serial-getty@ syslog.socket user@
    user-runtime-dir@ fstrim.{service,timer} uuidd.{service,socket} display-manager
    -.mount boot.mount etc.mount sysroot.mount tmp.mount usr.mount var-lib-machines.mount
    systemd-journald.{service,socket} systemd-logind systemd-modules-load systemd-resolved systemd-sysctl
    systemd-sysext systemd-timesyncd systemd-tmpfiles-setup systemd-udevd systemd-user-sessions
  `),
];

export const systemdFamilies = wordList(`
  systemd- dbus- initrd- runlevel breakpoint- capsule dev- proc- sys- run- dracut- ignition- e2scrub xfs_ btrfs
`);

/** Source: sysusers.d/basic.conf in systemd, whose groups have no fixed ids. */
export const systemdGroups = 'kvm render sgx input utmp';
