import { parseJson } from '../../../../formats/json.ts';
import type { Spec } from '../../../../schemas/ignition/butane/specs.ts';
import type { Report } from '../../report.ts';
import { checkContents, checkUrl } from './contents.ts';
import type { Entry } from './disks.ts';
import { checkLabel, checkPath } from './values.ts';

type Clevis = NonNullable<Entry<'luks'>['clevis']>;

const stockPins = ['tpm2', 'tang', 'sss'];

export function checkLuks(volume: Entry<'luks'>, spec: Spec, report: Report): void {
  const { name, label, device, keyFile = {}, clevis = {}, cex } = volume;
  if (name?.includes('/')) report.at('name').error('invalid-name', "A volume's name can't hold a slash.");
  checkLabel(label, 'LUKS', 47, report.at('label'));
  checkPath(device, report.at('device'));
  checkContents(keyFile, spec, report.at('keyFile'));

  const usesPins = clevis.tang || clevis.tpm2 || clevis.threshold;
  const usesCustom = spec.ignition === 2 ? clevis.custom : clevis.custom?.pin;
  if (usesPins && usesCustom) {
    report
      .at('clevis')
      .error('luks-conflict', "`custom` can't be combined with `tang`, `tpm2` or `threshold`.");
  }
  if (cex?.enabled && (usesPins || usesCustom || keyFile.source)) {
    report.at('cex').error('luks-conflict', "CEX can't be combined with Clevis or a key file.");
  }
  checkCustomPin(clevis.custom, spec, report.at('clevis', 'custom'));
  report.at('clevis', 'tang').each(clevis.tang, ({ url = '', thumbprint, advertisement }, at) => {
    checkUrl(url, ['http', 'https'], at.at('url'));
    if (!thumbprint) at.at('thumbprint').error('required', 'A Tang server needs a `thumbprint`.');
    if (advertisement && parseJson(advertisement) === undefined)
      at.at('advertisement').error('invalid-json', 'The advertisement must be JSON.');
  });
}

function checkCustomPin(
  { pin, config, needsNetwork }: Clevis['custom'] = {},
  spec: Spec,
  report: Report,
): void {
  if (!pin && !config && !(needsNetwork && spec.ignition > 2)) return;
  if (!pin) report.at('pin').error('required', 'A custom pin needs its name in `pin`.');
  else if (spec.ignition < 6 && !stockPins.includes(pin)) {
    report.at('pin').error('invalid-option', `Before fcos 1.7.0, the pin is one of ${stockPins.join(', ')}.`);
  }
  if (!config) report.at('config').error('required', 'A custom pin needs its JSON in `config`.');
}
