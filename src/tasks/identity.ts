import { section } from '../machine/languages/language.ts';
import { unitLanguages } from '../machine/languages/systemd/units.ts';
import { isTimeZone, listOf } from '../machine/languages/values.ts';
import type { Config } from './core/config.ts';
import { File, filesMatching } from './core/file.ts';
import { keySlot } from './core/keys.ts';
import { textSetting, wordsSetting } from './core/settings.ts';
import { checked, firstOf, lineSlot, type Slot, single } from './core/slot.ts';
import type { Entry, Task } from './core/task.ts';

const label = '[a-z\\d]([a-z\\d-]{0,61}[a-z\\d])?';
const hostname = new RegExp(`^(?=.{1,64}$)${label}(\\.${label})*$`, 'i');
const localtime = '/etc/localtime';

export const identity: Task = {
  id: 'identity',
  title: 'Hostname and time',
  keywords: 'host name fqdn time zone timezone localtime clock ntp servers chrony timesyncd',
  entries(config) {
    const file = new File(config, '/etc/hostname', { blank: '', row: { overwrite: true } });
    const name = lineSlot(file, /^[ \t]*([^#\s](?:.*\S)?)/);
    const zone = single(
      () => config.link(localtime)?.target.replace(/^.*\/zoneinfo\//, ''),
      (text) => {
        const folder =
          /^.*\/zoneinfo\//.exec(config.link(localtime)?.target ?? '')?.[0] ?? '../usr/share/zoneinfo/';
        config.setLink(localtime, text && folder + text);
      },
    );
    const servers = timeServers(config);
    return [
      identityEntry(name, zone, servers.slot, [file.row, config.link(localtime)?.row, servers.file.row]),
    ];
  },
};

export function identityEntry(name: Slot, zone: Slot, servers: Slot, parts: Entry['parts']): Entry {
  return {
    title: identity.title,
    facts: [firstOf(name), firstOf(zone), servers.read().join(', ')],
    parts,
    settings: () => ({
      hostname: textSetting(
        checked(name, hostname, 'Use up to 64 letters, digits, `-` and dots, such as `nas.home.arpa`.'),
        { label: 'Hostname', example: 'nas', help: 'Unset, the network or the cloud names the machine.' },
      ),
      zone: textSetting(checked(zone, isTimeZone, 'Enter a zone such as `Europe/Berlin`.'), {
        label: 'Time zone',
        default: 'UTC',
        suggestions: Intl.supportedValuesOf('timeZone'),
      }),
      servers: wordsSetting(checked(servers, /^[\w.:-]+$/, 'Enter host names or addresses.'), {
        label: 'Time servers',
        example: 'ntp1.example.com, 192.0.2.1',
      }),
    }),
  };
}

/** chrony has no folder for drop-ins, so its file is replaced, and has to repeat what a clock needs. */
const chronyBasics = 'driftfile /var/lib/chrony/drift\nmakestep 1.0 3\nrtcsync\n';

function timeServers(config: Config): { file: File; slot: Slot } {
  if (config.system === 'fcos') {
    const file = new File(config, '/etc/chrony.conf', { blank: chronyBasics, row: { overwrite: true } });
    return {
      file,
      slot: lineSlot(file, /^(?:server|pool)[ \t]+(\S+)/, (server) => `server ${server} iburst`),
    };
  }
  const service = unitLanguages.get('service');
  const sections = new Map([['Time', section({ NTP: { type: listOf({}) } })]]);
  const options = { blank: '', language: service && { ...service, sections } };
  const file =
    filesMatching(config, /^\/etc\/systemd\/timesyncd\.conf(\.d\/.+\.conf)?$/, options).at(-1) ??
    new File(config, '/etc/systemd/timesyncd.conf.d/10-servers.conf', options);
  return { file, slot: keySlot(file, 'Time', 'NTP') };
}
