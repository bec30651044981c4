import { parseJson } from '../../../formats/json.ts';
import { isRecord, type Values } from '../../../formats/path.ts';
import type { Dialect } from './dialects.ts';

/** How a spec's JSON differs from that of 2.2. Objects go by the key that holds them, or their list. */
interface Layout {
  /** All of an object's keys, in order. */
  order: Readonly<Record<string, string>>;
  /** What is written for a key that is unset. */
  zeros: Readonly<Record<string, Values>>;
}

const noSource = { source: '' };
const noName = { name: '' };

const layouts: Readonly<Record<Dialect['spec'], Layout>> = {
  0: {
    order: {
      root: 'ignition storage systemd networkd passwd',
      ignition: 'version config',
      storage: 'disks raid filesystems files',
      disks: 'device wipeTable partitions',
      raid: 'name level devices spares',
      filesystems: 'name mount path',
      mount: 'device format create',
      files: 'filesystem path contents mode user group',
      units: 'name enable mask contents dropins',
      dropins: 'name contents',
      passwd: 'users groups',
      users: 'name passwordHash sshAuthorizedKeys create',
      // Both a user's and a filesystem's.
      create:
        'uid gecos homeDir noCreateHome primaryGroup groups noUserGroup system noLogInit shell force options',
      groups: 'name gid passwordHash system',
    },
    zeros: {
      append: noSource,
      replace: noSource,
      partitions: { number: 0, size: 0, start: 0 },
      raid: noName,
      files: { user: {}, group: {} },
    },
  },
  2: { order: {}, zeros: {} },
  3: {
    order: {},
    zeros: {
      append: noSource,
      replace: noSource,
      certificateAuthorities: noSource,
      raid: { ...noName, devices: null },
      links: { target: '' },
      users: noName,
      groups: noName,
    },
  },
};

/** The config with the keys that its spec writes, in that spec's order. */
export function layOut(config: Values, { spec }: Dialect): Values {
  const { order, zeros } = layouts[spec];
  function arrange(value: unknown, kind: string): unknown {
    if (Array.isArray(value)) return value.map((item) => arrange(item, kind));
    if (spec === 0 && typeof value === 'string' && pastedKeys.has(kind)) return readUnescaped(value);
    if (!isRecord(value)) return value;
    const arranged: Values = {};
    for (const key of order[kind]?.split(' ') ?? Object.keys(value)) {
      const member = arrange(value[key], key) ?? zeros[kind]?.[key];
      if (member !== undefined) arranged[key] = member;
    }
    return arranged;
  }
  return arrange(config, 'root') as Values;
}

/** Provider 0.2 pastes these values into its JSON without escaping them. */
const pastedKeys = new Set(['path', 'device', 'devices', 'source']);

/** What text means once it is pasted between quotes in JSON, if anything. */
export function readUnescaped(text: string): string | undefined {
  return parseJson(`"${text}"`) as string | undefined;
}
