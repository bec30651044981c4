import { wordList } from '../../formats/word-list.ts';
import { nodeAt, textAt, type YamlNode } from '../../formats/yaml/nodes.ts';
import {
  type Boot,
  commandsAt,
  itemsAt,
  keepsDefaultUser,
  namesIn,
  switchAt,
  userKey,
} from '../../schemas/cloud-init/boot.ts';
import type { Rule } from '../rule.ts';
import { setAt } from '../site.ts';
import { type CloudInitSubject, isPartial, siteAt } from './subject.ts';

/** What the usual images call their default user, whom cloud-init creates along with the others. */
const defaultUsers = wordList('ubuntu debian fedora centos rocky almalinux cloud-user ec2-user');

/** Accounts that images have. To list one only adds keys or members to it. */
const shipped =
  wordList(`root nobody nogroup www-data daemon bin sys adm admin sudo wheel users staff backup operator
  mail games audio video dialout disk plugdev netdev lxd kvm syslog systemd-journal`);

/** Accounts that come with a package, by that package's name. */
const packaged = Object.entries({
  postgres: /^postgresql(-?\d+)?(-server)?$/,
  mysql: /^(mysql|mariadb)-server$/,
  redis: /^redis(-server)?$/,
  docker: /^docker(\.io|-ce)?$/,
  nginx: /^nginx$/,
  caddy: /^caddy$/,
  haproxy: /^haproxy$/,
  prometheus: /^prometheus$/,
  grafana: /^grafana$/,
});

export const ownerNotYetThere: Rule<CloudInitSubject> = {
  code: 'owner-not-yet-there',
  effect: 'unit-fails',
  summary:
    "A file's owner comes from `users`, `groups`, a package or `runcmd`, after files are written. It stays root's, and no later file is written.",
  fixes: 'Sets `defer`, unless only `runcmd` makes the owner.',
  check(subject) {
    const { root, machine, pathOf } = subject.boot;
    const later = madeAfterFiles(subject.boot);
    const madeLast = (name: string): boolean =>
      !isPartial(subject) && !later.includes(name) && !isThereEarly(root, name) && isMadeByRuncmd(root, name);
    return machine.entries.flatMap((entry) => {
      const path = pathOf({ of: 'entry', entry });
      const owners = [entry.user ?? [], entry.group ?? []].flat();
      const last = owners.find(madeLast);
      const owner =
        last ?? (switchAt(root, ...path, 'defer') ? undefined : owners.find((name) => later.includes(name)));
      if (!owner) return [];
      const message = `${owner} doesn't exist yet when ${entry.path} is written, so cloud-init fails there and skips the files after it.`;
      const { place } = siteAt(subject, [...path, 'owner']);
      if (last)
        return [
          { ...place, message: `${message} runcmd comes after even deferred files, so use chown there.` },
        ];
      return [
        { ...place, message, fix: setAt(siteAt(subject, [...path, 'defer']), 'Write it late (defer)', true) },
      ];
    });
  },
};

export const homeMadeForRoot: Rule<CloudInitSubject> = {
  code: 'home-made-for-root',
  summary:
    "A file is written into a home before its user is created. The home is then root's, and the user can't write to it.",
  fixes: 'Sets `defer`.',
  check(subject) {
    const { root, text, machine, pathOf } = subject.boot;
    if (/\bchown\b/.test(text)) return [];
    const isMade = (name: string): boolean =>
      keepsDefaultUser(root) || machine.users.some((user) => user.name === name);
    const later = usersMadeLater(subject.boot).filter(isMade);
    const livesElsewhere = (name: string): boolean =>
      itemsAt(root, 'users').some(
        (user) =>
          textAt(user, 'name') === name &&
          ['homedir', 'no_create_home', 'system'].some((key) => nodeAt(user, userKey(user, key))),
      );
    return machine.entries.flatMap((entry) => {
      const path = pathOf({ of: 'entry', entry });
      const name = /^\/home\/([^/]+)\//.exec(entry.path)?.[1] ?? '';
      // A file that names that user as its owner has the other rule's advice, with the same fix.
      const isOwned = [entry.user, entry.group].includes(name);
      if (!later.includes(name) || isOwned || livesElsewhere(name) || switchAt(root, ...path, 'defer'))
        return [];
      const message = `${name} doesn't exist yet when this is written, so /home/${name} is made for root, and ${name} can't write to it.`;
      const fix = setAt(siteAt(subject, [...path, 'defer']), 'Write it late (defer)', true);
      return [{ ...siteAt(subject, [...path, 'path']).place, message, fix }];
    });
  },
};

function usersMadeLater({ root, machine }: Boot): string[] {
  return [...defaultUsers, ...machine.users.map(({ name }) => name)].filter(
    (name) => !isThereEarly(root, name),
  );
}

/** The users and groups that are made after the first files, and before the deferred ones. */
function madeAfterFiles(boot: Boot): string[] {
  const { root } = boot;
  const packages = namesIn(nodeAt(root, 'packages'));
  const others = [
    ...namesIn(nodeAt(root, 'groups')),
    ...packaged.flatMap(([name, pattern]) => (packages.some((one) => pattern.test(one)) ? name : [])),
  ];
  return [...usersMadeLater(boot), ...others.filter((name) => !isThereEarly(root, name))];
}

function isThereEarly(root: YamlNode | undefined, name: string): boolean {
  const mayMake = (line: string): boolean =>
    /\b(useradd|adduser|groupadd|addgroup|install)\b/.test(line) && line.includes(name);
  return shipped.includes(name) || commandsAt(root, 'bootcmd').some(mayMake);
}

/** A command that makes it whatever there is, and so not one behind `id name ||`. */
function isMadeByRuncmd(root: YamlNode | undefined, name: string): boolean {
  return commandsAt(root, 'runcmd').some(
    (line) => /^(sudo )?(useradd|groupadd) [^|;&\n]*$/.test(line.trim()) && line.trim().endsWith(` ${name}`),
  );
}
