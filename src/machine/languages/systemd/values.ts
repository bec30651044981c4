import { wordList } from '../../../formats/word-list.ts';
import type { Fault, ValueType } from '../language.ts';
import { nearMiss } from '../near-miss.ts';
import { listOf, matching, oneOf } from '../values.ts';
import { wordsOf } from '../words.ts';
import { specifierFault } from './specifiers.ts';

export const unitTypes = wordList('service socket timer path mount automount swap target slice device scope');

export const booleanWords = /^(1|0|y|n|t|f|yes|no|true|false|on|off)$/i;

export const boolean: ValueType = {
  ...oneOf('yes no true false', booleanWords),
  takes: '`yes` or `no`',
  options: ['yes', 'no'],
};

export const text: ValueType = { expandsSpecifiers: true };

export const words = listOf(text);

const timeUnit =
  /(?:seconds?|sec|s|minutes?|min|m|hours?|hr|h|days?|d|weeks?|w|months?|M|years?|y|msec|ms|usec|[uµμ]s)/;
const amount = /\+?(?:\d+(?:\.\d+)?|\.\d+)/;

export const timeSpan = matching(
  new RegExp(`^(?:infinity|(?:${amount.source}(?:\\s*${timeUnit.source}\\s*|\\s+|$))+)$`),
  'a time span such as `30`, `5min` or `1h 30min`',
);

export const mode = matching(/^0*[0-7]{1,4}$/, 'an octal mode such as `0750`');

export const percentage = matching(/^\d+(\.\d+)?[%‰‱]$/, 'a percentage such as `50%`');

export const memorySize: ValueType = {
  takes: 'a size such as `512M` or `2G`, a percentage, or `infinity`',
  check(value) {
    if (/^(infinity|\d+(\.\d+)?[%‰‱]|(\d+(\.\d*)?(\s*[KMGTPEB]\s*|$))+)$/.test(value)) return undefined;
    const [, number, unit] = /^([\d.]+) ?([kmgt])i?b?$/i.exec(value) ?? [];
    return { instead: unit && `${number}${unit.toUpperCase()}` };
  },
};

export const limit: ValueType = {
  takes: 'a number or `infinity`, or `soft:hard`',
  options: ['infinity'],
  check(value) {
    if (/^(infinity|[-+]?\d[\w. ]*)(:(infinity|[-+]?\d[\w. ]*))?$/.test(value)) return undefined;
    return { instead: value === 'unlimited' ? 'infinity' : nearMiss(value, ['infinity']) };
  },
};

export const signal = matching(/^([A-Z][A-Z\d]+([-+]\d+)?|\d+)$/, 'a signal such as `SIGTERM`', [
  'SIGTERM',
  'SIGINT',
  'SIGQUIT',
  'SIGHUP',
  'SIGKILL',
]);

export const account: ValueType = {
  ...matching(/^[^\s:/"']+$/, 'one name or id, with no quotes'),
  expandsSpecifiers: true,
};

/** An absolute path after any of some signs. A leading `-` turns a failure into a warning. */
export function pathAfter(signs: string, isFatal = false): ValueType {
  return {
    takes: 'an absolute path',
    expandsSpecifiers: true,
    check(value) {
      const path = value.replace(new RegExp(`^[${signs}\\s]*`), '');
      if (/^[/%]/.test(path))
        return /\s#\s/.test(path) ? { isFatal, outcome: 'That path doesn’t exist.' } : undefined;
      const instead = /^(["'])(\/.*)\1$/.exec(value)?.[2];
      return { instead, isFatal: isFatal && !value.startsWith('-') };
    },
  };
}

export const path = pathAfter('');

export const workingDirectory: ValueType = {
  ...path,
  takes: 'an absolute path, or `~`',
  check: (value) => (/^-?~$/.test(value) ? undefined : pathAfter('-', true).check?.(value)),
};

const quadletSuffixes = wordList('container pod volume network kube image build artifact');

export const socketAddress: ValueType = {
  takes: 'a port, `address:port`, or a socket’s path',
  repeats: true,
  expandsSpecifiers: true,
  check(value) {
    const port = /^(?:[^\s"]*:)?(\d+)(?:%\S+)?$/.exec(value)?.[1];
    return /^([/@]|vsock)/.test(value) || (Number(port) >= 1 && Number(port) <= 65535) ? undefined : {};
  },
};

export const unitName: ValueType = {
  takes: 'a unit’s whole name, such as `docker.service`',
  expandsSpecifiers: true,
  check(name): Fault | undefined {
    if (name.includes(',')) {
      const reason = 'Units are separated by spaces, so a comma becomes part of a name.';
      return { reason, outcome: 'systemd ignores that name.', instead: name.replaceAll(',', ' ').trim() };
    }
    const suffix = /\.([^.]*)$/.exec(name)?.[1] ?? '';
    // Podman turns a Quadlet's name into that of its service. A device or a mount may be named by its path.
    if ([...unitTypes, ...quadletSuffixes].includes(suffix) || /%|^\//.test(name)) return undefined;
    const meant = nearMiss(suffix, unitTypes);
    const usual = /^(multi-user|default|timers|sockets|local-fs|remote-fs|network(-online)?)$/.test(name);
    return {
      reason: `\`${name}\` doesn't end in a unit's type, such as \`.service\`.`,
      outcome: 'systemd ignores that name.',
      instead: meant ? name.slice(0, -suffix.length) + meant : `${name}.${usual ? 'target' : 'service'}`,
      isGuess: !meant && !usual,
    };
  },
};

export const unitNames: ValueType = {
  ...listOf(unitName, 'units’ whole names, with spaces between them'),
  // Here a backslash is part of the name, as in `var-my\x2ddata.mount`.
  hasWords: undefined,
  check: (value) => listOf(unitName).check?.(value.replaceAll('\\', '_')),
};

export const assignments: ValueType = {
  takes: '`NAME=value`, in quotes if it has spaces',
  repeats: true,
  hasWords: true,
  expandsSpecifiers: true,
  check: (value) => specifierFault(value) ?? assignmentFault(value),
};

function assignmentFault(value: string): Fault | undefined {
  const all = wordsOf(value.replace(/\s#[^"']*$/, ''));
  const unclosed = all.find(({ isUnclosed }) => isUnclosed);
  if (unclosed) return { part: unclosed, reason: 'A quote isn’t closed.' };
  const path = /\bPATH=(?=\S*\$\{?PATH\b)/.exec(value);
  if (path) {
    return {
      part: { from: path.index, to: path.index + 4 },
      reason: 'Environment= doesn’t replace variables.',
      outcome: 'The path gets the text `$PATH`, and not the usual folders.',
    };
  }
  const stray = all.find(({ text }) => !/^[A-Za-z_%][\w%]*=/.test(text));
  if (!stray) return undefined;
  const isOneValue = /^\w+=[^"'\\]*$/.test(value) && all.slice(1).every(({ text }) => !/^\w+=/.test(text));
  const splices = [
    { from: 0, to: 0, insert: '"' },
    { from: all.at(-1)?.to ?? 0, to: all.at(-1)?.to ?? 0, insert: '"' },
  ];
  return {
    part: stray,
    reason: `\`${stray.raw}\` is no NAME=value${stray === all[0] ? '' : ': a space ends a value unless it is in quotes'}.`,
    outcome: 'systemd drops it.',
    fix: isOneValue ? { title: 'Put the assignment in quotes', splices } : undefined,
  };
}
