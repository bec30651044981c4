import { rehearse } from '../../machine/rehearsal/rehearse.ts';
import type {
  BootFault,
  Machine,
  MachineEntry,
  MachineUnit,
  MachineUser,
  OperatingSystem,
} from '../../schemas/machine.ts';
import { contentsOf, itemsOf, type Layers, merged, type WrittenConfig } from './spot.ts';

type Written = Record<'entries' | 'units' | 'users', Map<string, Layers>>;

/** As much of a machine as its YAML shows, so that advice goes on while an error or a missing sample remains. */
export function sketchMachine(
  { entries, units, users }: Written,
  configs: readonly WrittenConfig[],
  os: OperatingSystem | undefined,
): Machine {
  return {
    os,
    faults: faultsOf([...entries.values()], configs, os),
    userDataFile: '',
    userDataBytes: 0,
    entries: [...entries].flatMap(([path, layers]) => entryOf(path, layers) ?? []),
    units: [...units].map(([name, layers]) => unitOf(name, layers)),
    users: [...users].map(([name, layers]) => userOf(name, layers)),
  };
}

/** A rehearsal of the paths alone. */
function faultsOf(
  entries: Layers[],
  configs: readonly WrittenConfig[],
  os: OperatingSystem | undefined,
): BootFault[] {
  const lists = ['directories', 'files', 'links'];
  // A row that was just added has no path yet, which is not the same as `/`.
  const placed = entries.filter((layers) => merged(layers, 'path').text);
  const listed = (list: string): Layers[] => placed.filter((layers) => layers.at(-1)?.path[1] === list);
  const byList = new Map(lists.map((list) => [list, listed(list)]));
  // Whether they can be mounted is for the real rehearsal to say.
  const filesystems = configs
    .flatMap(({ root }) => root.at('storage', 'filesystems').items)
    .map((item) => ({ device: '', format: 'ext4', path: item.at('path').text }));
  const storage = Object.fromEntries([...byList].map(([list, items]) => [list, items.map(nodeOf)]));
  const { faults } = rehearse(
    { storage: { ...storage, filesystems } },
    {
      os,
      trace([, list, index, ...steps]) {
        const layers = byList.get(`${list}`)?.[Number(index)];
        const spot = layers && merged(layers, ...steps);
        return spot ? { origin: { file: spot.config.reading.file, path: spot.path } } : {};
      },
    },
  );
  return faults.filter(({ step, origin }) => step === 'files' && origin);
}

function nodeOf(layers: Layers): object {
  const [overwrite, inline] = [merged(layers, 'overwrite'), merged(layers, 'contents', 'inline')];
  const isClcFile = layers[0].config.library === 'v1' && layers[0].path[1] === 'files';
  const isPlain = inline.isSet && inline.node?.tag !== '!!binary';
  return {
    path: merged(layers, 'path').text,
    overwrite: overwrite.flag ?? (overwrite.isSet || isClcFile),
    target: merged(layers, 'target').text,
    contents: {
      source: layers.some(contentsOf) ? (isPlain ? 'data:,' : 'unseen:') : undefined,
      compression: merged(layers, 'contents', 'compression').text,
    },
  };
}

function entryOf(path: string, layers: Layers): MachineEntry | undefined {
  const list = layers.at(-1)?.path[1];
  const mode = merged(layers, 'mode');
  if (mode.isSet && mode.integer === undefined) return undefined;
  const type = list === 'files' ? 'file' : list === 'links' ? 'link' : 'directory';
  return { type, path, mode: mode.integer, text: merged(layers, 'contents', 'inline').text };
}

function unitOf(name: string, layers: Layers): MachineUnit {
  const isOn = (key: string): boolean | undefined => merged(layers, key).flag;
  return {
    name,
    state: isOn('mask') ? 'masked' : isOn('enabled') || isOn('enable') ? 'enabled' : undefined,
    contents: merged(layers, 'contents').text,
    dropins: itemsOf(layers, 'dropins').map((dropin) => ({
      name: dropin.at('name').text ?? '',
      contents: dropin.at('contents').text,
    })),
  };
}

function userOf(name: string, layers: Layers): MachineUser {
  const passwordHash = merged(layers, 'password_hash').text;
  const sshKeys = itemsOf(layers, 'ssh_authorized_keys').flatMap(({ text }) => text ?? []);
  return { name, groups: [], sshKeys, hasPassword: Boolean(passwordHash), passwordHash };
}
