import type { Values } from '../../formats/path.ts';
import type { Machine, MachineUser, OperatingSystem } from '../../schemas/machine.ts';
import type { Image } from '../images/image.ts';
import { imageOf } from '../images/images.ts';
import { registersOf } from './accounts.ts';
import type { User } from './config.ts';
import { prepareDisks } from './disks.ts';
import { fetchConfig } from './fetch.ts';
import { createNodes } from './files.ts';
import { Log, type Trace } from './log.ts';
import { mergeLists } from './merge.ts';
import { mountFilesystems } from './mounts.ts';
import { ensureAccounts } from './passwd.ts';
import { type Inode, Tree } from './tree.ts';
import { createUnits } from './units.ts';

export interface Rehearsal
  extends Required<
    Pick<Machine, 'entries' | 'units' | 'users' | 'removedUsers' | 'groups' | 'disks' | 'faults' | 'unseen'>
  > {
  /** Each path that the boot makes or changes, with the image's links followed. */
  written: ReadonlyMap<string, Inode>;
  /** The image's paths that were removed first, with all that was inside them. */
  removed: readonly string[];
}

interface Options {
  os?: OperatingSystem;
  trace?: Trace;
}

/** Applies a valid Ignition config, of spec 2 or 3, to an image in Ignition's own order. */
export function rehearse(json: Values, { os, trace = () => ({}) }: Options = {}): Rehearsal {
  const image = imageOf(os);
  const [tree, log] = [new Tree(image), new Log(trace)];
  const context = { tree, log, ...registersOf(image.accounts) };

  const { config, unseen } = fetchConfig(json, log);
  log.step = 'disks';
  const disks = prepareDisks(config, image, log);
  log.step = 'mounts';
  mountFilesystems(config.filesystems, tree, log);
  log.step = 'users';
  ensureAccounts(config.groups, withBaseUsers(config.users, image), context);
  log.step = 'files';
  const entries = createNodes(config.nodes, context);
  log.step = 'units';
  const units = createUnits(config.units, tree, log);

  const users = config.users.flatMap((user) => (user.shouldExist === false ? [] : [userOf(user, log)]));
  const removedUsers = config.users.flatMap(({ name, shouldExist }) => (shouldExist === false ? name : []));
  const groups = config.groups.flatMap(({ name, shouldExist }) => (shouldExist === false ? [] : name));
  return {
    groups,
    entries,
    units,
    users,
    removedUsers,
    disks,
    faults: log.faults,
    unseen,
    written: tree.written,
    removed: tree.removed,
  };
}

/** The image's users come first. Their groups exist, and are left out so that ours keep their places in the list. */
function withBaseUsers(users: readonly User[], { accounts }: Image): User[] {
  const base = (accounts?.baseUsers ?? []).map(({ name }): User => ({ name }));
  return mergeLists(base, users, ({ name }) => name);
}

function userOf(user: User, log: Log): MachineUser {
  const { name, groups = [], sshAuthorizedKeys: sshKeys = [], passwordHash, shell } = user;
  return {
    name,
    groups,
    sshKeys,
    hasPassword: Boolean(passwordHash),
    passwordHash,
    shell,
    home: user.homeDir,
    field: log.fieldOf(user),
  };
}
