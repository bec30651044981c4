import { parseGoUrl } from '../../../../formats/go-url.ts';
import { parseJson } from '../../../../formats/json.ts';
import type { Values } from '../../../../formats/path.ts';
import { alternatives } from '../../../../formats/prose.ts';
import type { ClcConfig } from '../../../../schemas/ignition/clc/config.ts';
import { metadataVariable, type Platform, platformsOf } from '../../../../schemas/ignition/clc/platforms.ts';
import type { Report } from '../../report.ts';
import type { Dialect } from '../dialects.ts';
import { isDuration, parseVersion } from '../go-text.ts';
import { type Daemon, dynamicData, flagsOf, hasBraces, isSubstituted } from '../services.ts';

export function checkServices(
  config: ClcConfig,
  platform: Platform | undefined,
  dialect: Dialect,
  report: Report,
): void {
  const { etcd, flannel, update, locksmith } = config;
  if (etcd) {
    checkVersion('etcd', etcd.version, dialect, report.at('etcd', 'version'));
    checkDynamicData('etcd', etcd, platform, dialect, report.at('etcd'));
  }
  if (flannel) {
    checkVersion('flannel', flannel.version, dialect, report.at('flannel', 'version'));
    checkDynamicData('flannel', flannel, platform, dialect, report.at('flannel'));
    checkFlannel(flannel, dialect, report.at('flannel'));
  }
  if (update) checkUpdate(update, report.at('update'));
  if (locksmith) checkLocksmith(locksmith, dialect, report.at('locksmith'));
}

function checkVersion(daemon: Daemon, text: string | undefined, dialect: Dialect, report: Report): void {
  if (text === undefined) return;
  const version = parseVersion(text);
  const [oldestMajor, oldestMinor] = daemon === 'etcd' ? [2, 3] : [0, 5];
  if (!version) {
    report.error('invalid-version', `Write three numbers and no "v", as in ${oldestMajor}.${oldestMinor}.0.`);
    return;
  }
  const { major, minor, patch, isPrerelease } = version;
  const newestMinors: Record<number, number> = daemon === 'etcd' ? { 2: 3, 3: dialect.etcdMinor } : { 0: 7 };
  const newestMinor = newestMinors[major];
  if ((major - oldestMajor || minor - oldestMinor || patch || -isPrerelease) < 0) {
    report.error('invalid-version', `The oldest ${daemon} it can run is ${oldestMajor}.${oldestMinor}.0.`);
  } else if (newestMinor !== undefined && minor > newestMinor) {
    const message = `This provider knows ${daemon} up to ${major}.${newestMinor}, so only that version's options work.`;
    report.warn('newer-version', message);
  } else if (daemon === 'etcd' && major > 3) {
    report.error('invalid-version', 'This provider can run only etcd 2 and 3.');
  }
}

function checkDynamicData(
  daemon: Daemon,
  options: Values,
  platform: Platform | undefined,
  dialect: Dialect,
  report: Report,
): void {
  for (const flag of flagsOf(daemon, options, dialect).filter(hasBraces)) {
    const at = report.at(flag.key);
    const value = String(flag.value);
    if (!platform) {
      const ids = alternatives(platformsOf(dialect.target).map(({ id }) => id));
      at.error('platform-required', `Braces here stand for dynamic data, which takes a platform: ${ids}.`);
    } else if (isSubstituted(value)) {
      const unknown = [...value.matchAll(dynamicData)].find(
        ([, name = '']) => !metadataVariable(platform, name),
      );
      const known = alternatives(Object.keys(platform.variables).map((name) => `{${name}}`));
      if (unknown) at.error('unknown-dynamic-data', `${platform.id} has no ${unknown[0]}. Use ${known}.`);
    }
  }
}

function checkFlannel(flannel: NonNullable<ClcConfig['flannel']>, dialect: Dialect, report: Report): void {
  if (flannel.version === undefined && dialect.spec === 0) {
    const message =
      'Set a version. Without one, provider 0.2 asks for an image tagged "v<nil>", and flannel won\'t start.';
    report.at('version').advise('flannel-version-unset', message);
  }
  if (!flannel.network_config) return;
  const at = report.at('network_config');
  if (flannel.kube_subnet_mgr) {
    at.error('conflict', 'With `kube_subnet_mgr`, the network comes from Kubernetes. Remove one of the two.');
  } else if (!isJsonObject(flannel.network_config)) {
    at.error('invalid-json', 'This must be a JSON object, such as {"Network": "10.1.0.0/16"}.');
  }
}

function isJsonObject(text: string): boolean {
  const value = parseJson(text);
  return typeof value === 'object' && !Array.isArray(value);
}

function checkUpdate({ group = '', server }: NonNullable<ClcConfig['update']>, report: Report): void {
  if (server && !parseGoUrl(server)) {
    report.at('server').error('invalid-url', 'Write a URL, such as https://updates.example.com/v1/update/.');
  } else if (!server && !/^(stable|beta|alpha)$/i.test(group)) {
    report.at('group').warn('unknown-channel', 'Choose stable, beta or alpha, or name your own server.');
  }
}

function checkLocksmith(
  locksmith: NonNullable<ClcConfig['locksmith']>,
  dialect: Dialect,
  report: Report,
): void {
  const { reboot_strategy: strategy, window_start: start, window_length: length } = locksmith;
  if ((strategy || !dialect.keepsZeroOptions) && !/^(reboot|etcd-lock|off)$/i.test(strategy ?? '')) {
    report
      .at('reboot_strategy')
      .error('invalid-strategy', 'The reboot strategy must be reboot, etcd-lock or off.');
  }
  if (Boolean(start) !== Boolean(length)) {
    report
      .at(start ? 'window_length' : 'window_start')
      .error('required', 'A window needs both a start and a length.');
  }
  if (start && !isWindowStart(start)) {
    report
      .at('window_start')
      .error('invalid-window', 'Write a time, or a three-letter day and a time, as in "Sun 02:00".');
  }
  if (length && !isDuration(length)) {
    report.at('window_length').error('invalid-window', 'Write a length with its units, as in 1h or 1h30m.');
  }
}

/** Whatever follows a day and a time is never looked at. */
function isWindowStart(text: string): boolean {
  const [, day, time = text] = /^[^\S\n]*(\S+)[^\S\n]+(\S+)/.exec(text) ?? [];
  const isDay = day === undefined || /^(sun|mon|tue|wed|thu|fri|sat)$/i.test(day);
  return isDay && /^([01]?\d|2[0-3]):[0-5]\d$/.test(time);
}
