import { fileNameOf } from '../../formats/file-path.ts';
import { cleanPath } from '../../formats/unix-path.ts';
import { parseEnvironment } from './environment.ts';
import { type Ini, parseIni } from './ini.ts';
import type { Language, Syntax } from './language.ts';
import { keyfileLanguage } from './networking/keyfile.ts';
import { networkdLanguages } from './networking/networkd.ts';
import { quadletOwner } from './quadlet/generator.ts';
import { quadletLanguages } from './quadlet/sections.ts';
import { suffixOf } from './systemd/names.ts';
import { unitLanguages } from './systemd/units.ts';
import { parseToml } from './toml.ts';
import { coreosUpdateConf, flatcarUpdateConf } from './updates/update-conf.ts';
import { zincatiLanguage } from './updates/zincati.ts';

export const unitFolder =
  /^(?:\/(?:etc|run|usr\/(?:local\/)?lib)\/systemd\/(?:system|user)|.*\/\.config\/systemd\/user)\//;
export const networkdFolder = /^\/(?:etc|run|usr\/lib)\/systemd\/network\//;
export const keyfileFolder = /^\/(?:etc|run|usr\/lib)\/NetworkManager\/system-connections\//;

/** A language that we know only the syntax of. */
function plain(name: string, syntax: Syntax, outcome: string, more?: Partial<Language>): Language {
  return {
    name,
    syntax,
    reader: 'The program',
    refusal: { effect: 'unit-fails', outcome },
    sections: new Map(),
    ...more,
  };
}

const unreadable = 'The program that reads it will refuse it.';
const strictJson = plain('JSON', 'json', unreadable);

const byPath: [RegExp, Language][] = [
  [/^\/(etc|run|usr\/lib)\/zincati\/config\.d\/[^/]+\.toml$/, zincatiLanguage],
  [/^\/etc\/flatcar\/update\.conf$/, flatcarUpdateConf],
  [/^\/etc\/coreos\/update\.conf$/, coreosUpdateConf],
  [/^\/etc\/NetworkManager\/system-connections\/[^/.]+(\.(conf|connection|\d+))?$/, keyfileLanguage],
  [new RegExp(`${keyfileFolder.source}[^/]+\\.nmconnection$`), keyfileLanguage],
  [/^\/etc\/docker\/daemon\.json$/, plain('JSON', 'json', 'Docker fails to start.')],
  [
    /(\/containers\/[^/]+\.json|\/\.docker\/config\.json|^\/etc\/cni\/net\.d\/[^/]+\.(conf|conflist|json)|\.ign)$/,
    strictJson,
  ],
  [/\.json$/, { ...strictJson, isLoose: true }],
  [
    /(\.toml|\/containers\/(containers|storage|registries)\.conf(\.d\/[^/]+\.conf)?)$/,
    plain('TOML', 'toml', unreadable),
  ],
  [
    /(\.env|^\/etc\/environment|\/environment\.d\/[^/]+\.conf)$/,
    plain('environment file', 'environment', unreadable, { isLoose: true }),
  ],
];

const fragments = new Map(
  [...unitLanguages.values(), ...quadletLanguages.values(), ...networkdLanguages.values()].map(
    (language): [Language, Language] => [language, { ...language, isFragment: true }],
  ),
);

/** The language of the file at a path on the machine, if we know one. */
export function languageOf(written: string): Language | undefined {
  const path = cleanPath(written);
  const family = familyOf(path);
  const owner = /\/([^/]+)\.d\/[^/]+\.conf$/.exec(path)?.[1];
  // A drop-in for all units of a type is in a folder such as `service.d`.
  const whole = family?.get(suffixOf(owner ? `.${owner}` : fileNameOf(path)));
  if (whole) return owner ? fragments.get(whole) : whole;
  return byPath.find(([pattern]) => pattern.test(path))?.[1];
}

/** The likely language of a file whose path on the machine isn't at hand, going by its name and its sections. */
export function guessLanguage(name: string, text: string): Language | undefined {
  const isNetworkd = /^\[(Match|NetDev)\]/m.test(text) || name.includes('systemd/network/');
  const isZincati = /^\[+(updates|identity|cincinnati|agent)\b/m.test(text) || name.includes('zincati');
  const tail = /(?:[^/]+\.[a-z]+\.d\/)?[^/]+$/.exec(name)?.[0];
  const folders = [
    ...(isNetworkd ? ['systemd/network'] : []),
    ...(isZincati ? ['zincati/config.d'] : []),
    ...(name.endsWith('.nmconnection') ? ['NetworkManager/system-connections'] : []),
    'flatcar',
    'containers/systemd',
    'systemd/system',
    'systemd/network',
  ];
  return folders.map((folder) => languageOf(`/etc/${folder}/${tail}`)).find(Boolean);
}

/** Where a unit that a config lists by name, or one of its drop-ins, is written. */
export function unitPath(name: string, dropin?: string): string {
  const folder = networkdLanguages.has(suffixOf(name)) ? 'network' : 'system';
  return `/etc/systemd/${folder}/${name}${dropin === undefined ? '' : `.d/${dropin}`}`;
}

function familyOf(path: string): ReadonlyMap<string, Language> | undefined {
  if (quadletOwner(path)) return quadletLanguages;
  if (networkdFolder.test(path)) return networkdLanguages;
  return unitFolder.test(path) ? unitLanguages : undefined;
}

/** A text's sections and settings, whichever syntax it has. JSON has none. */
export function settingsIn({ syntax }: Language, text: string): Ini {
  if (syntax === 'toml') return parseToml(text);
  if (syntax === 'environment') return parseEnvironment(text);
  return parseIni(syntax === 'json' ? '' : text, syntax === 'json' ? 'systemd' : syntax);
}
