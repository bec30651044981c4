import { freeName } from '../formats/free-name.ts';
import type { Path } from '../formats/path.ts';
import { type Config, Unwritable } from './core/config.ts';
import { File, filesMatching } from './core/file.ts';
import {
  hasSetting,
  listSetting,
  nameSetting,
  type Setting,
  textSetting,
  wordsSetting,
} from './core/settings.ts';
import { checked, lineSlot, listSlot, type Slot, valueSlot, within } from './core/slot.ts';
import { countedIfAny, type Entry, type Task } from './core/task.ts';

export const logins: Task = {
  id: 'logins',
  title: 'Logins',
  keywords: 'user account ssh key authorized_keys password passwd sudo admin',
  entries: (config) => config.rows(config.at('passwd', 'users')).map((row) => login(config, row)),
  starters(config) {
    const users = config.at('passwd', 'users');
    const isTaken = (name: string): boolean => config.rowWith(users, 'name', name) !== undefined;
    const name = isTaken('core') ? freeName('user', isTaken) : 'core';
    return [{ label: 'Login', add: () => config.add(users, { name }) }];
  },
};

export const accountName = /^[a-z_][\w.-]{0,30}\$?$/i;
export const accountAdvice = 'Start with a letter, and use up to 32 letters, digits, `_`, `.` and `-`.';

function login(config: Config, row: Path): Entry {
  const name = config.text([...row, 'name']);
  const keys = listSlot(config, [...row, 'ssh_authorized_keys']);
  // The presets' placeholder shows as an empty row, so that a pasted key replaces it.
  const realKeys = keys.read().filter((key) => !key.includes('REPLACE_WITH_YOUR_PUBLIC_KEY'));
  const keyFiles = listSlot(config, [...row, 'ssh_authorized_keys_local']);
  const groups = listSlot(config, [...row, 'groups']);
  const hasPassword = config.get([...row, 'password_hash']) !== undefined;
  return {
    title: name ?? 'No name',
    facts: [
      countedIfAny(realKeys.length, 'SSH key') ?? (keys.read().length > 0 && 'needs your SSH key'),
      countedIfAny(keyFiles.read().length, 'key file'),
      hasPassword && 'password',
      (name === 'core' || groups.read().includes('sudo')) && 'sudo',
    ],
    parts: [row],
    settings: () => ({
      name: nameSetting(checked(valueSlot(config, [...row, 'name']), accountName, accountAdvice), {
        label: 'User name',
        help: '`core` exists already, and may use sudo.',
      }),
      keys: keysSetting(keys, realKeys),
      keyFiles: keyFiles.read().length > 0 && wordsSetting(keyFiles, { label: 'Key files', common: true }),
      password: passwordSetting(valueSlot(config, [...row, 'password_hash'])),
      overSsh:
        config.system === 'fcos' &&
        hasPassword &&
        hasSetting(passwordsOverSsh(config), 'yes', {
          label: 'Passwords over SSH',
          help: 'For every user. While this is off, a password works only at the console.',
          common: true,
        }),
      sudo: name !== 'core' && hasSetting(groups, 'sudo', { label: 'May use sudo', common: true }),
      groups: wordsSetting(
        checked(
          within(
            groups,
            (group) => (group === 'sudo' && name !== 'core' ? undefined : group),
            (group) => group,
          ),
          accountName,
          accountAdvice,
        ),
        { label: 'Groups', example: 'docker, wheel' },
      ),
      shell: shellSetting(valueSlot(config, [...row, 'shell']), '/bin/bash'),
    }),
  };
}

/** An empty row keeps the list open, with the button for a file in sight. */
export function keysSetting(keys: Slot, shown = keys.read()): Setting {
  return {
    ...listSetting(
      publicKeys(keys),
      { label: 'Public key', example: 'ssh-ed25519 AAAAC3Nza… you@example.com' },
      { label: 'SSH keys', widget: 'public-keys', common: true },
    ),
    value: shown.length > 0 ? shown : [''],
  };
}

export function passwordSetting(hash: Slot): Setting {
  return textSetting(hash, {
    label: 'Password',
    help: 'Hashed in this browser. Only the hash is kept.',
    widget: 'password',
    common: true,
  });
}

export function shellSetting(shell: Slot, usual?: string): Setting {
  return textSetting(checked(shell, /^\/[^:]*$/, 'Enter an absolute path.'), {
    label: 'Shell',
    default: usual,
  });
}

/** A private key is refused before it can reach the project, or its autosave. */
function publicKeys(slot: Slot): Slot {
  return {
    ...checked(
      slot,
      /(^|\s)(ssh|ecdsa|sk)-\S+\s+AAAA\S+/,
      'Enter the line from a `.pub` file, such as `ssh-ed25519 AAAA…`.',
    ),
    write(texts) {
      if (texts.some((text) => /PRIVATE KEY|^PuTTY-User-Key-File/.test(text) && !slot.read().includes(text)))
        throw new Unwritable('This is a private key, so it isn’t written. Use the file that ends in `.pub`.');
      slot.write(texts);
    },
  };
}

/** sshd takes the first value that it reads, so the file sorts before the image's `40-disable-passwords.conf`. */
function passwordsOverSsh(config: Config): Slot {
  const pattern = /^PasswordAuthentication[ \t]+(\w+)/;
  const slotOf = (file: File): Slot => lineSlot(file, pattern, (value) => `PasswordAuthentication ${value}`);
  const slot =
    filesMatching(config, /^\/etc\/ssh\/sshd_config\.d\/[0-3][^/]*\.conf$/, { blank: '' })
      .map(slotOf)
      .find((other) => other.read().length > 0) ??
    slotOf(new File(config, '/etc/ssh/sshd_config.d/20-enable-passwords.conf', { blank: '' }));
  return { ...slot, write: (texts) => slot.write(texts.slice(-1)) };
}
