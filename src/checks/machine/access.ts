import { isLocked } from '../../machine/logins.ts';
import type { MachinePart, MachineUser } from '../../schemas/machine.ts';
import type { Rule } from '../rule.ts';
import { isPrivateKey, keyFault } from './ssh-key.ts';
import type { MachineSubject } from './subject.ts';

function keysOf({ machine }: MachineSubject): { key: string; user: MachineUser; part: MachinePart }[] {
  return machine.users.flatMap((user) =>
    user.sshKeys.map((key, index) => ({ key, user, part: { of: 'ssh-key', user, index } as const })),
  );
}

export const noLogin: Rule<MachineSubject> = {
  code: 'no-login',
  summary: 'No user has an SSH key or a password, so nobody can log in.',
  check({ machine, siteOf, isPartial, hasOtherLogin }) {
    const canLogIn = ({ sshKeys, hasPassword, passwordHash = '' }: MachineUser): boolean =>
      sshKeys.length > 0 || (hasPassword && !isLocked(passwordHash));
    const writesKeys = machine.entries.some(({ path }) =>
      /authorized_keys|\/etc\/ssh\/.*(ca|principals)/.test(path),
    );
    const logsInItself = machine.units.some(
      ({ name, dropins }) => name.includes('getty@') && dropins.length > 0,
    );
    if (isPartial || hasOtherLogin || writesKeys || logsInItself || machine.users.some(canLogIn)) return [];
    const message = 'Nobody can log in, unless the platform hands over a key. Add an SSH key.';
    return [{ ...siteOf({ of: 'login' }).place, message }];
  },
};

export const malformedKey: Rule<MachineSubject> = {
  code: 'malformed-ssh-key',
  effect: 'no-effect',
  summary: 'An SSH key is damaged, or is still a placeholder, so sshd passes over it.',
  check: (subject) =>
    keysOf(subject).flatMap(({ key, user, part }) => {
      if (isPrivateKey(key) || key.includes('${')) return [];
      const lines = key.split('\n').map((line) => line.trim());
      const fault = key.trim()
        ? lines.map((line) => (/^(#|$)/.test(line) ? undefined : keyFault(line))).find(Boolean)
        : 'is empty';
      if (!fault) return [];
      const message = `This key ${fault}, so it won't let ${user.name} in. Paste the whole line of a .pub file.`;
      return [{ ...subject.siteOf(part).place, message }];
    }),
};

export const privateKey: Rule<MachineSubject> = {
  code: 'private-key',
  effect: 'no-effect',
  summary: 'A private key stands where a public key belongs. It lets nobody in, and user data is no secret.',
  check: (subject) =>
    keysOf(subject)
      .filter(({ key }) => isPrivateKey(key))
      .map(({ part }) => ({
        ...subject.siteOf(part).place,
        message:
          'This is a private key: it lets nobody in, and anyone who reads the user data has it. Use its .pub file, and replace the key if this was shared.',
      })),
};

export const plainPassword: Rule<MachineSubject> = {
  code: 'plain-password',
  effect: 'no-effect',
  summary: "A password stands where its hash belongs. It won't work, and user data is no secret.",
  check: ({ machine, siteOf }) =>
    machine.users.flatMap((user) => {
      const hash = user.passwordHash?.trim();
      if (!hash || isLocked(hash) || hash.includes('${') || /^\$[\w,=]+\$.+\$|^\$2\w?\$/.test(hash))
        return [];
      // DES hashes are 13 characters long, and end in one of 16.
      if (/^[./\dA-Za-z]{12}[.26AEIMQUYcgkosw]$/.test(hash)) return [];
      const message = `This isn't a password hash, so ${user.name} can't log in with it. Make one with: openssl passwd -6`;
      return [{ ...siteOf({ of: 'password', user }).place, message }];
    }),
};
