import { folderOf } from '../../formats/file-path.ts';
import { rememberLarge } from '../../formats/remember.ts';
import { cleanPath } from '../../formats/unix-path.ts';
import { inEffect, valueRange } from '../../machine/languages/ini.ts';
import { commandsOf } from '../../machine/languages/systemd/command-line.ts';
import { wordsOf } from '../../machine/languages/words.ts';
import { registersOf } from '../../machine/rehearsal/accounts.ts';
import type { CatalogUnit, PlacedSetting } from '../../machine/units/catalog.ts';
import { startupOf } from '../../machine/units/startup.ts';
import type { Rule } from '../rule.ts';
import { pathsOf } from './paths.ts';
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
    const programs = pathsOf(subject);
    return settings.flatMap(({ unit, setting }) =>
      commandsOf(setting.value).flatMap(({ prefixes, program, words: [word] }) => {
        if (/[-|]/.test(prefixes) || !programs.lacksProgram(program)) return [];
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

export const missingPath: Rule<MachineSubject> = {
  code: 'missing-path',
  effect: 'unit-fails',
  summary:
    "A unit that starts at boot needs an `EnvironmentFile=`, a `WorkingDirectory=` or a Quadlet's `Volume=` on the host that nothing makes.",
  check(subject) {
    const supply = supplyOf(subject);
    const needs = (supply.isOpen ? [] : plainServices(supply)).flatMap((unit) =>
      pathsNeededBy(unit).filter(({ path }) => pathsOf(subject).lacksData(path)),
    );
    const startups = needs.length > 0 ? startupOf(subject.machine) : [];
    return needs.flatMap(({ unit, setting, path }) => {
      const [site, range] = [textSiteOf(subject, setting), valueRange(setting)];
      const startsAtBoot = startups.some(
        ({ name, when, user }) => name === unit.name && when === 'boot' && !user,
      );
      if (!startsAtBoot || site.isSample(range)) return [];
      const meant = setting.key === 'EnvironmentFile' && pathsOf(subject).meantBy(path);
      const why = setting.key === 'Volume' ? ", and unlike Docker, Podman doesn't" : '';
      const message = `Nothing here makes ${path}${why}, so ${unit.name} fails. ${meant ? `Did you mean ${meant}?` : 'Add it to the config.'}`;
      return site.finding(range, message);
    });
  },
};

/** A `-` before a path makes it optional, and a volume with a mere name is made on demand. */
function pathsNeededBy(unit: CatalogUnit): { unit: CatalogUnit; setting: PlacedSetting; path: string }[] {
  const { settings, quadlet } = unit;
  const ofContainer = (key: string): PlacedSetting[] => (quadlet ? inEffect(settings, 'Container', key) : []);
  return [
    ...inEffect(settings, 'Service', 'EnvironmentFile'),
    ...inEffect(settings, 'Service', 'WorkingDirectory').slice(-1),
    ...ofContainer('EnvironmentFile'),
    ...ofContainer('Volume'),
  ].flatMap((setting) => {
    const { section, key, value } = setting;
    const isBeside = section === 'Container' && key === 'EnvironmentFile' && /^[\w.]/.test(value);
    const folder = quadlet && isBeside ? folderOf(quadlet.file.path) : '';
    const path = key === 'Volume' ? (/^[^:]*(?=:)/.exec(value)?.[0] ?? '') : folder + value;
    return /^\/[\w./-]+$/.test(path) ? { unit, setting, path: cleanPath(path) } : [];
  });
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
