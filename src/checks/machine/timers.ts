import { inEffect, valueRange } from '../../machine/languages/ini.ts';
import type { CatalogUnit, PlacedSetting } from '../../machine/units/catalog.ts';
import { startupOf, triggeredBy } from '../../machine/units/startup.ts';
import type { Finding, Rule } from '../rule.ts';
import type { MachineSubject } from './subject.ts';
import { supplyOf, textSiteOf } from './supply.ts';

export const idleTimer: Rule<MachineSubject> = {
  code: 'idle-timer',
  effect: 'no-effect',
  summary:
    'A timer counts only from the last run of a service that nothing starts, or repeats a service that `RemainAfterExit=` keeps active.',
  check(subject) {
    const { catalog, scripts } = supplyOf(subject);
    const isSeen = (unit: CatalogUnit): boolean => unit.isSupplied && !unit.hasUnseenText;
    return [...catalog.units.values()].flatMap((timer) => {
      const service = timer.name.endsWith('.timer') && catalog.find(triggeredBy(timer) ?? '');
      if (!service || !isSeen(timer) || !isSeen(service) || subject.isPartial) return [];
      const stem = service.name.replace(/\.service$/, '');
      const switches = [...scripts, ...(subject.commands ?? [])].flatMap(
        (text) => text.match(/systemctl.*/g) ?? [],
      );
      if (switches.some((line) => line.replaceAll(timer.name, '').includes(stem))) return [];
      const times = timer.settings.filter(({ section, key }) => section === 'Timer' && /^on/i.test(key));
      return [...neverFires(timer, service, times, subject), ...firesOnce(timer, service, times, subject)];
    });
  },
};

function neverFires(
  timer: CatalogUnit,
  service: CatalogUnit,
  times: PlacedSetting[],
  subject: MachineSubject,
): Finding[] {
  const [first] = times;
  if (!first || !times.every(({ key }) => /^OnUnit(Active|Inactive)Sec$/.test(key))) return [];
  const { catalog } = supplyOf(subject);
  const startup = startupOf(subject.machine).find(({ name }) => name === service.name);
  const hasOtherStarter = catalog.all.some(
    (unit) =>
      unit.name !== timer.name &&
      (triggeredBy(unit) === service.name || unit.settings.some(({ value }) => value.includes(service.name))),
  );
  if (startup?.reason !== `Triggered by ${timer.name}` || hasOtherStarter) return [];
  const message = `${first.key}= counts from the last run of ${service.name}, and nothing starts the first, so ${timer.name} never fires. Add OnBootSec=.`;
  return [
    textSiteOf(subject, first).finding({ from: first.from, to: first.from + first.key.length }, message),
  ];
}

function firesOnce(
  timer: CatalogUnit,
  service: CatalogUnit,
  times: PlacedSetting[],
  subject: MachineSubject,
): Finding[] {
  const remains = inEffect(service.settings, 'Service', 'RemainAfterExit').at(-1);
  // A calendar time that starts with a year may be meant to come only once.
  const repeats = times.some(
    ({ key, value }) => /^On(Calendar|UnitActiveSec)$/.test(key) && !/^\d{4}-|^$/.test(value),
  );
  const mayBeStopped =
    service.settings.some(({ key }) =>
      /^(StopWhenUnneeded|RuntimeMaxSec|BindsTo|PartOf|Conflicts)$/.test(key),
    ) ||
    supplyOf(subject).catalog.all.some(({ settings }) =>
      settings.some(({ key, value }) => key === 'Conflicts' && value.includes(service.name)),
    );
  if (!remains || !/^(1|y|yes|t|true|on)$/i.test(remains.value) || !repeats || mayBeStopped) return [];
  const [site, range] = [textSiteOf(subject, remains), valueRange(remains)];
  const message = `This keeps ${service.name} active after its first run, so ${timer.name} never starts it again.`;
  return site.isSample(range) ? [] : [site.finding(range, message)];
}
