import { closestWord } from '../../formats/closest-word.ts';
import { rememberEach, rememberLarge } from '../../formats/remember.ts';
import type { Image } from '../../machine/images/image.ts';
import { imageOf, mayShip } from '../../machine/images/images.ts';
import { suffixOf } from '../../machine/languages/systemd/names.ts';
import { hasPlaceholder } from '../../machine/placeholder.ts';
import { type Catalog, catalogOf, type PlacedSetting } from '../../machine/units/catalog.ts';
import type { MachineEntry } from '../../schemas/machine.ts';
import type { TextSite } from '../languages/text-site.ts';
import type { MachineSubject } from './subject.ts';

const extensionPath = /\/(?:conf)?ext(?:ension)?s\/|enabled-sysext|sysupdate|torcx/;
const installer =
  /\b(?:rpm-ostree|bootc|dnf5?)\b.*\b(?:install|rebase|switch|override)\b|systemd-sysext|\b(?:curl|wget)\b.*\|\s*(?:sudo\s+|\w+=\S*\s+)*\S*sh\b|\b(?:ansible|nix-env)/;
const unitWriter = /\/systemd\/system\b|daemon-reload|systemctl\s+link|systemd-run\b|generate systemd/;

const doingsOf = rememberLarge((script: string) => ({
  installs: installer.test(script),
  writesUnits: unitWriter.test(script),
  mounts: /fstab|\bmount\b/.test(script),
}));

/** What a machine is sure to have or lack. Anything that can't be seen may supply anything. */
export class Supply {
  readonly image: Image;
  readonly catalog: Catalog;
  /** The commands of all units, and the text of all files. */
  readonly scripts: string[];
  /** An extension, a package or a script that we can't read may add programs, units and users. */
  readonly isOpen: boolean;
  private readonly writesUnits: boolean;
  /** A mount also gets a unit from fstab, or by being mounted. */
  private readonly mountsOtherwise: boolean;
  private readonly aliases: Set<string>;

  constructor({ machine, isPartial, mayHaveMore }: MachineSubject) {
    const { entries, os } = machine;
    this.image = imageOf(os);
    this.catalog = catalogOf(machine);
    const settings = [...this.catalog.units.values()].flatMap((unit) => unit.settings);
    const isUnit = new Set(settings.map(({ part }) => ('entry' in part ? part.entry : undefined)));
    this.scripts = [
      ...settings.flatMap(({ key, value }) =>
        /^(Exec|Environment|Volume|Mount|WorkingD)/.test(key) ? `${key}=${value}` : [],
      ),
      ...entries.flatMap((entry) => (isUnit.has(entry) ? [] : (entry.text ?? []))),
    ];
    const doings = this.scripts.map(doingsOf);
    const isExtension = ({ path, source }: MachineEntry): boolean =>
      extensionPath.test(path) && source !== '/dev/null';
    const isUnreadScript = ({ type, path, text, source }: MachineEntry): boolean =>
      type === 'file' && text === undefined && /\.sh\b|install|setup|bootstrap/.test(`${path} ${source}`);
    this.isOpen = Boolean(
      !os ||
        isPartial ||
        mayHaveMore ||
        entries.some((entry) => isExtension(entry) || isUnreadScript(entry) || hasPlaceholder(entry.path)) ||
        doings.some(({ installs }) => installs),
    );
    this.writesUnits =
      doings.some(({ writesUnits }) => writesUnits) ||
      entries.some(({ path }) => path.includes('/system-generators/')) ||
      machine.units.some(({ name }) => hasPlaceholder(name));
    this.mountsOtherwise =
      doings.some(({ mounts }) => mounts) || entries.some(({ path }) => /^\/etc\/(fs|crypt)tab$/.test(path));
    this.aliases = new Set(settings.flatMap(({ key, value }) => (key === 'Alias' ? value.split(/\s+/) : [])));
  }

  lacksUnit(name: string): boolean {
    if (this.isOpen || this.writesUnits || mayShip(this.image, name)) return false;
    const type = suffixOf(name);
    // The kernel and generators make the other types.
    const isWritten =
      /^(service|socket|timer|path|target)$/.test(type) ||
      (/^(auto)?mount$/.test(type) && !this.mountsOtherwise);
    if (!isWritten || hasPlaceholder(name) || name.includes('-.')) return false;
    const unit = this.catalog.find(name);
    return !unit?.isSupplied && unit?.state !== 'masked' && !this.aliases.has(name);
  }

  /** The unit that a name may be a slip for. `isSure` where they differ only in case or punctuation. */
  unitMeantBy(name: string): { name: string; isSure: boolean } | undefined {
    const stemOf = (unit: string): string => unit.replace(/\.\w+$/, '');
    const bare = (unit: string): string => unit.toLowerCase().replace(/[-_]/g, '');
    const own = this.catalog.all.flatMap((unit) => (unit.isSupplied ? unit.name : []));
    const all = [...own, ...(this.image.units?.names ?? [])];
    const same = all.find((other) => bare(other) === bare(name));
    if (same) return { name: same, isSure: true };
    // Units that differ in a number are different units.
    const withoutDigits = (unit: string): string => unit.replace(/\d/g, '');
    const ofType = all.filter(
      (other) => suffixOf(other) === suffixOf(name) && withoutDigits(other) !== withoutDigits(name),
    );
    const stem = closestWord(stemOf(name), ofType.map(stemOf));
    const meant = stem
      ? `${stem}.${suffixOf(name)}`
      : all.find((other) => other === `${stemOf(name)}.target`);
    return meant ? { name: meant, isSure: false } : undefined;
  }
}

export const supplyOf = rememberEach((subject: MachineSubject) => new Supply(subject));

/** Where the text that has a setting was written. */
export function textSiteOf(subject: MachineSubject, { part }: PlacedSetting): TextSite {
  if ('entry' in part) return subject.textSiteOf(part, part.entry.text ?? '');
  if (part.of === 'dropin-contents')
    return subject.textSiteOf(part, part.unit.dropins[part.index]?.contents ?? '');
  return subject.textSiteOf(part, ('unit' in part && part.unit.contents) || '');
}
