import { freeName } from '../formats/free-name.ts';
import type { Path } from '../formats/path.ts';
import type { Config } from './core/config.ts';
import { File } from './core/file.ts';
import { choiceSetting, nameSetting, toggleSetting, wordsSetting } from './core/settings.ts';
import { checked, firstOf, lineSlot, type Slot, single, valueSlot } from './core/slot.ts';
import type { Entry, Settings, Task } from './core/task.ts';
import { k3sOf } from './k3s.ts';

const bakery = 'https://extensions.flatcar.org/extensions/';
const builtIn = ['docker', 'containerd'];

export const extensions: Task = {
  id: 'extensions',
  title: 'Extensions',
  keywords: 'system sysext bakery k3s kubernetes server agent cluster zfs podman python nvidia tailscale',
  only: 'flatcar',
  entries(config) {
    const downloads = config.rows(config.at('storage', 'links')).flatMap((row) => {
      const name = /^\/etc\/extensions\/(.+)\.raw$/.exec(config.text([...row, 'path']) ?? '')?.[1];
      const image = new File(config, config.text([...row, 'target']) ?? '');
      return name && image.row && image.part?.type === 'file' ? [download(name, row, image, image.row)] : [];
    });
    const own = official(config);
    return own.parts.some(Boolean) ? [...downloads, own] : downloads;
  },
  starters(config) {
    const isTaken = (name: string): boolean => config.link(`/etc/extensions/${name}.raw`) !== undefined;
    const add = (name: string, version: string): void => {
      const path = `/opt/extensions/${name}/${name}-${version}-x86-64.raw`;
      config.add(config.at('storage', 'files'), {
        path,
        mode: 0o644,
        contents: { source: `${bakery}${name}-${version}-x86-64.raw` },
      });
      config.add(config.at('storage', 'links'), { path: `/etc/extensions/${name}.raw`, target: path });
    };
    const k3s = (role: string) => ({
      label: `k3s ${role}`,
      add() {
        add('k3s', 'v1.32.2+k3s1');
        k3sOf(config).role.write([role]);
      },
    });
    return [
      ...(isTaken('k3s') ? [] : [k3s('server'), k3s('agent')]),
      ...(enabledFile(config).row
        ? []
        : [
            {
              label: 'Flatcar’s own: ZFS, Podman…',
              add: () => namesIn(enabledFile(config)).write(['podman']),
            },
          ]),
      { label: 'From the bakery', add: () => add(freeName('kubernetes', isTaken), 'v1.32.2') },
    ];
  },
};

function enabledFile(config: Config): File {
  return new File(config, '/etc/flatcar/enabled-sysext.conf');
}

function namesIn(file: File): Slot {
  return checked(lineSlot(file, /^[ \t]*([^#\s]+)/), /^-?[\w.-]+$/, 'Enter names such as `zfs` or `podman`.');
}

/** A link to /dev/null hides an extension that the image has. */
function official(config: Config): Entry {
  const file = enabledFile(config);
  const linkOf = (name: string): string => `/etc/extensions/${name}-flatcar.raw`;
  const hidden = builtIn.filter((name) => config.link(linkOf(name))?.target === '/dev/null');
  const switches = builtIn.map((name) => [
    name,
    toggleSetting(
      !hidden.includes(name),
      (isOn) => config.setLink(linkOf(name), isOn ? undefined : '/dev/null'),
      { label: `Built-in ${name}` },
    ),
  ]);
  return {
    title: 'Flatcar’s own',
    facts: [...namesIn(file).read(), ...hidden.map((name) => `no ${name}`)],
    parts: [file.row, ...hidden.map((name) => config.link(linkOf(name))?.row)],
    settings: () => ({
      names: wordsSetting(namesIn(file), {
        label: 'Enabled',
        example: 'zfs, podman, python',
        help: 'Downloaded at boot, and updated with the system.',
      }),
      ...Object.fromEntries(switches),
    }),
  };
}

/** The bakery names an image NAME-VERSION-ARCHITECTURE.raw, in its URL and so on the machine. */
function download(name: string, link: Path, image: File, row: Path): Entry {
  const { config } = image;
  const source = valueSlot(config, [...row, 'contents', 'source']);
  const [, version, architecture] = image.name.startsWith(`${name}-`)
    ? (/^-(.+)-(x86-64|arm64)\.raw$/.exec(image.name.slice(name.length)) ?? [])
    : [];
  const current = { name, version, architecture };
  const part = (key: keyof typeof current): Slot =>
    single(
      () => current[key],
      (text) => {
        const next = { ...current, [key]: text };
        const [old, fresh] = [image.name, `${next.name}-${next.version}-${next.architecture}.raw`];
        const renamed = (path: string): string =>
          path.replace(old, () => fresh).replace(`/${name}/`, () => `/${next.name}/`);
        source.write(source.read().map(renamed));
        image.moveTo(renamed(image.path));
        config.set([...link, 'path'], `/etc/extensions/${next.name}.raw`);
        config.set([...link, 'target'], image.path);
      },
    );
  const k3s = name === 'k3s' ? k3sOf(config) : undefined;
  return {
    title: name,
    facts: [k3s && firstOf(k3s.role), version, architecture],
    parts: [row, link, ...(k3s?.parts ?? [])],
    settings: (): Settings => ({
      name:
        !k3s &&
        version !== undefined &&
        nameSetting(
          checked(
            part('name'),
            /^(?!k3s$)[a-z][\w-]*$/,
            'Enter a name such as `tailscale`. k3s has its own entry under Add.',
          ),
          { label: 'Name' },
        ),
      ...k3s?.settings(),
      version:
        version !== undefined &&
        nameSetting(checked(part('version'), /^[\w.+~-]+$/, 'Enter a version such as `v1.32.2+k3s1`.'), {
          label: 'Version',
          help: 'The first boot stops if the bakery has no such release.',
        }),
      architecture:
        version !== undefined &&
        choiceSetting(
          part('architecture'),
          { 'x86-64': 'x86-64', arm64: 'arm64' },
          { label: 'Architecture', required: true },
        ),
      source:
        firstOf(source) !== undefined &&
        nameSetting(checked(source, /^\w+:\S+$/, 'Enter a URL.'), { label: 'URL' }),
    }),
  };
}
