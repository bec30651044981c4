import { fileNameOf } from '../formats/file-path.ts';
import { cloudInitKeys, cloudInitMark, type Dialect, sharedKeys, wrappingOf } from '../schemas/user-data.ts';
import type { InputFile } from './importer.ts';

const anyHeader = /^\uFEFF?(?:[ \t]*(?:#.*|---)?\r?\n){0,20}?[ \t]*# ?cloud-config[ \t]*\r?$/m;
const configName = /^[^.]*$|\.(ya?ml|tmpl|tftpl|tpl|template|cfg|conf|config|txt)$/i;
/** Not `.cfg`, since the files of `/etc/cloud/cloud.cfg.d` need no header. */
const userDataName = /^(user[-_]?data|cloud[-_]?(init|config))(\.ya?ml)?$/i;

type Candidate = Pick<InputFile, 'path' | 'text' | 'prefersCloudInit'>;

/** Whose cloud-config a file is, if it is one. It is CoreOS's unless its text or the user says otherwise. */
export function dialectOf(file: Candidate, isAlone: boolean): Dialect | undefined {
  const dialect = dialectByText(file, isAlone);
  if (dialect !== 'either') return dialect;
  return file.prefersCloudInit ? 'cloud-init' : 'coreos';
}

export function dialectByText({ path, text }: Candidate, isAlone: boolean): Dialect | 'either' | undefined {
  if (text === undefined || path.endsWith('.tf')) return undefined;
  if (wrappingOf(text)) return isAlone || mayBeUserData(path, text) ? 'cloud-init' : undefined;
  if (!isCloudConfig(path, text, isAlone)) return undefined;
  const keys = topLevelKeys(text);
  if (keys.includes('coreos')) return 'coreos';
  const isCloudInit =
    keys.some((key) => cloudInitKeys.has(key)) ||
    (keys.includes('users') && /^ {2,4}(sudo|lock[-_]passwd):/m.test(text)) ||
    text.split(/\r?\n/, 5).includes(cloudInitMark);
  return isCloudInit ? 'cloud-init' : 'either';
}

/** An email is a multipart archive too. */
function mayBeUserData(path: string, text: string): boolean {
  return /#cloud-config|text\/x-shellscript/.test(text) || /user.?data/i.test(fileNameOf(path));
}

/** Among other files, a config without its header needs a key that nothing else has, or a telling name. */
function isCloudConfig(path: string, text: string, isAlone: boolean): boolean {
  if (anyHeader.exec(text.slice(0, 4096))?.index === 0) return true;
  if (text.startsWith('#!') || !(isAlone || configName.test(fileNameOf(path)))) return false;
  const keys = topLevelKeys(text);
  if (keys.some((key) => /^(variant|apiVersion|storage|systemd|passwd)$/.test(key))) return false;
  if (keys.includes('coreos') || keys.includes('write_files')) return true;
  if (userDataName.test(fileNameOf(path)) && keys.some((key) => /^(runcmd|bootcmd|packages)$/.test(key)))
    return true;
  return isAlone && keys.length > 0 && (keys.every((key) => sharedKeys.has(key)) || keys.includes('runcmd'));
}

/** By its lines, since a template or a damaged file isn't YAML. */
function topLevelKeys(text: string): string[] {
  return [...text.matchAll(/^\uFEFF?["']?([A-Za-z][\w-]*)["']? *:(?=\s|$)/gm)].map(([, key = '']) =>
    key.replaceAll('-', '_'),
  );
}
