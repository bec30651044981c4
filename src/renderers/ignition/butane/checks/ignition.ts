import { parseGoUrl } from '../../../../formats/go-url.ts';
import type { Spec } from '../../../../schemas/ignition/butane/specs.ts';
import type { Report } from '../../report.ts';
import { type IgnitionConfig, ignitionShape } from '../shape.ts';
import type { Traced } from '../traced.ts';
import { checkContents, checkUrl, type Resource } from './contents.ts';
import { checkDisks } from './disks.ts';
import { checkDuplicates } from './duplicates.ts';
import { checkFiles } from './files.ts';
import { checkLuks } from './luks.ts';
import { checkUnits } from './units.ts';

/** Ignition's own validation, of a config given both traced and as data. */
export function checkIgnition(traced: Traced, config: IgnitionConfig, spec: Spec, report: Report): void {
  const { ignition = {}, storage = {}, systemd } = config;
  checkDuplicates(traced, ignitionShape(spec), report);
  checkFetching(ignition, spec, report.at('ignition'));
  checkDisks(storage, spec, report.at('storage'));
  report.at('storage', 'luks').each(storage.luks, (volume, at) => checkLuks(volume, spec, at));
  checkFiles(storage, systemd?.units ?? [], spec, report.at('storage'));
  checkUnits(systemd?.units ?? [], report.at('systemd', 'units'));
}

function checkFetching(ignition: NonNullable<IgnitionConfig['ignition']>, spec: Spec, report: Report): void {
  const { config, security, proxy } = ignition;
  const checkReference = (needsSource: boolean) => (reference: Resource, at: Report) => {
    if (needsSource && !reference.source) {
      at.at('source').error('required', 'Say where this comes from, with `source`, `inline` or `local`.');
    } else checkContents(reference, spec, at, { hashNeedsSource: spec.ignition > 0 });
  };
  report.at('config', 'merge').each(config?.merge, checkReference(spec.ignition > 0));
  checkReference(false)(config?.replace ?? {}, report.at('config', 'replace'));
  report
    .at('security', 'tls', 'certificateAuthorities')
    .each(security?.tls?.certificateAuthorities, checkReference(true));

  for (const key of ['httpProxy', 'httpsProxy'] as const) {
    const url = proxy?.[key];
    if (url === undefined) continue;
    const at = report.at('proxy', key);
    checkUrl(url, ['http', 'https'], at);
    if (key === 'httpsProxy' && parseGoUrl(url)?.scheme === 'http') {
      at.warn('insecure-proxy', 'This sends HTTPS requests through a proxy that is reached without TLS.');
    }
  }
}
