import { addTo } from '../../formats/groups.ts';
import type { Path } from '../../formats/path.ts';
import type { Machine, MachineEntry } from '../../schemas/machine.ts';
import { imageOf, mayShip } from '../images/images.ts';
import { inEffect } from '../languages/ini.ts';
import type { Quadlet } from '../languages/quadlet/generator.ts';
import { suffixOf } from '../languages/systemd/names.ts';
import { type Catalog, type CatalogUnit, catalogOf, listIn, templateOf } from './catalog.ts';

/** Whether a unit starts, and why. */
export interface Startup {
  name: string;
  /** `unknown` is up to the image, or to text that is fetched at boot. */
  when: 'boot' | 'later' | 'never' | 'unknown';
  reason: string;
  /** The Quadlet that it is generated from. */
  generatedFrom?: string;
  /** Whose systemd runs it, if not the system's. */
  user?: string;
  field?: Path;
}

type Cause = Pick<Startup, 'when' | 'reason'>;

/** Targets that a server's boot doesn't reach. */
const otherTargets =
  /^(shutdown|reboot|halt|poweroff|final|umount|sleep|suspend|hibernate|rescue|emergency|graphical)\.target$/;
const triggerSections = new Map(
  Object.entries({ timer: 'Timer', socket: 'Socket', path: 'Path', automount: 'Automount' }),
);

/** What becomes of each unit that the config names, supplies or generates. */
export function startupOf(machine: Machine): Startup[] {
  const catalog = catalogOf(machine);
  const causes = causesOf(machine, catalog);
  const names = [...new Set([...catalog.units.keys(), ...causes.keys()])];
  const system = names.flatMap((name): Startup[] => {
    const unit = catalog.find(name);
    if (!unit) return [];
    const cause = causes.get(name) ?? idleCause(unit, machine);
    return [{ name, ...cause, generatedFrom: unit.quadlet?.name, field: unit.field }];
  });
  return [...system, ...userStartups(machine, catalog)];
}

/** The units in whose `.wants` or `.requires` directory a unit gets a link, when it is enabled or generated. */
function installedIn(unit: CatalogUnit): string[] {
  const isInstalled =
    unit.isSupplied && unit.state !== 'masked' && (unit.state === 'enabled' || unit.quadlet !== undefined);
  return isInstalled ? listIn(unit, 'Install', 'WantedBy', 'RequiredBy', 'UpheldBy') : [];
}

/** The links such as `multi-user.target.wants/app.service` that the machine has once the presets are applied. */
export function dependencyLinks(catalog: Catalog): Catalog['links'] {
  const units = catalog.all.flatMap((unit) => withAlso(unit, catalog));
  const installed = units.flatMap((unit) =>
    installedIn(unit).map((wanter) => ({ wanter, name: instanceOf(unit) })),
  );
  return [...installed, ...catalog.links].filter(({ name }) => !name.includes('@.'));
}

/** The unit that a timer, socket, path or automount starts. */
export function triggeredBy(unit: CatalogUnit): string | undefined {
  const type = suffixOf(unit.name);
  const section = triggerSections.get(type);
  if (!section) return undefined;
  const stem = unit.name.slice(0, -type.length - 1);
  if (type === 'automount') return `${stem}.mount`;
  const accepts = /^(1|y|yes|t|true|on)$/i.test(listIn(unit, section, 'Accept').at(-1) ?? '');
  return listIn(unit, section, 'Unit', 'Service').at(-1) ?? `${stem}${accepts ? '@' : ''}.service`;
}

/** Spreads from the units that the system starts to all that they pull in, the shortest way first. */
function causesOf(machine: Machine, catalog: Catalog): Map<string, Cause> {
  const image = imageOf(machine.os);
  const causes = new Map<string, Cause>();
  const queue: string[] = [];
  const start = (name: string, when: Cause['when'], reason: string): void => {
    const known = causes.get(name)?.when;
    if (known === 'boot' || known === when || catalog.find(name)?.state === 'masked') return;
    causes.set(name, { when, reason });
    queue.push(name);
  };
  const wantedBy = new Map<string, string[]>();
  for (const { wanter, name } of dependencyLinks(catalog)) {
    addTo(wantedBy, wanter, name);
    if (!catalog.find(wanter)?.isSupplied && mayShip(image, wanter))
      start(name, otherTargets.test(wanter) ? 'later' : 'boot', `Wanted by ${wanter}`);
  }
  for (const { name, state, isSupplied, hasUnseenText } of catalog.all) {
    if (state === 'started')
      start(name, 'boot', machine.os ? 'Started by coreos-cloudinit' : 'Started by a command');
    if (state === 'enabled' && (isSupplied ? hasUnseenText : mayShip(image, name)))
      start(name, 'boot', 'Enabled');
  }
  // The queue grows while it is read.
  for (const name of queue) {
    const [unit, when] = [catalog.find(name), causes.get(name)?.when ?? 'boot'];
    if (!unit) continue;
    for (const wanted of wantedBy.get(name) ?? []) start(wanted, when, `Wanted by ${name}`);
    for (const needed of needsOf(unit, catalog)) start(needed, when, `Needed by ${name}`);
    for (const handler of listIn(unit, 'Unit', 'OnFailure', 'OnSuccess'))
      start(handler, 'later', `Follows ${name}`);
    const triggered = triggeredBy(unit);
    if (triggered) start(triggered, 'later', `Triggered by ${name}`);
  }
  return causes;
}

/** Enabling a unit enables those under its `Also=`. */
function withAlso(unit: CatalogUnit, catalog: Catalog): CatalogUnit[] {
  const others =
    unit.isSupplied && unit.state === 'enabled'
      ? listIn(unit, 'Install', 'Also').flatMap((name) => catalog.find(name) ?? [])
      : [];
  return [
    unit,
    ...others.map((other) => ({ ...other, state: other.state === 'masked' ? other.state : unit.state })),
  ];
}

function instanceOf(unit: CatalogUnit): string {
  const instance = listIn(unit, 'Install', 'DefaultInstance').at(-1) ?? '';
  return unit.name.replace('@.', `@${instance}.`);
}

function needsOf(unit: CatalogUnit, catalog: Catalog): string[] {
  const quadlets = unit.quadlet ? [...catalog.units.values()].flatMap(({ quadlet }) => quadlet ?? []) : [];
  const instance = /@(.+)\./.exec(unit.name)?.[1] ?? '';
  const named = listIn(unit, 'Unit', 'Wants', 'Requires', 'BindsTo', 'Upholds').map(
    (name) => quadlets.find((quadlet) => quadlet.name === name)?.service ?? name.replaceAll('%i', instance),
  );
  return [
    ...named,
    ...(unit.quadlet ? partnersOf(unit.quadlet, quadlets) : []).map(({ service }) => service),
  ];
}

/** The Quadlets that one names, as in `Volume=data.volume:/data`, and for a pod, its containers. */
function partnersOf<Other extends Quadlet>(quadlet: Quadlet, others: readonly Other[]): Other[] {
  const names = ({ settings }: Quadlet): string[] =>
    settings
      .filter(({ key }) => /^(Volume|Network|Pod|Image|Mount|Wants|Requires|BindsTo)$/.test(key))
      .flatMap(({ value }) => value.split(/[\s:,=]/));
  const named = names(quadlet);
  const staysBehind = ({ settings }: Quadlet): boolean =>
    /^(0|no?|f|false|off)$/i.test(inEffect(settings, 'Container', 'StartWithPod').at(-1)?.value ?? '');
  return others.filter(
    (other) =>
      named.includes(other.name) ||
      named.includes(other.service) ||
      (quadlet.type === 'pod' && names(other).includes(quadlet.name) && !staysBehind(other)),
  );
}

function idleCause(unit: CatalogUnit, machine: Machine): Cause {
  const { name, state, isSupplied, hasUnseenText, quadlet } = unit;
  const never = (reason: string): Cause => ({ when: 'never', reason });
  const [wanter] = installedIn(unit);
  if (state === 'masked') return never('Masked');
  if (state === 'disabled') return never('Disabled');
  if (name.includes('@.') && !templateOf(name)) return { when: 'later', reason: 'A template for instances' };
  if (!isSupplied) {
    const image = imageOf(machine.os);
    return {
      when: 'unknown',
      reason: mayShip(image, name)
        ? `Up to ${image.os ? image.name : 'the image'}`
        : 'Neither in the config nor in the image',
    };
  }
  if (hasUnseenText) return { when: 'unknown', reason: 'Its text is fetched at boot' };
  if (wanter) return never(`Wanted by ${wanter}, which doesn't start`);
  return never(
    quadlet || state === 'enabled' ? 'No [Install] section wants it' : 'Not enabled, and nothing needs it',
  );
}

/** A user's systemd runs from boot only if that user lingers. */
function userStartups({ entries }: Machine, { userQuadlets }: Catalog): Startup[] {
  const lingering = entries.flatMap(({ path }) => /^\/var\/lib\/systemd\/linger\/(.+)/.exec(path)?.[1] ?? []);
  const causes = new Map<Quadlet<MachineEntry>, Cause>();
  for (const quadlet of userQuadlets.filter(({ wantedBy }) => wantedBy.includes('default.target'))) {
    const { user = '' } = quadlet;
    // Neither `*` nor an id can be matched with a name.
    const lingers = /^[*\d]/.test(user) ? lingering.length > 0 : lingering.includes(user);
    const cause: Cause = lingers
      ? { when: 'boot', reason: 'Wanted by default.target' }
      : { when: 'later', reason: 'At login, unless the user lingers' };
    causes.set(quadlet, cause);
  }
  for (const [quadlet, { when }] of causes) {
    const own = userQuadlets.filter(({ user }) => user === quadlet.user);
    for (const partner of partnersOf(quadlet, own).filter((other) => !causes.has(other)))
      causes.set(partner, { when, reason: `Needed by ${quadlet.service}` });
  }
  return userQuadlets.map((quadlet) => ({
    name: quadlet.service,
    ...(causes.get(quadlet) ?? { when: 'unknown', reason: "default.target doesn't want it" }),
    generatedFrom: quadlet.name,
    user: quadlet.user,
    field: quadlet.file.field,
  }));
}
