import { freeName } from '../../formats/free-name.ts';
import type { Path } from '../../formats/path.ts';
import type { Config } from '../core/config.ts';
import { flagSetting, nameSetting, type Setting, toggleSetting, wordsSetting } from '../core/settings.ts';
import { checked, followedBy, listSlot, type Slot, single, valueSlot } from '../core/slot.ts';
import { countedIfAny, type Entry, type Task } from '../core/task.ts';
import { accountAdvice, accountName, keysSetting, logins, passwordSetting, shellSetting } from '../logins.ts';

const users = ['users'];

export const cloudInitLogins: Task = {
  ...logins,
  entries(config) {
    const defaultRow = config.rowWith(users, 'name', 'default');
    const own = config.rows(users).filter((row) => row[1] !== defaultRow?.[1]);
    const hasDefault = defaultRow !== undefined || (own.length === 0 && !config.keptAt(users));
    return [
      ...(hasDefault ? [defaultUser(config, defaultRow)] : []),
      ...own.map((row) => login(config, row)),
    ];
  },
  starters: (config) => [
    {
      label: 'Login',
      add() {
        // A list of users takes the place of the image's.
        if (config.rows(users).length === 0) config.add(users, { name: 'default' });
        const name = freeName('deploy', (other) => config.rowWith(users, 'name', other) !== undefined);
        config.add(users, { name, shell: '/bin/bash' });
      },
    },
  ],
};

function defaultUser(config: Config, row: Path | undefined): Entry {
  const keys = listSlot(config, ['ssh_authorized_keys']);
  const hasPassword = config.get(['password']) !== undefined;
  const password = hashAt(config, ['password'], (isSet) => {
    // Or no login would get past the demand for a new one.
    if (isSet !== hasPassword) config.set(['chpasswd', 'expire'], isSet ? false : undefined);
  });
  return {
    title: 'Default user',
    facts: [countedIfAny(keys.read().length, 'SSH key'), hasPassword && 'password', 'sudo'],
    parts: [
      ['ssh_authorized_keys'],
      ['password'],
      row,
      ...(hasPassword ? [['chpasswd', 'expire'], ['ssh_pwauth']] : []),
    ],
    remove() {
      password.write([]);
      config.remove(['ssh_authorized_keys'], row);
    },
    settings: () => ({
      keys: keysSetting(keys),
      password: passwordSetting(password),
      overSsh: hasPassword && overSsh(config),
    }),
  };
}

function login(config: Config, row: Path): Entry {
  const keys = listSlot(config, [...row, 'ssh_authorized_keys']);
  const rules = listSlot(config, [...row, 'sudo']);
  const hash = [...row, config.get([...row, 'passwd']) === undefined ? 'hashed_passwd' : 'passwd'];
  const hasPassword = config.get(hash) !== undefined;
  const password = hashAt(config, hash, (isSet) => {
    const isNeeded = isSet || config.keptAt([...row, 'plain_text_passwd']);
    config.set([...row, 'lock_passwd'], isNeeded ? false : undefined);
  });
  const maySudo = rules.read().length > 0;
  return {
    title: config.text([...row, 'name']) ?? 'No name',
    facts: [countedIfAny(keys.read().length, 'SSH key'), hasPassword && 'password', maySudo && 'sudo'],
    parts: [row],
    remove() {
      config.remove(row);
      if (config.rows(users).length === 1) config.remove(config.rowWith(users, 'name', 'default'));
    },
    settings: () => ({
      name: nameSetting(checked(nameOf(config, row), accountName, accountAdvice), { label: 'User name' }),
      keys: keysSetting(keys),
      password: passwordSetting(password),
      overSsh: hasPassword && overSsh(config),
      sudo: toggleSetting(maySudo, (isOn) => rules.write(isOn ? ['ALL=(ALL) NOPASSWD:ALL'] : []), {
        label: 'May use sudo',
        common: true,
      }),
      groups: wordsSetting(checked(listSlot(config, [...row, 'groups']), accountName, accountAdvice), {
        label: 'Groups',
        example: 'docker, adm',
      }),
      shell: shellSetting(valueSlot(config, [...row, 'shell'])),
    }),
  };
}

/** The user's files and passwords follow it, and so does the group of its name. */
function nameOf(config: Config, row: Path): Slot {
  return followedBy(valueSlot(config, [...row, 'name']), ([next], [old]) => {
    const references = [
      ...config.rows(['write_files']).map((file) => [...file, 'owner']),
      ...config.rows(['chpasswd', 'users']).map((password) => [...password, 'name']),
    ];
    for (const path of next && old ? references : []) {
      const names = config.text(path)?.split(':');
      if (names) config.set(path, names.map((name) => (name === old ? next : name)).join(':'));
    }
  });
}

/** `$2y$` is the same bcrypt as `$2b$`, but only with that prefix does cloud-init always take it for a hash. */
function hashAt(config: Config, path: Path, then: (isSet: boolean) => void): Slot {
  return single(
    () => config.text(path),
    (hash) => {
      config.set(path, hash?.replace(/^\$2b\$/, '$$2y$$'));
      then(hash !== undefined);
    },
  );
}

function overSsh(config: Config): Setting {
  return flagSetting(config, ['ssh_pwauth'], {
    label: 'Passwords over SSH',
    help: 'For every user. While this is off, most images take a password only at the console.',
    common: true,
  });
}
