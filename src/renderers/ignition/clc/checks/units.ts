import { alternatives } from '../../../../formats/prose.ts';
import { type ParsedUnit, parseUnit } from '../../../../formats/systemd-unit.ts';
import type { ClcConfig } from '../../../../schemas/ignition/clc/config.ts';
import type { ClcDropin, ClcUnit } from '../../../../schemas/ignition/clc/units.ts';
import { unitTypes } from '../../allowed.ts';
import type { Report } from '../../report.ts';
import type { Dialect } from '../dialects.ts';
import type { GeneratedUnit } from '../services.ts';

const networkTypes = ['network', 'netdev', 'link'];

export function checkUnits(
  { systemd, networkd }: ClcConfig,
  generated: GeneratedUnit[],
  dialect: Dialect,
  report: Report,
): void {
  report
    .at('systemd', 'units')
    .each(systemd?.units, (unit, report) => checkUnit(unit, unitTypes, dialect, report));
  report
    .at('networkd', 'units')
    .each(networkd?.units, (unit, report) => checkUnit(unit, networkTypes, dialect, report));
  for (const { section, unit } of generated) {
    const { fault } = parseUnit(unit.dropins?.[0]?.contents ?? '');
    if (section && fault) {
      report
        .at(section)
        .error('invalid-unit', `The drop-in made from \`${section}\` is broken. ${fault.message}`);
    }
  }
}

function checkUnit(unit: ClcUnit, types: readonly string[], dialect: Dialect, report: Report): void {
  const { options, fault } = checkFile(unit, types, report);
  const lacksInstall = !fault && options.length > 0 && options.every(({ section }) => section !== 'Install');
  if (lacksInstall && (unit.enable || unit.enabled) && dialect.spec > 0) {
    const message = `${unit.name} is enabled, but nothing will start it. Add an [Install] section with WantedBy=.`;
    report.at('contents').warn('no-install-section', message);
  }
  report.at('dropins').each(unit.dropins, (dropin, at) => checkFile(dropin, ['conf'], at));
}

function checkFile(
  { name = '', contents = '' }: ClcDropin,
  types: readonly string[],
  report: Report,
): ParsedUnit {
  const endings = types.map((type) => `.${type}`);
  if (!endings.some((ending) => name.endsWith(ending))) {
    report.at('name').error('invalid-unit-name', `The name must end in ${alternatives(endings)}.`);
  }
  const parsed = parseUnit(contents);
  if (parsed.fault) {
    report
      .at('contents')
      .error('invalid-unit', `Line ${parsed.fault.line} of the unit: ${parsed.fault.message}`);
  }
  return parsed;
}
