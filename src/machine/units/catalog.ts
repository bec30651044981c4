import type { Path } from '../../formats/path.ts';
import { rememberEach } from '../../formats/remember.ts';
import type { Machine, MachineEntry, MachinePart, MachineUnit } from '../../schemas/machine.ts';
import { inEffect, parseIni, type Setting } from '../languages/ini.ts';
import { type Quadlet, quadletsOf } from '../languages/quadlet/generator.ts';
import { wordsOf } from '../languages/words.ts';

/** A setting, with the text on the machine that has it. */
export type PlacedSetting = Setting & { part: MachinePart };

/** All that a config says about one unit of the system, under `units`, in files, or through a Quadlet. */
export interface CatalogUnit {
  name: string;
  /** The config has its main file, as opposed to changing one that the image may have. */
  isSupplied: boolean;
  /** Some of its text is fetched at boot. */
  hasUnseenText: boolean;
  state?: MachineUnit['state'];
  /** Its entry in the config's list of units. */
  listed?: MachineUnit;
  quadlet?: Quadlet<MachineEntry>;
  /** Its own, then those of its drop-ins. */
  settings: PlacedSetting[];
  field?: Path;
}

const unitPath =
  /^\/(?:etc|run|(?:var\/)?usr\/?local\/lib)\/systemd\/system\/([^/]+\.[a-z]{3,})(?:\.d\/([^/]+\.conf))?$/;
const dependencyPath = /^\/(?:etc|run)\/systemd\/system\/([^/]+)\.(?:wants|requires|upholds)\/([^/]+)$/;

export class Catalog {
  readonly units = new Map<string, CatalogUnit>();
  /** Links such as `multi-user.target.wants/app.service`, which the config makes itself. */
  readonly links: { wanter: string; name: string }[] = [];
  /** Those that users' own systemd instances run. */
  readonly userQuadlets: Quadlet<MachineEntry>[];

  constructor({ entries, units }: Machine) {
    const dropins: { name: string; file: string; text?: string; part: MachinePart }[] = [];
    const quadlets = quadletsOf(entries);
    this.userQuadlets = quadlets.filter(({ user }) => user !== undefined);
    // Each takes the place of the ones before it, as a file in /etc does of a generated one.
    for (const quadlet of quadlets.filter(({ user }) => user === undefined)) this.addQuadlet(quadlet);
    for (const entry of entries) {
      const [, wanter, wanted = ''] = dependencyPath.exec(entry.path) ?? [];
      if (wanter) this.links.push({ wanter, name: wanted });
      const [, name, file] = unitPath.exec(entry.path) ?? [];
      if (!name || entry.type === 'directory' || entry.change === 'adjusted') continue;
      const part: MachinePart = { of: 'contents', entry };
      if (file) dropins.push({ name, file, text: entry.text, part });
      else if (entry.source === '/dev/null') Object.assign(this.open(name, entry.field), { state: 'masked' });
      else this.supply(name, entry.text, part, entry.field);
    }
    for (const unit of units) {
      const { name, contents, field } = unit;
      if (contents) this.supply(name, contents, { of: 'unit-contents', unit }, field);
      const known = this.open(name, field);
      Object.assign(known, { listed: unit, state: unit.state ?? known.state });
      for (const [index, dropin] of unit.dropins.entries())
        dropins.push({
          name,
          file: dropin.name,
          text: dropin.contents ?? '',
          part: { of: 'dropin-contents', unit, index },
        });
    }
    for (const { name, text, part } of dropins.sort((a, b) => (a.file < b.file ? -1 : 1))) {
      const unit = this.open(name, 'entry' in part ? part.entry.field : undefined);
      unit.settings.push(...settingsIn(text, part));
      unit.hasUnseenText ||= text === undefined;
    }
  }

  get all(): CatalogUnit[] {
    return [...this.units.keys()].flatMap((name) => this.find(name) ?? []);
  }

  /** A unit, or for an instance such as `app@1.service`, that unit with all it has from its template. */
  find(name: string): CatalogUnit | undefined {
    const own = this.units.get(name);
    const template = own?.isSupplied ? undefined : this.units.get(templateOf(name) ?? '');
    if (!template) return own;
    return {
      ...template,
      name,
      state: template.state === 'masked' ? 'masked' : own?.state,
      listed: own?.listed,
      settings: [...template.settings, ...(own?.settings ?? [])],
      field: own?.field ?? template.field,
    };
  }

  private open(name: string, field: Path | undefined): CatalogUnit {
    const unit = this.units.get(name) ?? {
      name,
      isSupplied: false,
      hasUnseenText: false,
      settings: [],
      field,
    };
    this.units.set(name, unit);
    return unit;
  }

  private supply(name: string, text: string | undefined, part: MachinePart, field: Path | undefined): void {
    const settings = settingsIn(text, part);
    this.units.set(name, { name, isSupplied: true, hasUnseenText: text === undefined, settings, field });
  }

  private addQuadlet(quadlet: Quadlet<MachineEntry>): void {
    const { service: name, file, dropins } = quadlet;
    this.units.set(name, {
      name,
      quadlet,
      isSupplied: true,
      hasUnseenText: [file, ...dropins].some(({ text }) => text === undefined),
      settings: quadlet.settings.map((setting) => ({
        ...setting,
        part: { of: 'contents', entry: setting.file },
      })),
      field: file.field,
    });
  }
}

export const catalogOf = rememberEach((machine: Machine) => new Catalog(machine));

/** `app@.service` for `app@1.service`. */
export function templateOf(name: string): string | undefined {
  return /@.+\.\w+$/.test(name) ? name.replace(/@.+\./, '@.') : undefined;
}

/** The words of a list such as `Wants=`, through all its lines. */
export function listIn(
  { settings }: Pick<CatalogUnit, 'settings'>,
  section: string,
  ...keys: string[]
): string[] {
  // A dependency, once added, can't be taken away by an empty line.
  const lines = (key: string): Setting[] =>
    section === 'Unit'
      ? settings.filter((line) => line.section === section && line.key === key)
      : inEffect(settings, section, key);
  return keys.flatMap(lines).flatMap(({ value }) => unitNamesIn(value));
}

/** Unlike in other values, a backslash in a unit's name is part of that name. */
function unitNamesIn(value: string): string[] {
  return wordsOf(value).map(({ raw }) => raw.replace(/^(["'])(.*)\1$/, '$2'));
}

function settingsIn(text: string | undefined, part: MachinePart): PlacedSetting[] {
  return parseIni(text ?? '').settings.map((setting) => ({ ...setting, part }));
}
