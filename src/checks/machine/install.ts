import { parseUnit, type UnitOption } from '../../formats/systemd-unit.ts';
import { type Catalog, catalogOf, listIn } from '../../machine/units/catalog.ts';
import { triggeredBy } from '../../machine/units/startup.ts';
import type { Rule } from '../rule.ts';
import { appendAt } from '../site.ts';
import { type MachineSubject, textsOf } from './subject.ts';

const targetsByType = new Map([
  ['timer', 'timers.target'],
  ['socket', 'sockets.target'],
  ['swap', 'swap.target'],
]);

export const enabledWithoutInstall: Rule<MachineSubject> = {
  code: 'enabled-without-install',
  effect: 'no-effect',
  summary: 'A unit is enabled but has no [Install] section, so nothing starts it.',
  fixes: 'Adds the section.',
  check({ machine, siteOf }) {
    const stranded = machine.units.filter(
      (unit) =>
        unit.state === 'enabled' && unit.contents && lacksInstall(textsOf(unit).map(({ text }) => text)),
    );
    if (stranded.length === 0) return [];
    const catalog = catalogOf(machine);
    const pulledIn = startedByOthers(catalog);
    // A drop-in that is written as a file can have the section too.
    const mayBeInstalled = (name: string): boolean => {
      const { hasUnseenText, settings = [] } = catalog.find(name) ?? {};
      return hasUnseenText || settings.some(({ section, value }) => section === 'Install' && value !== '');
    };
    return stranded
      .filter(({ name }) => !pulledIn.has(name) && !mayBeInstalled(name))
      .map((unit) => {
        const site = siteOf({ of: 'unit-contents', unit });
        return {
          ...site.place,
          message: `${unit.name} is enabled, but no [Install] section says what wants it, so it never starts.`,
          fix: appendAt(site, 'Add an [Install] section', installSection(unit.name)),
        };
      });
  },
};

/** The section that has a unit of this type started at boot. */
export function installSection(name: string): string {
  return `[Install]\nWantedBy=${targetsByType.get(name.split('.').at(-1) ?? '') ?? 'multi-user.target'}\n`;
}

export function isInstalled(options: UnitOption[]): boolean {
  return options.some(({ section, value }) => section === 'Install' && value !== '');
}

/** Whether a unit's texts surely have no [Install] section. One that doesn't parse may have it further down. */
export function lacksInstall(texts: string[]): boolean {
  return texts.map(parseUnit).every(({ options, fault }) => !fault && !isInstalled(options));
}

/** Units that another unit depends on or triggers, or that a link adds to a target. */
function startedByOthers({ all, links }: Catalog): Set<string> {
  const named = all.flatMap((unit) => [
    ...listIn(unit, 'Unit', 'Wants', 'Requires', 'BindsTo', 'Upholds', 'OnFailure', 'OnSuccess'),
    triggeredBy(unit) ?? '',
  ]);
  return new Set([...named, ...links.map(({ name }) => name)]);
}
