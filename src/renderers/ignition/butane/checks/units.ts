import { parseUnit } from '../../../../formats/systemd-unit.ts';
import { unitTypes } from '../../allowed.ts';
import type { Report } from '../../report.ts';
import type { IgnitionConfig } from '../shape.ts';

export type Unit = NonNullable<NonNullable<IgnitionConfig['systemd']>['units']>[number];

export function checkUnits(units: Unit[], report: Report): void {
  const contentsByName = new Map(units.map(({ name, contents }) => [name, contents]));
  report.each(units, ({ name = '', enabled, contents, dropins }, at) => {
    if (!unitTypes.some((type) => name.endsWith(`.${type}`))) {
      at.at('name').error(
        'unit-type',
        `"${name}" needs the unit's type at its end, such as .service, .timer or .mount.`,
      );
    }
    checkSyntax(contents, at.at('contents'));
    if (enabled && contents && lacksInstall(contents)) {
      const isEmpty = parseUnit(contents).options.length === 0;
      if (isEmpty)
        at.at('contents').warn('empty-unit', `${name} is enabled, but has no settings, so it won't start.`);
      else at.at('contents').warn('no-install-section', `${name} is enabled, but ${neverStarts}`);
    }
    const template = enabled && templateOf(name);
    if (template && lacksInstall(contentsByName.get(template))) {
      at.at('enabled').warn(
        'template-without-install',
        `${name} is enabled, but its template ${template} ${neverStarts}`,
      );
    }
    at.at('dropins').each(dropins, (dropin, inner) => {
      if (!dropin.name?.endsWith('.conf'))
        inner.at('name').error('dropin-name', "A drop-in's name must end in .conf.");
      checkSyntax(dropin.contents, inner.at('contents'));
    });
  });
}

const neverStarts = "has no [Install] section, so it won't start. Add one, with WantedBy=multi-user.target.";

function checkSyntax(contents: string | undefined, report: Report): void {
  const { fault } = parseUnit(contents ?? '');
  if (fault) report.error('invalid-unit', `Line ${fault.line} of the unit: ${fault.message}`);
}

function lacksInstall(contents: string | undefined): boolean {
  if (!contents) return false;
  const { options, fault } = parseUnit(contents);
  return !fault && !options.some(({ section }) => section === 'Install');
}

/** `getty@.service` for `getty@tty1.service`. */
function templateOf(name: string): string | undefined {
  const at = name.indexOf('@', 1);
  return at > 0 && /.\.service$/.test(name.slice(at + 1)) ? `${name.slice(0, at)}@.service` : undefined;
}
