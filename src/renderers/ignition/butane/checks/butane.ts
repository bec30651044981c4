import type { ButaneConfig } from '../../../../schemas/ignition/butane/config.ts';
import type { Contents } from '../../../../schemas/ignition/butane/contents.ts';
import type { Spec } from '../../../../schemas/ignition/butane/specs.ts';
import type { Report } from '../../report.ts';
import type { Release } from '../releases.ts';
import { hasSwapUnits } from '../sugar/mount-units.ts';
import type { Traced } from '../traced.ts';
import { checkBootDevice } from './boot-device.ts';
import { checkDecimalMode } from './decimal-mode.ts';
import { checkEmbeddedConfig } from './embedded-config.ts';

type Storage = NonNullable<ButaneConfig['storage']>;

/** What Butane checks in the config as it was written, before it translates. */
export function checkButane(source: Traced, spec: Spec, release: Release, report: Report): void {
  const config = source.plain() as ButaneConfig;
  const { ignition, storage = {}, systemd, grub, boot_device } = config;

  const checkOtherConfig = (other: Contents = {}, at: Report): void => {
    if (!checkOneSource(other, at) || other.inline === undefined || !release.checksEmbeddedConfigs) return;
    checkEmbeddedConfig(other.inline, spec, at.at('inline'));
  };
  report.at('ignition', 'config', 'merge').each(ignition?.config?.merge, checkOtherConfig);
  checkOtherConfig(ignition?.config?.replace, report.at('ignition', 'config', 'replace'));
  report
    .at('ignition', 'security', 'tls', 'certificate_authorities')
    .each(ignition?.security?.tls?.certificate_authorities, checkOneSource);

  checkStorage(storage, spec, report.at('storage'));
  if (boot_device) checkBootDevice(boot_device, spec, report.at('boot_device'));

  report.at('systemd', 'units').each(systemd?.units, (unit, at) => {
    checkOneUnitSource(unit, at);
    at.at('dropins').each(unit.dropins, checkOneUnitSource);
  });
  report.at('grub', 'users').each(grub?.users, (user, at) => {
    if (!user.name) at.at('name').error('required', 'A GRUB user needs a `name`.');
    if (!user.password_hash) at.at('password_hash').error('required', 'A GRUB user needs a `password_hash`.');
  });
}

function checkStorage(storage: Storage, spec: Spec, report: Report): void {
  report.at('files').each(storage.files, (file, at) => {
    checkDecimalMode(file.mode, 'file', at.at('mode'));
    checkOneSource(file.contents, at.at('contents'));
    at.at('append').each(file.append, checkOneSource);
  });
  report
    .at('directories')
    .each(storage.directories, ({ mode }, at) => checkDecimalMode(mode, 'folder', at.at('mode')));
  report.at('luks').each(storage.luks, ({ key_file }, at) => checkOneSource(key_file, at.at('key_file')));
  report.at('trees').each(storage.trees, ({ local }, at) => {
    if (!local) at.at('local').error('required', 'A tree needs `local`, the folder to embed.');
  });
  report.at('filesystems').each(storage.filesystems, ({ with_mount_unit, format, path }, at) => {
    if (!with_mount_unit) return;
    if (!format) at.at('format').error('required', "A mount unit needs the filesystem's `format`.");
    if (!path && !(format === 'swap' && hasSwapUnits(spec))) {
      at.at('path').error('required', 'A mount unit needs a `path` to mount at.');
    }
  });
}

function checkOneSource(contents: Contents | undefined, report: Report): boolean {
  const given = (['local', 'inline', 'source'] as const).filter((key) => contents?.[key] !== undefined);
  if (given.length < 2) return true;
  const keys = given.map((key) => `\`${key}\``).join(' and ');
  report
    .at(...given.slice(-1))
    .error('several-sources', `Contents come from one place, but ${keys} are set. Keep one.`);
  return false;
}

function checkOneUnitSource(unit: { contents?: string; contents_local?: string }, report: Report): void {
  if (unit.contents === undefined || unit.contents_local === undefined) return;
  report.at('contents_local').error('several-sources', 'Set `contents` or `contents_local`, not both.');
}
