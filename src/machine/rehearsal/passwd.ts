import { toBytes } from '../../formats/bytes.ts';
import type { Remedy } from '../../schemas/machine.ts';
import { hasPlaceholder } from '../placeholder.ts';
import type { Register, Registers } from './accounts.ts';
import type { Group, User } from './config.ts';
import type { Log } from './log.ts';
import type { Tree } from './tree.ts';

interface Context extends Registers {
  tree: Tree;
  log: Log;
}

/** Groups, then users, each as groupadd, useradd or usermod would take it. */
export function ensureAccounts(groups: readonly Group[], users: readonly User[], context: Context): void {
  for (const group of groups) ensureGroup(group, context);
  for (const user of users) ensureUser(user, context);
}

function ensureGroup(group: Group, { groups, tree, log }: Context): void {
  const { name, gid, shouldExist = true } = group;
  const existing = groups.get(name);
  if (existing?.from === 'usr') {
    const message = `${tree.image.name} has the group ${name} in read-only ${tree.image.accounts?.usrGroupFile}. Ignition can neither add nor change it, so the boot stops.`;
    const remedy = { title: 'Remove the group', beside: 'name', value: undefined };
    log.add('account-exists', group, ['name'], message, { remedy });
  } else if (!shouldExist) {
    groups.remove(name);
  } else {
    // One that is in /etc/group already stopped Ignition before 2.25, which changes it instead.
    checkName(group, 'groupadd', log);
    checkId(group, 'gid', gid, groups, log);
    groups.add(name, gid ?? existing?.id);
  }
}

function ensureUser(user: User, context: Context): void {
  const { users, groups, tree, log } = context;
  const { name, uid, primaryGroup, shouldExist = true } = user;
  const existing = users.get(name);
  if (existing?.from === 'usr') {
    const changes = !shouldExist || user.passwordHash || (uid !== undefined && uid !== (existing.id ?? uid));
    if (changes || /sh$/.test(user.shell ?? '')) {
      const message = `${tree.image.name} has a user ${name} under read-only /usr. usermod can't change it, so the boot stops. Choose another name.`;
      log.add('account-exists', user, ['name'], message);
    }
    return;
  }
  if (!shouldExist) {
    users.remove(name);
    return;
  }
  checkFields(user, existing ? 'usermod' : 'useradd', log);
  checkId(user, 'uid', uid, users, log);
  checkGroups(user, !existing, context);
  if (!existing && !primaryGroup && !user.noUserGroup) {
    if (groups.get(name)) {
      const message = `useradd makes a group for ${name}, but one of that name exists, so the boot stops. Set \`primary_group: ${name}\`.`;
      const remedy = { title: 'Use that group', beside: 'name', key: 'primary_group', value: name };
      log.add('account-exists', user, ['name'], message, { remedy });
    }
    groups.add(name, undefined);
  }
  users.add(name, uid ?? existing?.id ?? (user.system ? undefined : users.nextId()));
  furnishHome(user, !existing, context);
}

function checkName(account: Group | User, program: string, log: Log): void {
  if (!/^$|^[-+~]|[\s:,]|^.{33}/.test(account.name) || hasPlaceholder(account.name)) return;
  const message = `${program} refuses this name, so the boot stops. Use up to 32 letters, digits, _ and -.`;
  log.add('bad-account', account, ['name'], message);
}

function checkFields(user: User, program: string, log: Log): void {
  checkName(user, program, log);
  const paths = { shell: '/bin/bash', homeDir: `/home/${user.name}` };
  for (const key of ['shell', 'homeDir'] as const) {
    const value = user[key];
    if (!value || /^[/*]/.test(value) || hasPlaceholder(value)) continue;
    log.add(
      'bad-account',
      user,
      [key],
      `${program} wants a whole path such as ${paths[key]}, so the boot stops.`,
    );
  }
  for (const key of ['gecos', 'passwordHash'] as const) {
    if (!/[:\n]/.test(user[key] ?? '') || hasPlaceholder(user[key]?.replace(/\$(?!\{)/g, '') ?? '')) continue;
    log.add(
      'bad-account',
      user,
      [key],
      `${program} refuses a colon or a line break here, so the boot stops.`,
    );
  }
}

function checkId(
  account: Group | User,
  key: string,
  id: number | undefined,
  register: Register,
  log: Log,
): void {
  const holder = id === undefined ? undefined : register.holderOf(id);
  if (holder === undefined || holder === account.name) return;
  const message = `${holder} has the ${key} ${id} by then, and no two may share one, so the boot stops. Choose another, or give ${holder} another.`;
  log.add(
    'account-exists',
    account,
    [key],
    message,
    register.get(holder)?.from === 'config' ? { missingFrom: 'passwd' } : {},
  );
}

function checkGroups(user: User, isNew: boolean, { groups, tree, log }: Context): void {
  const { name: system, accounts } = tree.image;
  const named = [
    ...(user.primaryGroup ? [{ group: user.primaryGroup, key: 'primaryGroup' }] : []),
    ...(user.groups ?? []).map((group) => ({ group, key: 'groups' })),
  ];
  for (const { group, key } of named) {
    const steps = key === 'groups' ? [key, user.groups?.indexOf(group) ?? 0] : [key];
    // Ignition joins the list with commas, so an item may hold several.
    for (const one of group.split(',').filter((part) => !/^\d+$/.test(part))) {
      if (groups.lacks(one)) {
        const meant = groups.closestTo(one);
        const advice = meant ? `Did you mean ${meant}?` : 'Add it under `groups`.';
        const message = `No group is called ${one} when Ignition comes to ${user.name}, so the boot stops. ${advice}`;
        log.add('unknown-group', user, steps, message, { missingFrom: 'passwd' });
      } else if (key === 'groups' && groups.get(one)?.from === 'usr') {
        const outcome = isNew
          ? "useradd doesn't see it, and the boot stops"
          : 'usermod silently leaves it out';
        const message = `${system} has ${one} in ${accounts?.usrGroupFile}, not in /etc/group, so ${outcome}. Have a unit copy the line and add ${user.name}.`;
        log.add('unknown-group', user, steps, message, { effect: isNew ? 'boot-stops' : 'no-effect' });
      }
    }
  }
}

function furnishHome(user: User, isNew: boolean, { tree, log }: Context): void {
  const { name, homeDir, noCreateHome, sshAuthorizedKeys: keys = [] } = user;
  const { homes = '/home', skeleton = [] } = tree.image.accounts ?? {};
  const home = tree.resolve(homeDir || (name === 'root' ? '/root' : `${homes}/${name}`), true);
  const owner = { user: name, group: user.primaryGroup || (user.noUserGroup ? 'users' : name) };
  if (!home.startsWith('/') || hasPlaceholder(home)) return;

  if (isNew && !noCreateHome && !tree.get(home)) {
    const readOnly = tree.readOnlyAbove(home);
    if (readOnly) {
      const message = `useradd can't make ${home}, because ${readOnly} is read-only, so the boot stops. Use a directory in ${homes}, or set \`no_create_home\`.`;
      log.add('read-only-path', user, ['homeDir'], message);
    }
    tree.put(home, { type: 'directory', by: 'useradd', ...owner });
    for (const file of skeleton) tree.put(`${home}/${file}`, { type: 'file', by: 'useradd', ...owner });
  }
  if (keys.length === 0) return;
  if (isNew && tree.isSurelyMissing(home)) {
    const message = `${name} has SSH keys but no home to keep them in, so the boot stops.`;
    const remedy: Remedy = {
      title: 'Make the home',
      beside: 'no_create_home',
      key: 'no_create_home',
      value: undefined,
    };
    log.add('bad-account', user, ['noCreateHome'], message, { remedy });
  }
  for (const directory of [`${home}/.ssh`, `${home}/.ssh/authorized_keys.d`]) {
    if (!tree.get(directory))
      tree.put(directory, { type: 'directory', by: 'ignition', mode: 0o700, ...owner });
  }
  const bytes = toBytes(keys.join('\n').replace(/\n?$/, '\n'));
  tree.put(`${home}/.ssh/authorized_keys.d/ignition`, {
    type: 'file',
    by: 'ignition',
    mode: 0o600,
    bytes,
    ...owner,
  });
}
