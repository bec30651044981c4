import { parseUnit, type UnitOption } from '../../formats/systemd-unit.ts';
import type { Machine } from '../../schemas/machine.ts';
import type { Rule } from '../rule.ts';
import { appendAt } from '../site.ts';
import { type MachineSubject, optionsOf, textsOf } from './subject.ts';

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
    const pulledIn = stranded.length > 0 ? startedByOthers(machine) : new Set();
    return stranded
      .filter(({ name }) => !pulledIn.has(name))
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
function startedByOthers({ units, entries }: Machine): Set<string> {
  const named = units
    .flatMap(optionsOf)
    .filter(({ name }) => /^(Wants|Requires|BindsTo|Upholds|OnFailure|OnSuccess|Unit|Service)$/.test(name))
    .flatMap(({ value }) => value.split(/\s+/));
  const triggered = units.flatMap(({ name }) => {
    const [, stem, type] = /^(.*)\.(timer|socket|path|automount)$/.exec(name) ?? [];
    return type ? [`${stem}.${type === 'automount' ? 'mount' : 'service'}`] : [];
  });
  const linked = entries.flatMap(({ path }) => /\.(?:wants|requires)\/([^/]+)$/.exec(path)?.[1] ?? []);
  return new Set([...named, ...triggered, ...linked]);
}
