import { counted } from '../formats/prose.ts';
import type { Machine, MachineUser } from '../schemas/machine.ts';

export interface Login extends Pick<MachineUser, 'name' | 'groups' | 'sshKeys' | 'field'> {
  canLogIn: boolean;
  /** How, or why not. */
  ways: string[];
}

/** Who can log in, with `core`, whom both systems have whether or not the config says so. */
export function loginsOf(machine: Machine): Login[] {
  const { users, removedUsers = [], os } = machine;
  const hasCore = users.some(({ name }) => name === 'core') || removedUsers.includes('core');
  const core: MachineUser = { name: 'core', groups: [], sshKeys: [], hasPassword: false };
  return [
    ...(os && !hasCore ? [core, ...users] : users).map((user) => loginOf(user, machine)),
    ...removedUsers.map((name) => ({ name, groups: [], sshKeys: [], canLogIn: false, ways: ['removed'] })),
  ];
}

/** `*`, `!` and `x` match no password. */
export function isLocked(hash: string): boolean {
  return /^[*!]|^x$/.test(hash);
}

function loginOf(user: MachineUser, { entries, os }: Machine): Login {
  const { name, groups, sshKeys, hasPassword, passwordHash = '', shell = '', field } = user;
  const shown = { name, groups, sshKeys, field };
  if (/\/(nologin|false)$/.test(shell)) return { ...shown, canLogIn: false, ways: [`the shell is ${shell}`] };
  const keyFile = entries.find(
    ({ path, type }) => type === 'file' && path.includes(`/${name}/.ssh/authorized_keys`),
  );
  // Source: fedora-coreos-config, overlay.d/15fcos/etc/ssh/sshd_config.d/40-disable-passwords.conf.
  const isConsoleOnly =
    os === 'fcos' && !entries.some(({ text = '' }) => /^PasswordAuthentication\s+yes/im.test(text));
  const ways = [
    sshKeys.length > 0 && counted(sshKeys.length, 'SSH key'),
    keyFile && `keys in ${keyFile.path}`,
    hasPassword && !isLocked(passwordHash) && (isConsoleOnly ? 'password, at the console only' : 'password'),
  ].filter((way) => typeof way === 'string');
  if (ways.length > 0) return { ...shown, canLogIn: true, ways };
  return {
    ...shown,
    canLogIn: false,
    ways: [os && name === 'core' ? 'unless the platform hands over a key' : 'no key or password'],
  };
}
