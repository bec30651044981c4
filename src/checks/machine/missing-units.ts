import type { Fix } from '../../formats/diagnostic.ts';
import { images } from '../../machine/images/images.ts';
import { inEffect, valueRange } from '../../machine/languages/ini.ts';
import { wordsOf } from '../../machine/languages/words.ts';
import type { CatalogUnit, PlacedSetting } from '../../machine/units/catalog.ts';
import { triggeredBy } from '../../machine/units/startup.ts';
import type { MachineUnit } from '../../schemas/machine.ts';
import type { Finding, Rule } from '../rule.ts';
import { appendAt, setAt } from '../site.ts';
import { installSection } from './install.ts';
import type { MachineSubject } from './subject.ts';
import { type Supply, supplyOf, textSiteOf } from './supply.ts';

export const missingUnit: Rule<MachineSubject> = {
  code: 'missing-unit',
  effect: 'no-effect',
  summary:
    'A unit is enabled, given a drop-in or named by another, but neither the config nor the image has it. A unit that requires or triggers it fails.',
  fixes: 'Offers the nearest name.',
  check(subject) {
    const supply = supplyOf(subject);
    if (supply.isOpen) return [];
    const units = [...supply.catalog.units.values()].filter(
      ({ state }) => state !== 'masked' && state !== 'disabled',
    );
    return units.flatMap((unit) => [
      ...unsupplied(unit, supply, subject),
      ...unit.settings.flatMap((setting) => danglingNames(unit, setting, supply, subject)),
      ...danglingTrigger(unit, supply, subject),
    ]);
  },
};

export const generatedUnitEnabled: Rule<MachineSubject> = {
  code: 'generated-unit-enabled',
  effect: 'no-effect',
  summary:
    "A Quadlet's service is enabled, which a generated unit can't be. Only the Quadlet's own [Install] section starts it.",
  fixes: 'Adds the section to the Quadlet.',
  check: (subject) =>
    supplyOf(subject).catalog.all.flatMap(({ name, state, quadlet, listed, hasUnseenText }) => {
      if (!quadlet || !listed || state !== 'enabled' || hasUnseenText || quadlet.wantedBy.length > 0)
        return [];
      const message = `Podman generates ${name} at each boot, so it can't be enabled. Give ${quadlet.name} an [Install] section instead.`;
      const site = subject.siteOf({ of: 'contents', entry: quadlet.file });
      // The field may name a local file, or hold a template.
      const isText = typeof site.field?.value === 'string' && site.field.value.includes('\n');
      const fix = isText ? appendAt(site, 'Add an [Install] section', installSection(name)) : undefined;
      return [{ ...subject.siteOf({ of: 'name', unit: listed }).place, message, fix }];
    }),
};

function nobodyHas(name: string, { image }: Supply): string {
  const other = Object.values(images).find((one) => one !== image && one.units?.names.has(name));
  return other
    ? `${name} is ${other.name}'s, and ${image.name} doesn't have it`
    : `Neither the config nor ${image.name} has ${name}`;
}

function unsupplied(unit: CatalogUnit, supply: Supply, subject: MachineSubject): Finding[] {
  const { name, state, listed, settings } = unit;
  const part = listed ? ({ of: 'name', unit: listed } as const) : settings[0]?.part;
  if (!part || (!state && settings.length === 0) || !supply.lacksUnit(name)) return [];
  const site = subject.siteOf('entry' in part ? { of: 'path', entry: part.entry } : part);
  const meant = supply.unitMeantBy(name);
  const outcome = state ? 'nothing starts' : 'its drop-in changes nothing';
  const message = `${nobodyHas(name, supply)}, so ${outcome}. ${meant ? `Did you mean ${meant.name}?` : 'Give it contents, or remove it.'}`;
  const twin = meant && supply.catalog.units.get(meant.name)?.listed;
  const fix =
    listed &&
    meant &&
    (twin ? enableInstead(listed, twin, subject) : setAt(site, `Change it to ${meant.name}`, meant.name));
  return [{ ...site.place, message, fix: fix && !meant?.isSure ? { ...fix, guess: true } : fix }];
}

/** Renaming it would list one unit twice. */
function enableInstead(
  slip: MachineUnit,
  meant: MachineUnit,
  { siteOf, switchOf }: MachineSubject,
): Fix | undefined {
  const [item, other] = [slip, meant].map((unit) => siteOf({ of: 'name', unit }).field?.path.slice(0, -1));
  const site = switchOf?.(meant);
  const fix = site && setAt(site, `Enable ${meant.name} instead`, true);
  const isSameList = item?.slice(0, -1).join() === other?.slice(0, -1).join();
  if (!fix?.edits || !item || !isSameList || slip.state !== 'enabled' || slip.dropins.length > 0)
    return undefined;
  return { ...fix, edits: [...fix.edits, { path: item, value: undefined }] };
}

function outcomeOf({
  section,
  key,
}: PlacedSetting): 'fails' | 'unwanted' | 'ignored' | 'unordered' | undefined {
  if (section === 'Install') return /^(WantedBy|RequiredBy|UpheldBy)$/.test(key) ? 'unwanted' : undefined;
  if (section !== 'Unit') return undefined;
  if (/^(Requires|Requisite|BindsTo)$/.test(key)) return 'fails';
  if (/^(Wants|Upholds|OnFailure|OnSuccess)$/.test(key)) return 'ignored';
  return /^(After|Before|PartOf)$/.test(key) ? 'unordered' : undefined;
}

function danglingNames(
  unit: CatalogUnit,
  setting: PlacedSetting,
  supply: Supply,
  subject: MachineSubject,
): Finding[] {
  const outcome = outcomeOf(setting);
  if (!outcome) return [];
  return wordsOf(setting.value).flatMap(({ raw: name, ...word }) => {
    const isMasked = outcome === 'fails' && supply.catalog.find(name)?.state === 'masked';
    if (!isMasked && !supply.lacksUnit(name)) return [];
    const meant = isMasked ? undefined : supply.unitMeantBy(name);
    // Units are ordered after whatever some system may have.
    if (outcome === 'unordered' && !meant) return [];
    const [site, range] = [textSiteOf(subject, setting), valueRange(setting, word)];
    if (site.isSample(range)) return [];
    const what = { fails: `${unit.name} fails to start`, unwanted: `it never starts ${unit.name}` };
    const sentences = [
      `${isMasked ? `${name} is masked` : nobodyHas(name, supply)}, so ${outcome === 'fails' || outcome === 'unwanted' ? what[outcome] : 'naming it here changes nothing'}.`,
      meant && `Did you mean ${meant.name}?`,
    ];
    const fix = meant && {
      title: `Change it to ${meant.name}`,
      splices: [{ ...range, insert: meant.name }],
      ...(!meant.isSure && { guess: true as const }),
    };
    const finding = site.finding(range, sentences.filter(Boolean).join(' '), fix);
    return [outcome === 'fails' ? { ...finding, effect: 'unit-fails' } : finding];
  });
}

function danglingTrigger(unit: CatalogUnit, supply: Supply, subject: MachineSubject): Finding[] {
  const { name, settings, isSupplied, hasUnseenText, listed } = unit;
  const triggered = isSupplied && !hasUnseenText && triggeredBy(unit);
  const [first] = settings;
  if (!triggered || !first || !supply.lacksUnit(triggered)) return [];
  const meant = supply.unitMeantBy(triggered);
  const message = `${nobodyHas(triggered, supply)}, so ${name} has nothing to trigger, and fails to start.${meant ? ` Did you mean ${meant.name}?` : ''}`;
  const setting = [
    ...inEffect(settings, 'Timer', 'Unit'),
    ...inEffect(settings, 'Path', 'Unit'),
    ...inEffect(settings, 'Socket', 'Service'),
  ].at(-1);
  if (!setting) {
    const { place } = subject.siteOf(listed ? { of: 'name', unit: listed } : first.part);
    return [{ ...place, message, effect: 'unit-fails' }];
  }
  const [site, range] = [textSiteOf(subject, setting), valueRange(setting)];
  const fix = meant && {
    title: `Change it to ${meant.name}`,
    splices: [{ ...range, insert: meant.name }],
    guess: true as const,
  };
  return site.isSample(range) ? [] : [{ ...site.finding(range, message, fix), effect: 'unit-fails' }];
}
