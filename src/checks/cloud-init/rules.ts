import type { Diagnostic } from '../../formats/diagnostic.ts';
import { nodeAt, textAt } from '../../formats/yaml/nodes.ts';
import { isLocked } from '../../machine/logins.ts';
import {
  commandsAt,
  itemsAt,
  keepsDefaultUser,
  namesIn,
  switchAt,
  userKey,
} from '../../schemas/cloud-init/boot.ts';
import { machineRules } from '../machine/rules.ts';
import { type Rule, runRules } from '../rule.ts';
import { setAt } from '../site.ts';
import {
  type CloudInitSubject,
  getsPlatformKey,
  hasOtherLogin,
  isPartial,
  machineSubject,
  siteAt,
} from './subject.ts';

/** What the usual images call their default user, whom cloud-init creates along with the others. */
const defaultUsers = ['ubuntu', 'debian', 'fedora', 'centos', 'rocky', 'almalinux', 'cloud-user', 'ec2-user'];

const ownerNotYetThere: Rule<CloudInitSubject> = {
  code: 'owner-not-yet-there',
  effect: 'unit-fails',
  summary:
    "A file's owner is created after files are written, so it stays root's, and no later file is written.",
  fixes: 'Sets `defer`.',
  check(subject) {
    const { root, machine, pathOf } = subject.boot;
    const early = commandsAt(root, 'bootcmd').filter((line) =>
      /\b(useradd|adduser|groupadd|addgroup)\b/.test(line),
    );
    // Listing a user that the image has only adds keys to it.
    const shipped = ['root', 'nobody', 'www-data', 'daemon'];
    const created = [...defaultUsers, ...machine.users.map(({ name }) => name)].filter(
      (name) => !shipped.includes(name) && !early.some((line) => line.includes(name)),
    );
    return machine.entries.flatMap((entry) => {
      const path = pathOf({ of: 'entry', entry });
      const owner = [entry.user, entry.group].find((name) => name && created.includes(name));
      if (!owner || switchAt(root, ...path, 'defer')) return [];
      const message = `${owner} doesn't exist yet when ${entry.path} is written, so cloud-init fails there and skips the files after it.`;
      const fix = setAt(siteAt(subject, [...path, 'defer']), 'Write it late (defer)', true);
      return [{ ...siteAt(subject, [...path, 'owner']).place, message, fix }];
    });
  },
};

const defaultUserDropped: Rule<CloudInitSubject> = {
  code: 'default-user-dropped',
  effect: 'no-effect',
  summary: "`users` lacks `default`, so the keys or the password meant for the image's user reach nobody.",
  fixes: 'Adds `default` to the list.',
  check(subject) {
    const { root, machine } = subject.boot;
    if (keepsDefaultUser(root) || isPartial(subject)) return [];
    // With `disable_root: false`, the keys are root's too.
    const keys = switchAt(root, 'disable_root') === false ? [] : ['ssh_authorized_keys'];
    const unused = [...keys, 'password'].find((key) => namesIn(nodeAt(root, key)).length > 0);
    const hasLogin =
      hasOtherLogin(subject) || machine.users.some((user) => user.hasPassword || user.sshKeys.length > 0);
    if (!unused && (hasLogin || !getsPlatformKey(subject))) return [];
    const { place, field } = siteAt(subject, ['users']);
    const rows = Array.isArray(field?.value) ? field.value : undefined;
    const message = `This list leaves out the image's default user, so ${unused ? `the top-level ${unused}` : "the platform's SSH key"} lets nobody in.`;
    const edits = rows && [{ path: ['users', rows.length], value: { name: 'default' } }];
    return [{ ...place, message, fix: edits && { title: 'Keep the default user', edits, guess: true } }];
  },
};

const lockedPassword: Rule<CloudInitSubject> = {
  code: 'locked-password',
  effect: 'no-effect',
  summary: 'A user has a password, but cloud-init locks it unless `lock_passwd` is false.',
  fixes: 'Unlocks it.',
  check: (subject) =>
    itemsAt(subject.boot.root, 'users').flatMap((user, index) => {
      const password = ['passwd', 'hashed_passwd', 'plain_text_passwd']
        .map((key) => textAt(user, userKey(user, key)))
        .find(Boolean);
      if (!password || isLocked(password) || nodeAt(user, userKey(user, 'lock_passwd'))) return [];
      const site = siteAt(subject, ['users', index, 'lock_passwd']);
      const message = `cloud-init locks the password of ${textAt(user, 'name')}, so it works neither for a login nor for sudo.`;
      const fix = setAt(site, 'Unlock the password', false);
      return [{ ...site.place, message, fix: fix && { ...fix, guess: true } }];
    }),
};

const hashAsPassword: Rule<CloudInitSubject> = {
  code: 'hash-as-password',
  effect: 'no-effect',
  summary:
    "`password` holds a hash of a kind that cloud-init doesn't recognise, so that text becomes the password.",
  check(subject) {
    const [kind] = /^\$(2b|7|g?y)\$/.exec(textAt(subject.boot.root, 'password') ?? '') ?? [];
    const message = `cloud-init doesn't take ${kind} for a hash here, so this very text becomes the password. Use \`openssl passwd -6\`.`;
    return kind ? [{ ...siteAt(subject, ['password']).place, message }] : [];
  },
};

export const cloudInitRules = [ownerNotYetThere, defaultUserDropped, lockedPassword, hashAsPassword];

export function adviseOnBoot(subject: CloudInitSubject): Diagnostic[] {
  const own = runRules(cloudInitRules, subject);
  // Either of these is the cause of having no login.
  const namesCause = own.some(({ code }) => code === defaultUserDropped.code || code === lockedPassword.code);
  const shared = runRules(machineRules, machineSubject(subject));
  return [...own, ...shared.filter(({ code }) => code !== 'no-login' || !namesCause)];
}
