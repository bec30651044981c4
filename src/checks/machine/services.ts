import { closestWord } from '../../formats/closest-word.ts';
import { fileNameOf, folderOf } from '../../formats/file-path.ts';
import { rememberLarge } from '../../formats/remember.ts';
import { isInside } from '../../formats/unix-path.ts';
import { inEffect, valueRange } from '../../machine/languages/ini.ts';
import { commandsOf } from '../../machine/languages/systemd/command-line.ts';
import { wordsOf } from '../../machine/languages/words.ts';
import { hasPlaceholder } from '../../machine/placeholder.ts';
import { registersOf } from '../../machine/rehearsal/accounts.ts';
import { Tree } from '../../machine/rehearsal/tree.ts';
import type { CatalogUnit } from '../../machine/units/catalog.ts';
import type { Machine } from '../../schemas/machine.ts';
import type { Rule } from '../rule.ts';
import type { MachineSubject } from './subject.ts';
import { type Supply, supplyOf, textSiteOf } from './supply.ts';

const commandKeys = ['ExecCondition', 'ExecStartPre', 'ExecStart', 'ExecStartPost'];

/** Those that run on the machine's own root, and that no condition holds back until all is there. */
function plainServices({ catalog }: Supply): CatalogUnit[] {
  const isSpecial =
    /^(Condition(Path|File|Dir)|Assert|Root(Directory|Image)|Bind|MountImages|Extension|DynamicUser)/;
  return [...catalog.units.values()].filter(
    ({ state, hasUnseenText, settings }) =>
      state !== 'masked' &&
      !hasUnseenText &&
      !settings.some(({ key }) => isSpecial.test(key) && key !== 'BindsTo'),
  );
}

export const missingProgram: Rule<MachineSubject> = {
  code: 'missing-program',
  effect: 'unit-fails',
  summary:
    "A unit runs a program that the image doesn't have, and that nothing in the config writes or fetches.",
  fixes: 'Offers the path of a file with that name, or nearly.',
  check(subject) {
    const supply = supplyOf(subject);
    const settings = (supply.isOpen ? [] : plainServices(supply)).flatMap((unit) =>
      commandKeys
        .flatMap((key) => inEffect(unit.settings, 'Service', key))
        .map((setting) => ({ unit, setting })),
    );
    if (settings.length === 0) return [];
    const programs = new Programs(subject.machine, supply);
    return settings.flatMap(({ unit, setting }) =>
      commandsOf(setting.value).flatMap(({ prefixes, program, words: [word] }) => {
        if (/[-|]/.test(prefixes) || !programs.lacks(program)) return [];
        const [site, range] = [textSiteOf(subject, setting), valueRange(setting, word)];
        const meant = programs.meantBy(program);
        const message = `${supply.image.name} has no ${program}, and nothing here writes it, so ${unit.name} fails.${meant ? ` Did you mean ${meant}?` : ''}`;
        const splices = [{ ...range, insert: word.raw.replace(program, () => meant ?? '') }];
        const fix = meant ? { title: `Change it to ${meant}`, splices, guess: true as const } : undefined;
        return site.isSample(range) ? [] : site.finding(range, message, fix);
      }),
    );
  },
};

class Programs {
  private readonly tree: Tree;
  private readonly written: Set<string>;
  /** Links and mounts, behind which anything may lie. */
  private readonly opaquePaths: string[];
  private mentions?: string;

  constructor(
    private readonly machine: Machine,
    private readonly supply: Supply,
  ) {
    const { entries, disks = [] } = machine;
    this.tree = new Tree(supply.image);
    this.written = new Set(entries.map(({ path }) => this.tree.resolve(path)));
    this.opaquePaths = [
      ...entries.flatMap(({ type, path }) =>
        type === 'link' || path === '/etc/fstab' ? path.replace('/etc/fstab', '/') : [],
      ),
      ...disks.flatMap(({ areas }) =>
        areas.flatMap(({ mountPath = '/', field }) => (field && mountPath !== '/' ? mountPath : [])),
      ),
      ...supply.catalog.all.flatMap(({ settings }) =>
        inEffect(settings, 'Mount', 'Where').map(({ value }) => value),
      ),
    ];
  }

  lacks(program: string): boolean {
    const { image } = this.supply;
    if (hasPlaceholder(program) || (program.includes('/') && !program.startsWith('/'))) return false;
    // systemd looks for a bare name in /usr/local/bin and /usr/bin.
    const path = this.tree.resolve(program.startsWith('/') ? program : `/usr/local/bin/${program}`);
    if (
      this.written.has(path) ||
      this.opaquePaths.some((opaque) => isInside(path, this.tree.resolve(opaque)))
    )
      return false;
    const isSystemProgram = !program.includes('/') || /^\/usr\/s?bin\/[^/]+$/.test(path);
    if (isSystemProgram)
      return (
        image.lacks.includes(fileNameOf(path)) && (program.includes('/') || !this.isMentioned('/usr/local'))
      );
    const isOurs = image.empty.some((directory) => isInside(path, directory));
    if (!isOurs && !(isInside(path, '/etc') && this.meantBy(program))) return false;
    const [, top = '', second = ''] = program
      .replace(/^\/(usr|var)(?=\/(local|opt|home|srv|mnt)\/)/, '')
      .split('/');
    const directory = second === fileNameOf(program) ? `/${top}` : `/${top}/${second}`;
    return (
      !this.isMentioned(fileNameOf(program)) && !this.isMentioned(directory) && !this.isMentioned(`/${top}`)
    );
  }

  meantBy(program: string): string | undefined {
    const paths = this.machine.entries.flatMap(({ type, path }) => (type === 'directory' ? [] : path));
    const name = fileNameOf(program);
    const beside = paths.filter((path) => folderOf(path) === folderOf(program)).map(fileNameOf);
    const near =
      beside.find((other) => other === `${name}.sh` || `${other}.sh` === name) ?? closestWord(name, beside);
    return paths.find((path) => fileNameOf(path) === name) ?? (near && folderOf(program) + near);
  }

  /** A command or a script names it, other than by running it, and so may well put it there. */
  private isMentioned(name: string): boolean {
    this.mentions ??= this.supply.scripts.join('\n').replace(/^Exec\w+=\S*/gm, '');
    // `/opt` alone is unpacked into, but `/opt/other` is another matter.
    const end = /^\/[^/]+$/.test(name) ? '/?(?![\\w/-])' : '(?![\\w-])';
    return new RegExp(name.replace(/[^\w/]/g, '\\$&') + end).test(this.mentions);
  }
}

const addsAccount = rememberLarge((script: string) =>
  /\b(user|group)add\b|\badduser\b|sysusers|\/etc\/(passwd|group)\b/.test(script),
);

export const missingUser: Rule<MachineSubject> = {
  code: 'missing-user',
  effect: 'unit-fails',
  summary: "A service's `User=` or `Group=` is one that nothing supplies.",
  fixes: 'Offers the nearest name.',
  check(subject) {
    const supply = supplyOf(subject);
    const { entries, users: added, removedUsers = [], groups: addedGroups = [] } = subject.machine;
    const addsAccounts =
      supply.scripts.some(addsAccount) ||
      entries.some(({ path }) => /sysusers\.d|userdb|sssd|nsswitch|^\/etc\/(passwd|group)$/.test(path));
    if (supply.isOpen || addsAccounts) return [];
    const { users, groups } = registersOf(supply.image.accounts);
    for (const name of ['core', ...added.map((user) => user.name)].filter(
      (name) => !removedUsers.includes(name),
    ))
      for (const register of [users, groups]) register.add(name, undefined);
    for (const name of addedGroups) groups.add(name, undefined);

    const registers = { User: users, Group: groups, SupplementaryGroups: groups };
    return plainServices(supply).flatMap((unit) =>
      Object.entries(registers).flatMap(([key, register]) =>
        inEffect(unit.settings, 'Service', key)
          .slice(-1)
          .flatMap((setting) =>
            wordsOf(setting.value).flatMap(({ text: name, ...word }) => {
              // A comment after the name is another rule's business.
              if (/^\d+$/.test(name) || setting.value.includes('#') || !register.lacks(name)) return [];
              const [site, range] = [textSiteOf(subject, setting), valueRange(setting, word)];
              const meant = register.closestTo(name);
              const message = `No ${register === users ? 'user' : 'group'} is called ${name}, so ${unit.name} fails. ${meant ? `Did you mean ${meant}?` : 'Add it to the config.'}`;
              const fix = meant
                ? {
                    title: `Change it to ${meant}`,
                    splices: [{ ...range, insert: meant }],
                    guess: true as const,
                  }
                : undefined;
              return site.isSample(range) ? [] : site.finding(range, message, fix);
            }),
          ),
      ),
    );
  },
};
