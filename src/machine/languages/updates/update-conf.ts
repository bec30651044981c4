import { environmentText, environmentValue } from '../environment.ts';
import { anyText, key, type Language, obsolete, rare, section, type ValueType } from '../language.ts';
import { fatal, matching, oneOf, usually } from '../values.ts';

/** The same type, for a value that may be in quotes. */
function quotable(type: ValueType): ValueType {
  return {
    ...type,
    check(value) {
      const text = environmentText(value);
      const fault = text === '' ? undefined : type.check?.(text);
      return fault && { ...fault, instead: fault.instead && environmentValue(fault.instead) };
    },
  };
}

const windowStart = quotable(
  fatal(
    matching(
      /^((mon|tue|wed|thu|fri|sat|sun) +)?0*(1?\d|2[0-3]):0*[1-5]?\d(?!\d)\S*$/i,
      'a time such as `04:00` or `Thu 04:00`',
    ),
  ),
);
const windowLength = quotable(
  fatal(matching(/^(0|((\d+|\d*\.\d+)(ms|s|m|h))+)$/, 'a duration such as `1h` or `1h30m`')),
);

function updateConf(alsoStrategies?: RegExp): Language {
  const settings = section(
    {
      GROUP: key(
        quotable(usually('stable beta alpha lts')),
        'The channel to follow, or a group on your own update server.',
      ),
      SERVER: key({ options: ['disabled'] }, 'The update server’s URL. `disabled` turns updates off.'),
      REBOOT_STRATEGY: key(
        quotable(fatal(oneOf('reboot etcd-lock off', alsoStrategies))),
        'When it reboots into an update: at once, once it holds a lock in etcd, or never by itself.',
      ),
      LOCKSMITHD_REBOOT_WINDOW_START: key(
        windowStart,
        'When the window for reboots opens, each day or each week. It needs a length.',
      ),
      LOCKSMITHD_REBOOT_WINDOW_LENGTH: key(windowLength, 'How long the window stays open.'),
      LOCKSMITHD_GROUP: key(anyText, 'The group whose reboot lock it shares.'),
      LOCKSMITHD_ENDPOINT: key(anyText, 'The etcd servers that hold the lock, with commas between them.'),
      MACHINE_ALIAS: key(anyText, 'What the update server calls this machine.'),
      ...rare(
        anyText,
        `LOCKSMITHD_ETCD_CAFILE LOCKSMITHD_ETCD_CERTFILE LOCKSMITHD_ETCD_KEYFILE LOCKSMITHD_ETCD_USERNAME
        LOCKSMITHD_ETCD_PASSWORD DOWNLOAD_USER DOWNLOAD_PASSWORD PCR_POLICY_SERVER FLATCAR_RELEASE_APPID
        FLATCAR_RELEASE_VERSION FLATCAR_RELEASE_BOARD`,
      ),
      ...obsolete('REBOOT_WINDOW_START', windowStart),
      ...obsolete('REBOOT_WINDOW_LENGTH', windowLength),
    },
    {
      mistakenKeys: {
        CHANNEL: 'GROUP',
        STRATEGY: 'REBOOT_STRATEGY',
        LOCKSMITHD_REBOOT_STRATEGY: 'REBOOT_STRATEGY',
      },
    },
  );
  return {
    name: 'update.conf',
    syntax: 'environment',
    reader: 'The updater',
    refusal: {
      effect: 'unit-fails',
      outcome: 'locksmithd fails once an update is ready, so the machine doesn’t reboot into it.',
    },
    sections: new Map([['', settings]]),
  };
}

export const flatcarUpdateConf = updateConf();

/** Under its old path it may be meant for Container Linux, which had one more strategy. */
export const coreosUpdateConf = updateConf(/^best-effort$/);
