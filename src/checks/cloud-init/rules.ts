import type { Diagnostic } from '../../formats/diagnostic.ts';
import { nodeAt, textAt } from '../../formats/yaml/nodes.ts';
import { isLocked } from '../../machine/logins.ts';
import { itemsAt, keepsDefaultUser, namesIn, switchAt, userKey } from '../../schemas/cloud-init/boot.ts';
import { machineRules } from '../machine/rules.ts';
import { type Rule, runRules } from '../rule.ts';
import { setAt } from '../site.ts';
import { contentNotEncoded, unreadablePermissions } from './files.ts';
import { homeMadeForRoot, ownerNotYetThere } from './owners.ts';
import {
  type CloudInitSubject,
  getsPlatformKey,
  hasOtherLogin,
  isPartial,
  machineSubject,
  siteAt,
} from './subject.ts';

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

const jinjaWithoutHeader: Rule<CloudInitSubject> = {
  code: 'jinja-without-header',
  effect: 'no-effect',
  summary:
    'Instance data such as `{{ v1.local_hostname }}` is used, but the file lacks the line `## template: jinja`.',
  check(subject) {
    const { text, placeAt } = subject.boot;
    const found = /^([^#\n]*?)(\{\{ *(?:v1|ds\.meta_data)\.[\w.-]+ *\}\})/m.exec(text);
    // The config may write a template, or have cloud-init fill one in.
    if (!found || isPartial(subject) || /## *template:|cloud-init +(query|devel)/.test(text)) return [];
    const message = `${found[2]} reaches the machine as it stands. Put \`## template: jinja\` above #cloud-config.`;
    return [{ ...placeAt(found.index + (found[1]?.length ?? 0)), message }];
  },
};

export const cloudInitRules = [
  ownerNotYetThere,
  homeMadeForRoot,
  contentNotEncoded,
  unreadablePermissions,
  defaultUserDropped,
  lockedPassword,
  hashAsPassword,
  jinjaWithoutHeader,
];

export function adviseOnBoot(subject: CloudInitSubject): Diagnostic[] {
  const own = runRules(cloudInitRules, subject);
  // Either of these is the cause of having no login.
  const namesCause = own.some(({ code }) => code === defaultUserDropped.code || code === lockedPassword.code);
  const shared = runRules(machineRules, machineSubject(subject));
  return [...own, ...shared.filter(({ code }) => code !== 'no-login' || !namesCause)];
}
