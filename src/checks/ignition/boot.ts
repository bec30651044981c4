import type { Diagnostic, Fix } from '../../formats/diagnostic.ts';
import type { FaultCode } from '../../machine/rehearsal/log.ts';
import type { BootFault, Remedy } from '../../schemas/machine.ts';
import type { RuleInfo } from '../rule.ts';
import { setAt } from '../site.ts';
import type { Spot } from './spot.ts';
import { type IgnitionSubject, itemsAt, mayHaveMore } from './subject.ts';

/** In the order of Ignition's steps. */
const faults: Record<FaultCode, Omit<RuleInfo, 'code'>> = {
  'bad-merge': {
    summary:
      "An embedded config under `merge` or `replace` isn't Ignition JSON, or a merged entry's owner has both a name and an id.",
    fixes: 'Changes a local `base.bu` to `base.ign`, which is made from it.',
  },
  'config-replaced': { summary: '`replace` stands beside settings, which it discards.', effect: 'no-effect' },
  'hash-mismatch': {
    summary: "Embedded contents don't have the hash under `verification`.",
    fixes: 'Offers the hash that they have.',
  },
  'not-gzip': {
    summary: "`compression: gzip` is set on contents that aren't gzip.",
    fixes: 'Removes `compression`.',
  },
  'inherited-gzip': {
    summary:
      'A URL overrides long inline text of another config, and inherits the `gzip` that this text was given.',
    fixes: 'Sets an empty `compression`.',
  },
  'missing-device': {
    summary:
      'A device never appears: its label comes only with formatting, it is made in a later step, or it is another name for one that the config makes.',
    fixes: 'Names the device that was meant.',
  },
  'bad-partition': {
    summary: "An entry doesn't match a partition of the image, or follows one that takes the whole disk.",
    fixes: 'Sets `resize` on the root partition.',
  },
  'small-array': {
    summary: 'An array has fewer devices than its level needs, such as three for RAID 6.',
  },
  'filesystem-exists': {
    summary:
      'A filesystem of the image gets another format or label, without `wipe_filesystem`; or a member of an array or an encrypted volume is formatted.',
    fixes: 'Offers to wipe it, or names the array or volume.',
  },
  'no-root': {
    summary: 'The root filesystem is wiped, and no other gets its label.',
    fixes: 'Sets the label.',
  },
  'bad-mount-path': {
    summary: "A filesystem's `path` is `/`, leads through a link, or is new at the top of an immutable root.",
    fixes: 'Removes the path, or gives the real one.',
  },
  'account-exists': {
    summary: "A user's or group's name or id is taken, by the image or by an earlier entry.",
    fixes: 'Removes a group that the image has, or makes a group the primary one of its namesake.',
  },
  'bad-account': {
    summary: 'useradd refuses a name, shell, home or comment, or a user has SSH keys but no home.',
    fixes: 'Makes the home.',
  },
  'unknown-group': {
    summary:
      "A user is put in a group that doesn't exist, or that is under /usr, where useradd doesn't look.",
  },
  'unknown-owner': { summary: 'A file, directory or link belongs to a user or group that nothing supplies.' },
  'needs-overwrite': {
    summary: 'A file or link takes the place of one that the OS ships or useradd makes, without `overwrite`.',
    fixes: 'Sets `overwrite`.',
  },
  'read-only-path': {
    summary:
      "A path is under read-only `/usr`, leads there as `/bin` and `/lib` do, or is new at the top of Fedora CoreOS's immutable `/`.",
  },
  'path-conflict': {
    summary:
      'Two entries lead to one place through a link, a file stands where a directory must, or a directory where a link does.',
    fixes: 'Gives a directory its real path.',
  },
  'broken-hard-link': { summary: 'A hard link leads to nothing, to a directory, or into `/usr`.' },
  'hidden-path': {
    summary: 'A path is under `/tmp` or `/run`, which the running system mounts another filesystem over.',
    effect: 'no-effect',
  },
};

export const bootRules = Object.entries(faults).map(
  ([code, info]): RuleInfo => ({ code, effect: 'boot-stops', ...info }),
);

/** What the rehearsal met, as far as that doesn't rest on something unknown. */
export function adviseOnBoot(subject: IgnitionSubject): Diagnostic[] {
  const { machine, configs } = subject;
  return (machine.faults ?? []).flatMap((fault): Diagnostic[] => {
    const { code, effect, message, origin, remedy } = fault;
    const config = configs.find(({ reading }) => reading.file === origin?.file) ?? configs[0];
    const spot = config?.root.at(...(origin?.path ?? []));
    if (!spot || restsOnGuess(fault, spot) || mayBeSupplied(fault, subject)) return [];
    const edited = remedy && editedBy(remedy, spot);
    const fix = code === 'bad-merge' ? toBuiltBase(spot) : remedy && edited && fixOf(remedy, edited);
    const { place } = remedy?.key && edited?.isSet ? edited : spot;
    return [{ severity: 'advice', code, effect, message, ...place, fix }];
  });
}

/** A merged `base.ign` is made from `base.bu`. */
function toBuiltBase({ path, text = '', site }: Spot): Fix | undefined {
  const built = text.replace(/\.bu$/, '.ign');
  return path.at(-1) === 'local' && built !== text
    ? setAt(site, `Merge ${built}, made from it`, built)
    : undefined;
}

function restsOnGuess({ code }: BootFault, spot: Spot): boolean {
  const { parent } = spot;
  if (code === 'small-array') return Boolean(parent?.isGuess);
  if (code === 'hash-mismatch') return Boolean(parent?.parent?.isGuess);
  // No text is gzip, whatever goes into it.
  if (code === 'not-gzip') return Boolean(parent?.isGuess && !parent.at('inline').isSet) || spot.isGuess;
  if (code === 'read-only-path' && /^["']?\/(usr\/[^/]+|(?!usr)[^/]+)\//.test(spot.beforeGuess ?? ''))
    return false;
  if (code === 'needs-overwrite' && parent?.at('overwrite').isGuess) return true;
  return spot.isGuess;
}

function mayBeSupplied({ missingFrom }: BootFault, subject: IgnitionSubject): boolean {
  if (!missingFrom) return false;
  const { configs, entries } = subject;
  const lists = missingFrom === 'passwd' ? ['users', 'groups'] : ['disks', 'raid', 'luks', 'filesystems'];
  const items = lists.flatMap((list) => itemsAt(configs, missingFrom, list));
  const names =
    missingFrom === 'passwd'
      ? items.flatMap((item) => [item.at('name'), item.at('uid'), item.at('gid')])
      : [...items, ...[...entries.values()].map(([entry]) => entry.at('path'))];
  return mayHaveMore(subject, names);
}

function editedBy({ beside, key }: Remedy, { path, parent }: Spot): Spot | undefined {
  if (path.at(-1) !== beside) return undefined;
  return key ? parent?.at(key) : parent;
}

function fixOf({ title, key, value, guess }: Remedy, { site }: Spot): Fix | undefined {
  const fix = key
    ? setAt(site, title, value)
    : site.field && { title, edits: [{ path: site.field.path, value }] };
  return fix && guess ? { ...fix, guess } : fix;
}
