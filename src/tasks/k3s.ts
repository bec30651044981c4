import { dump, load } from 'js-yaml';
import { newlineOf } from '../formats/lines.ts';
import { isRecord, isSame, type Values } from '../formats/path.ts';
import { type Config, Unwritable } from './core/config.ts';
import { File } from './core/file.ts';
import { choiceSetting, textSetting, toggleSetting, wordsSetting } from './core/settings.ts';
import { checked, firstOf, type Slot, single } from './core/slot.ts';
import type { Entry, Settings } from './core/task.ts';
import { asAddress } from './network/common.ts';

const units = { server: 'k3s.service', agent: 'k3s-agent.service' };

/** The extension brings both units, and isn't there yet when Ignition enables units, so a link picks one. */
export function k3sOf(config: Config): { role: Slot; parts: Entry['parts']; settings(): Settings } {
  const file = new File(config, '/etc/rancher/k3s/config.yaml', { blank: '', row: { mode: 0o600 } });
  const linkTo = (unit: string): string => `/etc/systemd/system/multi-user.target.wants/${unit}`;
  const [current, unit] = Object.entries(units).find(([, name]) => config.link(linkTo(name))) ?? [];
  const role = single(
    () => current,
    (next) => {
      for (const [name, own] of Object.entries(units))
        config.setLink(linkTo(own), name === next ? `/usr/local/lib/systemd/system/${own}` : undefined);
      if (next === 'agent')
        for (const key of ['cluster-init', 'tls-san', 'disable']) setKey(file, key, undefined);
    },
  );
  const texts = (key: string, isList = false): Slot => ({
    read: () => [valuesOf(file)?.[key] ?? []].flat().map(String).filter(Boolean),
    write: (next) => setKey(file, key, isList && next.length > 0 ? next : next[0]),
  });
  const isServer = current !== 'agent';
  const server = checked(
    texts('server'),
    /^https:\/\/[^/\s]+\/?$/,
    'Enter a URL such as `https://10.0.0.11:6443`.',
  );
  return {
    role,
    parts: [file.row, unit ? config.link(linkTo(unit))?.row : undefined],
    settings: () => ({
      role: choiceSetting(
        role,
        { server: 'Server: runs the control plane', agent: 'Agent: runs workloads only' },
        { label: 'Role', required: true },
      ),
      server: textSetting(server, {
        label: 'Joins',
        example: 'https://10.0.0.11:6443',
        help: isServer ? 'Unset on the first server.' : undefined,
        required: !isServer,
        common: true,
      }),
      token: textSetting(texts('token'), {
        label: 'Token',
        help: 'The same long secret on every node. To keep it out of the project, make it a secret under Variables and nodes.',
        required: !isServer && !firstOf(texts('token-file')),
        common: true,
      }),
      clusterInit:
        isServer &&
        toggleSetting(
          valuesOf(file)?.['cluster-init'] === true,
          (isOn) => setKey(file, 'cluster-init', isOn || undefined),
          {
            label: 'More servers may join',
            help: 'Keeps the cluster’s state in etcd, in place of SQLite.',
            common: true,
          },
        ),
      nodeIp: textSetting(asAddress(texts('node-ip')), {
        label: 'Node address',
        default: 'that of the default route',
      }),
      names:
        isServer &&
        wordsSetting(texts('tls-san', true), { label: 'More names for the API', example: 'k3s.example.com' }),
      disabled:
        isServer &&
        wordsSetting(texts('disable', true), { label: 'Leave out', example: 'traefik, servicelb' }),
      labels: wordsSetting(
        checked(texts('node-label', true), /^[\w./-]+=[\w.-]*$/, 'Enter labels such as `disk=ssd`.'),
        { label: 'Node labels', example: 'disk=ssd' },
      ),
    }),
  };
}

function valuesOf({ text }: { text: string }): Values | undefined {
  try {
    const values = /^[^#\s]/m.test(text) ? (load(text) ?? {}) : {};
    return isRecord(values) ? values : undefined;
  } catch {
    return undefined;
  }
}

/** Changes the lines of one top-level key, and checks by reading again that nothing else changed. */
function setKey(file: File, key: string, value: unknown): void {
  const [{ text }, old] = [file, valuesOf(file)];
  if (old && isSame(old[key], value)) return;
  const pattern = new RegExp(
    `^${key}:(?:.*?([ \\t]+#[^"'\\r\\n]*))?.*(?:\\r?\\n(?:[ \\t]|- ).*)*(?:\\r?\\n|$)`,
    'm',
  );
  const written = (comment = ''): string =>
    value === undefined
      ? ''
      : dump({ [key]: value }, { lineWidth: -1 })
          .replace('\n', () => `${comment}\n`)
          .replaceAll('\n', newlineOf(text));
  const next = pattern.test(text)
    ? text.replace(pattern, (_, comment?: string) => written(comment))
    : text.replace(/(?<=[^\n])$/, newlineOf(text)) + written();
  if (!old || !isSame(valuesOf({ text: next }), { ...old, [key]: value }))
    throw new Unwritable(`${file.path} is written in a way that this field can’t change. Edit its text.`);
  file.text = next;
}
