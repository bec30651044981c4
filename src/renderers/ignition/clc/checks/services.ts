import { parseGoUrl } from '../../../../formats/go-url.ts';
import { parseJson } from '../../../../formats/json.ts';
import type { Path, Values } from '../../../../formats/path.ts';
import { alternatives } from '../../../../formats/prose.ts';
import type { ClcConfig } from '../../../../schemas/ignition/clc/config.ts';
import { metadataVariable, type Platform, platformsOf } from '../../../../schemas/ignition/clc/platforms.ts';
import { isDuration, parseVersion } from '../go-text.ts';
import { type Daemon, dynamicData, flagsOf, hasBraces, isSubstituted } from '../services.ts';
import type { Context } from './common.ts';

export function checkServices(config: ClcConfig, platform: Platform | undefined, context: Context): void {
  const { etcd, flannel, update, locksmith } = config;
  if (etcd) {
    checkVersion('etcd', etcd.version, context);
    checkDynamicData('etcd', etcd, platform, context);
  }
  if (flannel) {
    checkVersion('flannel', flannel.version, context);
    checkDynamicData('flannel', flannel, platform, context);
    checkFlannel(flannel, context);
  }
  if (update) checkUpdate(update, context);
  if (locksmith) checkLocksmith(locksmith, context);
}

function checkVersion(daemon: Daemon, text: string | undefined, { dialect, report }: Context): void {
  if (text === undefined) return;
  const path = [daemon, 'version'];
  const version = parseVersion(text);
  const [oldestMajor, oldestMinor] = daemon === 'etcd' ? [2, 3] : [0, 5];
  if (!version) {
    report.error(
      'invalid-version',
      path,
      `Write three numbers and no "v", as in ${oldestMajor}.${oldestMinor}.0.`,
    );
    return;
  }
  const { major, minor, patch, isPrerelease } = version;
  const newestMinors: Record<number, number> = daemon === 'etcd' ? { 2: 3, 3: dialect.etcdMinor } : { 0: 7 };
  const newestMinor = newestMinors[major];
  if ((major - oldestMajor || minor - oldestMinor || patch || -isPrerelease) < 0) {
    report.error(
      'invalid-version',
      path,
      `The oldest ${daemon} it can run is ${oldestMajor}.${oldestMinor}.0.`,
    );
  } else if (newestMinor !== undefined && minor > newestMinor) {
    const message = `This provider knows ${daemon} up to ${major}.${newestMinor}, so only that version's options work.`;
    report.warn('newer-version', path, message);
  } else if (daemon === 'etcd' && major > 3) {
    report.error('invalid-version', path, 'This provider can run only etcd 2 and 3.');
  }
}

function checkDynamicData(
  daemon: Daemon,
  options: Values,
  platform: Platform | undefined,
  context: Context,
): void {
  const { dialect, report } = context;
  for (const flag of flagsOf(daemon, options, dialect).filter(hasBraces)) {
    const path = [daemon, flag.key];
    const value = String(flag.value);
    if (!platform) {
      const ids = alternatives(platformsOf(dialect.target).map(({ id }) => id));
      report.error(
        'platform-required',
        path,
        `Braces here stand for dynamic data, which takes a platform: ${ids}.`,
      );
    } else if (isSubstituted(value)) {
      const unknown = [...value.matchAll(dynamicData)].find(
        ([, name = '']) => !metadataVariable(platform, name),
      );
      const known = alternatives(Object.keys(platform.variables).map((name) => `{${name}}`));
      if (unknown)
        report.error('unknown-dynamic-data', path, `${platform.id} has no ${unknown[0]}. Use ${known}.`);
    }
  }
}

function checkFlannel(flannel: NonNullable<ClcConfig['flannel']>, { dialect, report }: Context): void {
  if (flannel.version === undefined && dialect.spec === 0) {
    const message =
      'Set a version. Without one, provider 0.2 asks for an image tagged "v<nil>", and flannel won\'t start.';
    report.advise('flannel-version-unset', ['flannel', 'version'], message);
  }
  if (!flannel.network_config) return;
  const path = ['flannel', 'network_config'];
  if (flannel.kube_subnet_mgr) {
    report.error(
      'conflict',
      path,
      'With `kube_subnet_mgr`, the network comes from Kubernetes. Remove one of the two.',
    );
  } else if (!isJsonObject(flannel.network_config)) {
    report.error('invalid-json', path, 'This must be a JSON object, such as {"Network": "10.1.0.0/16"}.');
  }
}

function isJsonObject(text: string): boolean {
  const value = parseJson(text);
  return typeof value === 'object' && !Array.isArray(value);
}

function checkUpdate({ group = '', server }: NonNullable<ClcConfig['update']>, { report }: Context): void {
  if (server && !parseGoUrl(server)) {
    report.error(
      'invalid-url',
      ['update', 'server'],
      'Write a URL, such as https://updates.example.com/v1/update/.',
    );
  } else if (!server && !/^(stable|beta|alpha)$/i.test(group)) {
    report.warn(
      'unknown-channel',
      ['update', 'group'],
      'Choose stable, beta or alpha, or name your own server.',
    );
  }
}

function checkLocksmith(locksmith: NonNullable<ClcConfig['locksmith']>, { dialect, report }: Context): void {
  const { reboot_strategy: strategy, window_start: start, window_length: length } = locksmith;
  const at = (key: string): Path => ['locksmith', key];
  if ((strategy || !dialect.keepsZeroOptions) && !/^(reboot|etcd-lock|off)$/i.test(strategy ?? '')) {
    report.error(
      'invalid-strategy',
      at('reboot_strategy'),
      'The reboot strategy must be reboot, etcd-lock or off.',
    );
  }
  if (Boolean(start) !== Boolean(length)) {
    report.error(
      'required',
      at(start ? 'window_length' : 'window_start'),
      'A window needs both a start and a length.',
    );
  }
  if (start && !isWindowStart(start)) {
    report.error(
      'invalid-window',
      at('window_start'),
      'Write a time, or a three-letter day and a time, as in "Sun 02:00".',
    );
  }
  if (length && !isDuration(length)) {
    report.error('invalid-window', at('window_length'), 'Write a length with its units, as in 1h or 1h30m.');
  }
}

/** Whatever follows a day and a time is never looked at. */
function isWindowStart(text: string): boolean {
  const [, day, time = text] = /^[^\S\n]*(\S+)[^\S\n]+(\S+)/.exec(text) ?? [];
  const isDay = day === undefined || /^(sun|mon|tue|wed|thu|fri|sat)$/i.test(day);
  return isDay && /^([01]?\d|2[0-3]):[0-5]\d$/.test(time);
}
