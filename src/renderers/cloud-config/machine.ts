import { toBytes, toText } from '../../formats/bytes.ts';
import type { Path } from '../../formats/path.ts';
import { cleanPath } from '../../formats/unix-path.ts';
import { flatcar } from '../../machine/images/flatcar.ts';
import type { LoadedConfig } from '../../schemas/cloud-config/document.ts';
import {
  type CloudUnit,
  isNetworkUnit,
  isStartCommand,
  octalPermissions,
  type WrittenFile,
} from '../../schemas/cloud-config/lists.ts';
import type { Machine, MachineEntry, MachinePart, MachineUnit, MachineUser } from '../../schemas/machine.ts';
import { decodeContents } from './validate/contents.ts';

export interface MachineContents extends Pick<Machine, 'entries' | 'units' | 'users'> {
  pathOf(part: MachinePart): Path;
}

/** What a config puts on a machine, and the way from each part of that back to the config. */
export function machineContents(
  config: LoadedConfig,
  fieldOf: (path: Path) => Path | undefined,
): MachineContents {
  const origins = new Map<object, Path>();
  const from = <Part extends object>(path: Path, part: Part): Part => {
    const placed = { ...part, field: fieldOf(path) };
    origins.set(placed, path);
    return placed;
  };

  const entries = (config.write_files ?? []).map((file, index) =>
    from(['write_files', index], entryOf(file)),
  );
  const units: MachineUnit[] = [];
  config.coreos?.units?.forEach((unit, index) => {
    const path = ['coreos', 'units', index];
    const { name, content, runtime } = unit;
    if (!name) return;
    const dropins = (unit['drop-ins'] ?? []).map(({ name = '', content }, at) =>
      from([...path, 'drop-ins', at], { name, contents: content }),
    );
    if (!isNetworkUnit(name)) {
      units.push(from(path, { name, state: stateOf(unit), contents: content || undefined, dropins }));
      return;
    }
    const file = `/${runtime ? 'run' : 'etc'}/systemd/network/${name}`;
    if (content) entries.push(from(path, textFile(file, content)));
    dropins.forEach(({ name, contents = '' }, at) => {
      entries.push(from([...path, 'drop-ins', at], textFile(`${file}.d/${name}`, contents)));
    });
  });

  const keyPaths = new Map<MachineUser, Path[]>();
  const authorize = (user: MachineUser, keys: string[], list: Path): void => {
    user.sshKeys.push(...keys);
    keyPaths.set(user, [...(keyPaths.get(user) ?? []), ...keys.map((_, index) => [...list, index])]);
  };
  const users = (config.users ?? []).map(({ name = '', groups = [], passwd, shell, ...more }, index) => {
    const account = { name, groups, sshKeys: [], hasPassword: Boolean(passwd), passwordHash: passwd, shell };
    const user = from<MachineUser>(['users', index], { ...account, home: more.homedir });
    authorize(user, more['ssh-authorized-keys'] ?? [], ['users', index, 'ssh-authorized-keys']);
    return user;
  });
  if (config.ssh_authorized_keys?.length) {
    const listed = users.find(({ name }) => name === 'core');
    const core =
      listed ?? from(['ssh_authorized_keys'], { name: 'core', groups: [], sshKeys: [], hasPassword: false });
    if (!listed) users.unshift(core);
    authorize(core, config.ssh_authorized_keys, ['ssh_authorized_keys']);
  }

  const inside = (part: object, ...steps: Path): Path => [...(origins.get(part) ?? []), ...steps];
  function pathOf(part: MachinePart): Path {
    switch (part.of) {
      case 'entry':
        return inside(part.entry);
      case 'path':
        return inside(part.entry, 'path');
      case 'name':
        return inside(part.unit, 'name');
      case 'mode':
        return inside(part.entry, 'permissions');
      case 'contents':
        return inside(part.entry, 'content');
      case 'unit':
        return inside(part.unit);
      case 'unit-contents':
        return inside(part.unit, 'content');
      case 'dropin-contents':
        return inside(part.unit, 'drop-ins', part.index, 'content');
      case 'ssh-key':
        return keyPaths.get(part.user)?.[part.index] ?? [];
      case 'password':
        return inside(part.user, 'passwd');
      case 'login':
        return ['ssh_authorized_keys'];
      case 'user-data':
        return [];
    }
  }
  return { entries, units, users, pathOf };
}

function entryOf(file: WrittenFile): MachineEntry {
  const { path = '', owner, permissions } = file;
  const [user, group] = owner?.split(':') ?? [];
  const bytes = decodeContents(file);
  const absolute = cleanPath(`/${path}`);
  const octal = permissions || '0644';
  return {
    type: 'file',
    path: absolute,
    change: flatcar.nodes.has(absolute) ? 'replaced' : 'new',
    mode: octalPermissions.test(octal) ? Number.parseInt(octal, 8) : undefined,
    user: user || undefined,
    group: group || undefined,
    text: bytes && toText(bytes),
    size: bytes?.length,
    userDataBytes: toBytes(file.content ?? '').length,
  };
}

function textFile(path: string, text: string): MachineEntry {
  return { type: 'file', path, change: 'new', mode: 0o644, text, size: toBytes(text).length };
}

function stateOf({ mask, command, enable }: CloudUnit): MachineUnit['state'] {
  if (mask) return 'masked';
  if (isStartCommand(command)) return 'started';
  return enable ? 'enabled' : undefined;
}
