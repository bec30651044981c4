import type { OptionSyntax } from '../machine/languages/command-options.ts';
import { addQuadlet, quadletsIn } from './containers/quadlet.ts';
import type { Config } from './core/config.ts';
import { File, filesMatching } from './core/file.ts';
import { commandIn, optionSlot } from './core/options.ts';
import { nameSetting, textSetting, toggleSetting, wordsSetting } from './core/settings.ts';
import { checked, firstOf, followedBy, type Slot, single, variable } from './core/slot.ts';
import { countedIfAny, type Entry, type Task } from './core/task.ts';
import { environmentOf, unitFolder } from './core/units.ts';

/** Flatcar's image has this unit, which runs etcd in a container. */
export const etcdUnit = 'etcd-member.service';

const loopback = '127.0.0.1';
const alone = {
  NAME: 'etcd1',
  LISTEN_CLIENT_URLS: `http://${loopback}:2379`,
  ADVERTISE_CLIENT_URLS: `http://${loopback}:2379`,
  LISTEN_PEER_URLS: `http://${loopback}:2380`,
  INITIAL_ADVERTISE_PEER_URLS: `http://${loopback}:2380`,
  INITIAL_CLUSTER: `etcd1=http://${loopback}:2380`,
};

const wrapperSyntax: OptionSyntax = {
  startOf: ([program = '', next]) =>
    /\/etcd(-wrapper)?$/.test(program) ? Number(next === '$ETCD_OPTS') : -1,
  takesValue: (_, next = '-') => !next.startsWith('-'),
};

export const etcd: Task = {
  id: 'etcd',
  title: 'etcd',
  keywords: 'member cluster quorum peers discovery key value store',
  entries: (config) => [...flatcarMember(config), ...quadletMembers(config)],
  starters(config) {
    if (this.entries(config).length > 0) return [];
    const variables = Object.entries(alone).map(([name, value]) => `ETCD_${name}=${value}`);
    const add = (): void => {
      if (config.system === 'flatcar') {
        config.setUnit(etcdUnit, 'enabled', true);
        environmentOf(newDropin(config)).write(variables);
        return;
      }
      const container = addQuadlet(config, 'etcd');
      container.image.write(['quay.io/coreos/etcd:v3.5.13']);
      container.slot('networks').write(['host']);
      container.slot('volumes').write(['etcd-data:/var/lib/etcd']);
      container.slot('environment').write(['ETCD_DATA_DIR=/var/lib/etcd', ...variables]);
    };
    return [{ label: 'etcd member', add }];
  },
};

function newDropin(config: Config): File {
  return new File(config, `${unitFolder}${etcdUnit}.d/20-cluster.conf`);
}

/** etcd refuses a setting that is both a flag and a variable, so each is changed where it stands. */
function flatcarMember(config: Config): Entry[] {
  const row = config.unit(etcdUnit);
  if (!row || new File(config, unitFolder + etcdUnit).hasText) return [];
  const dropins = filesMatching(config, /\/etcd-member\.service\.d\/[^/]+\.conf$/);
  const setting = (name: string): Slot => {
    const flag = `--${name.toLowerCase().replaceAll('_', '-')}`;
    const flags = dropins
      .filter((file) => commandIn(file, wrapperSyntax))
      .map((file) => optionSlot(file, wrapperSyntax, [flag]));
    const variableIn = (file: File): Slot => variable(environmentOf(file), `ETCD_${name}`);
    return (
      [...dropins.map(variableIn), ...flags].findLast(firstOf) ??
      variableIn(dropins.at(-1) ?? newDropin(config))
    );
  };
  return [member(setting, [row, ...dropins.map((file) => file.row)])];
}

function quadletMembers(config: Config): Entry[] {
  return quadletsIn(config)
    .filter(({ slot }) => firstOf(variable(slot('environment'), 'ETCD_NAME')))
    .map(({ slot, file }) => member((name) => variable(slot('environment'), `ETCD_${name}`), [file.row]));
}

function member(setting: (name: string) => Slot, parts: Entry['parts']): Entry {
  const items = (name: string): Slot => {
    const slot = setting(name);
    return {
      read: () => firstOf(slot)?.split(',') ?? [],
      write: (texts) => slot.write(texts.length > 0 ? [texts.join(',')] : []),
    };
  };
  const urls = (name: string): Slot =>
    checked(
      items(name),
      /^https?:\/\/[^/\s]+:\d+$/,
      'Enter URLs with a port, such as `http://10.0.0.11:2380`.',
    );
  const cluster = checked(
    items('INITIAL_CLUSTER'),
    /^[^=]+=https?:\/\/[^/\s]+:\d+$/,
    'Enter each member as `etcd1=http://10.0.0.11:2380`.',
  );
  const name = followedBy(setting('NAME'), ([next], [old]) =>
    cluster.write(
      cluster.read().map((peer) => (peer.startsWith(`${old}=`) ? next + peer.slice(old?.length) : peer)),
    ),
  );
  const hostIn = (url = ''): string | undefined => /\/\/(.+):\d+$/.exec(url)?.[1];
  const host = hostIn(firstOf(items('INITIAL_ADVERTISE_PEER_URLS')));
  const moveTo = (next = ''): void => {
    for (const slot of Object.keys(alone).slice(1).map(items)) {
      const moved = slot.read().map((url) => url.replace(`//${host}:`, () => `//${next}:`));
      slot.write([...new Set(moved)]);
    }
    // Clients on the machine itself, such as locksmithd, look for etcd on the loopback.
    const listening = items('LISTEN_CLIENT_URLS');
    if (host === loopback && next !== loopback)
      listening.write([...listening.read(), alone.LISTEN_CLIENT_URLS]);
  };
  const version2 = setting('ENABLE_V2');
  return {
    title: firstOf(name) ?? 'Member',
    facts: [
      host,
      countedIfAny(cluster.read().length, 'member'),
      firstOf(setting('DISCOVERY')) && 'by discovery',
    ],
    parts,
    settings: () => ({
      name: nameSetting(checked(name, /^[\w.-]+$/, 'Use letters, digits, `_`, `.` and `-`.'), {
        label: 'Member name',
        required: false,
      }),
      address:
        host !== undefined &&
        nameSetting(
          checked(
            single(() => host, moveTo),
            /^(\d+(\.\d+){3}|\[[\da-f:]+\])$/i,
            'Enter an address, with `[` and `]` around IPv6. etcd listens on no name.',
          ),
          { label: 'Address', help: 'Where the others reach this member. Its URLs follow.' },
        ),
      cluster: wordsSetting(cluster, {
        label: 'Members',
        example: 'etcd1=http://10.0.0.11:2380, etcd2=…',
        help: 'All of them, this one too. With `http`, anyone on the network can read and write.',
        common: true,
      }),
      discovery: textSetting(setting('DISCOVERY'), {
        label: 'Discovery URL',
        help: 'In place of the members.',
      }),
      version2: toggleSetting(firstOf(version2) === 'true', (isOn) => version2.write(isOn ? ['true'] : []), {
        label: 'Version 2 API',
        help: 'Flatcar’s reboot lock needs it.',
        common: true,
      }),
      peerUrls: wordsSetting(urls('INITIAL_ADVERTISE_PEER_URLS'), { label: 'Peer URLs', section: 'URLs' }),
      clientUrls: wordsSetting(urls('ADVERTISE_CLIENT_URLS'), { label: 'Client URLs', section: 'URLs' }),
      listenPeers: wordsSetting(urls('LISTEN_PEER_URLS'), { label: 'Listens for peers', section: 'URLs' }),
      listenClients: wordsSetting(urls('LISTEN_CLIENT_URLS'), {
        label: 'Listens for clients',
        section: 'URLs',
      }),
    }),
  };
}
