import { type Config, Unwritable } from '../core/config.ts';
import type { Slot } from '../core/slot.ts';
import { orderOf } from '../core/units.ts';
import { type Container, type Property, restartOf } from './container.ts';
import { addContainer } from './containers.ts';
import type { Described, Pasted } from './paste.ts';
import { carriedVolume, type StandIns } from './pasted-volumes.ts';
import { addNetwork } from './quadlet.ts';

/** Adds what was pasted, and gives all that didn't carry over as it stood. */
export function addPasted(config: Config, { containers, left, doublesDollars }: Pasted): string[] {
  const notes = [...left];
  const added = new Map<Described, Container>();
  for (const described of containers) {
    const stem = described.name.replace(/[^\w.-]+/g, '-').replace(/^[_.-]+/, '') || 'app';
    added.set(described, addContainer(config, stem));
  }
  const stems = new Map([...added].map(([{ name }, { file }]) => [name, file.stem]));
  const standIns: StandIns = new Map();
  for (const [described, container] of added) {
    const { name, values, restart, command } = described;
    const note = (text: string): void => void notes.push(`${name}: ${text}`);
    const write = (slot: Slot, texts: string[]): void => {
      for (const text of texts) {
        if (/(?<!\$)\$[{(A-Za-z_]/.test(text))
          note(`\`${text}\` stays as text, since no shell fills in its \`$\`.`);
        try {
          slot.write([...slot.read(), doublesDollars ? text.replaceAll('$$', '$') : text]);
        } catch (error) {
          if (!(error instanceof Unwritable)) throw error;
          note(`\`${text}\` is left out. ${error.message}`);
        }
      }
    };
    if (container.file.stem !== name)
      note(`it is named ${container.file.stem} here, so change any setting that reaches it as ${name}.`);
    write(container.image, [config.system === 'fcos' ? qualified(described.image) : described.image]);
    const { name: [ownName] = [], ...others } = values;
    // With `network_mode: service:vpn` it has no network of its own, and can't start before the other.
    const [, host = ''] = /^service:(.+)/.exec(others.networks?.[0] ?? '') ?? [];
    if (host) others.networks = [`container:${stems.get(host) ?? host}`];
    for (const [property, texts] of Object.entries(others) as [Property, string[]][])
      write(
        container.slot(property),
        texts.map((text) =>
          property === 'volumes'
            ? carriedVolume(container, text, standIns, note)
            : carried(container, property, text, note),
        ),
      );
    if (ownName && ownName !== name)
      note(`it keeps its service’s name, by which others find it, in place of \`${ownName}\`.`);
    write(container.command, command ? [command] : []);
    if (restart)
      restartOf(container).write([restart === 'unless-stopped' ? 'always' : restart.replace(/:\d+$/, '')]);
    const needed = [...added].filter(([other]) => [...described.after, host].includes(other.name));
    orderOf(container.file).write(needed.map(([, { file }]) => `${file.stem}.service`));
  }
  return notes;
}

/** Podman doesn't assume Docker Hub, nor update an image whose registry isn't named. */
function qualified(image: string): string {
  if (/^([^/]*[.:][^/]*|localhost)\//.test(image)) return image;
  return `docker.io/${image.includes('/') ? '' : 'library/'}${image}`;
}

function carried(
  { file }: Container,
  property: Property,
  text: string,
  note: (text: string) => void,
): string {
  const { config } = file;
  const isPodman = config.system === 'fcos';
  if (property === 'networks' && isPodman && /^(?!(host|none|bridge)$)\w[\w.-]*$/.test(text))
    return addNetwork(config, text);
  if (property === 'environmentFiles') note(`\`${text}\` has to be on the machine, under a full path.`);
  if (property === 'environment' && !text.includes('='))
    note(`\`${text}\` has no value, and no shell gives it one.`);
  return text;
}
