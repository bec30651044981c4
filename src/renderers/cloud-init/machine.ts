import { fromGoBase64, toBytes, toText } from '../../formats/bytes.ts';
import { gunzip } from '../../formats/gzip/gunzip.ts';
import type { Path } from '../../formats/path.ts';
import { cleanPath } from '../../formats/unix-path.ts';
import { nodeAt, textAt, type YamlNode } from '../../formats/yaml/nodes.ts';
import { pythonTypeOf } from '../../formats/yaml/python.ts';
import { toInt } from '../../formats/yaml/scalars.ts';
import {
  commandsAt,
  itemsAt,
  keepsDefaultUser,
  namesIn,
  switchAt,
  userKey,
} from '../../schemas/cloud-init/boot.ts';
import type { Machine, MachineEntry, MachinePart, MachineUnit, MachineUser } from '../../schemas/machine.ts';

type Root = YamlNode | undefined;

export interface MachineContents extends Pick<Machine, 'entries' | 'units' | 'users'> {
  pathOf(part: MachinePart): Path;
}

/** What a config puts on a machine, and the way from each part of that back to the config. */
export function machineContents(root: Root, fieldOf: (path: Path) => Path | undefined): MachineContents {
  const origins = new Map<object, Path>();
  const from = <Part extends object>(path: Path, part: Part): Part => {
    const placed = { ...part, field: fieldOf(path) };
    origins.set(placed, path);
    return placed;
  };
  const entries = itemsAt(root, 'write_files').flatMap((file, index) =>
    textAt(file, 'path') ? from(['write_files', index], entryOf(file)) : [],
  );
  const listed = itemsAt(root, 'users').flatMap((user, index) => {
    const names = namesIn(user.type === 'map' ? nodeAt(user, 'name') : user);
    return names.flatMap((name) =>
      name === 'default' ? [] : from(['users', index], userOf(user, name, root)),
    );
  });
  const users = keepsDefaultUser(root) ? [from([], defaultUser(root)), ...listed] : listed;
  const units = [...unitStates(root)].map(([name, { state, index }]) =>
    from<MachineUnit>(['runcmd', index], { name, state, dropins: [] }),
  );

  function pathOf(part: MachinePart): Path {
    if ('unit' in part) return origins.get(part.unit) ?? [];
    if ('entry' in part) {
      const steps = { entry: [], path: ['path'], mode: ['permissions'], contents: ['content'] }[part.of];
      return [...(origins.get(part.entry) ?? []), ...steps];
    }
    if (!('user' in part)) return part.of === 'login' ? ['ssh_authorized_keys'] : [];
    const path = origins.get(part.user) ?? [];
    const user = nodeAt(root, ...path);
    return part.of === 'ssh-key'
      ? [...path, userKey(user, 'ssh_authorized_keys'), part.index]
      : [...path, hashKey(user)];
  }
  return { entries, units, users, pathOf };
}

/** Text is octal, and a number is what YAML makes of it. */
export function modeOf(node: Root): number | undefined {
  if (node?.type !== 'scalar') return undefined;
  if (pythonTypeOf(node) === 'integer') return Number(toInt(node, 'v1') ?? Number.NaN) || 0;
  return /^(0o)?[0-7]+$/.test(node.text) ? Number.parseInt(node.text.replace('o', ''), 8) : undefined;
}

function entryOf(file: YamlNode): MachineEntry {
  const [user, group] = textAt(file, 'owner')?.split(':') ?? [];
  const source = textAt(file, 'source', 'uri');
  const bytes = source ? undefined : contentsOf(file);
  return {
    type: 'file',
    path: cleanPath(`/${textAt(file, 'path')}`),
    change: switchAt(file, 'append') ? 'appended' : 'new',
    mode: modeOf(nodeAt(file, 'permissions')) ?? 0o644,
    user: user || undefined,
    group: group || undefined,
    text: bytes && toText(bytes),
    size: bytes?.length,
    userDataBytes: toBytes(textAt(file, 'content') ?? '').length,
    source,
  };
}

function contentsOf(file: YamlNode): Uint8Array | undefined {
  const [content = '', encoding = ''] = [textAt(file, 'content'), textAt(file, 'encoding')];
  const isBase64 = encoding.endsWith('64') || nodeAt(file, 'content')?.tag === '!!binary';
  const packed = isBase64 ? fromGoBase64(content.replace(/\s/g, '')) : toBytes(content);
  return packed && encoding.startsWith('gz') ? gunzip(packed) : packed;
}

function hashKey(user: Root): string {
  return nodeAt(user, 'passwd') ? 'passwd' : userKey(user, 'hashed_passwd');
}

function keysOf(holder: Root, key: string): string[] {
  return itemsAt(holder, key).map((node) => textAt(node) ?? '');
}

function userOf(user: YamlNode, name: string, root: Root): MachineUser {
  const passwordHash = textAt(user, hashKey(user));
  const password = passwordHash ?? textAt(user, userKey(user, 'plain_text_passwd'));
  const isUnlocked = switchAt(user, userKey(user, 'lock_passwd')) === false;
  return {
    name,
    groups: namesIn(nodeAt(user, 'groups')),
    sshKeys: keysOf(user, userKey(user, 'ssh_authorized_keys')),
    hasPassword: (Boolean(password) && isUnlocked) || isInChpasswd(name, root),
    passwordHash,
    shell: textAt(user, 'shell'),
  };
}

/** Its name is the image's, unless `user` gives another. */
function defaultUser(root: Root): MachineUser {
  const name = textAt(root, 'user') ?? textAt(root, 'user', 'name') ?? 'the default user';
  const hasPassword = Boolean(textAt(root, 'password')) || isInChpasswd(name, root);
  return { name, groups: [], sshKeys: keysOf(root, 'ssh_authorized_keys'), hasPassword };
}

function isInChpasswd(name: string, root: Root): boolean {
  return itemsAt(root, 'chpasswd', 'users').some((entry) => textAt(entry, 'name') === name);
}

const systemctl = /\bsystemctl((?: +-[\w-]+)*) +(enable|start|restart|disable|mask)((?: +[\w@.:-]+)+)/g;
const states = {
  enable: 'enabled',
  start: 'started',
  restart: 'started',
  disable: 'disabled',
  mask: 'masked',
} as const;

/** cloud-init has no key for units, so they are switched by commands. */
function unitStates(root: Root): Map<string, { state: MachineUnit['state']; index: number }> {
  const units: ReturnType<typeof unitStates> = new Map();
  for (const [index, command] of commandsAt(root, 'runcmd').entries()) {
    for (const [, flags = '', verb, words = ''] of command.matchAll(systemctl)) {
      if (/--user|--global/.test(flags + words)) continue;
      const startsNow = verb === 'enable' && (flags + words).includes('--now');
      const state = startsNow ? 'started' : states[verb as keyof typeof states];
      for (const word of words.split(' ').filter((one) => /^[a-z]/i.test(one))) {
        const hasType = /\.(service|socket|timer|path|target|(auto)?mount|swap)$/.test(word);
        units.set(hasType ? word : `${word}.service`, { state, index });
      }
    }
  }
  return units;
}
