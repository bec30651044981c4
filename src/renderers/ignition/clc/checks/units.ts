import type { Path } from '../../../../formats/path.ts';
import { alternatives } from '../../../../formats/prose.ts';
import { type ParsedUnit, parseUnit } from '../../../../formats/systemd-unit.ts';
import type { ClcConfig } from '../../../../schemas/ignition/clc/config.ts';
import type { ClcDropin, ClcUnit } from '../../../../schemas/ignition/clc/units.ts';
import { unitTypes } from '../../allowed.ts';
import type { GeneratedUnit } from '../services.ts';
import { type Context, forEach } from './common.ts';

const networkTypes = ['network', 'netdev', 'link'];

export function checkUnits(
  { systemd, networkd }: ClcConfig,
  generated: GeneratedUnit[],
  context: Context,
): void {
  forEach(systemd?.units, ['systemd', 'units'], (unit, path) => checkUnit(unit, unitTypes, path, context));
  forEach(networkd?.units, ['networkd', 'units'], (unit, path) =>
    checkUnit(unit, networkTypes, path, context),
  );
  for (const { section, unit } of generated) {
    const { fault } = parseUnit(unit.dropins?.[0]?.contents ?? '');
    if (section && fault) {
      context.report.error(
        'invalid-unit',
        [section],
        `The drop-in made from \`${section}\` is broken. ${fault.message}`,
      );
    }
  }
}

function checkUnit(unit: ClcUnit, types: readonly string[], path: Path, context: Context): void {
  const { options, fault } = checkFile(unit, types, path, context);
  const lacksInstall = !fault && options.length > 0 && options.every(({ section }) => section !== 'Install');
  if (lacksInstall && (unit.enable || unit.enabled) && context.dialect.spec > 0) {
    const message = `${unit.name} is enabled, but nothing will start it. Add an [Install] section with WantedBy=.`;
    context.report.warn('no-install-section', [...path, 'contents'], message);
  }
  forEach(unit.dropins, [...path, 'dropins'], (dropin, at) => checkFile(dropin, ['conf'], at, context));
}

function checkFile(
  { name = '', contents = '' }: ClcDropin,
  types: readonly string[],
  path: Path,
  { report }: Context,
): ParsedUnit {
  const endings = types.map((type) => `.${type}`);
  if (!endings.some((ending) => name.endsWith(ending))) {
    report.error('invalid-unit-name', [...path, 'name'], `The name must end in ${alternatives(endings)}.`);
  }
  const parsed = parseUnit(contents);
  if (parsed.fault) {
    report.error(
      'invalid-unit',
      [...path, 'contents'],
      `Line ${parsed.fault.line} of the unit: ${parsed.fault.message}`,
    );
  }
  return parsed;
}
