import { closestWord } from '../../formats/closest-word.ts';
import { fileNameOf, folderOf } from '../../formats/file-path.ts';
import { rememberEach } from '../../formats/remember.ts';
import { isInside } from '../../formats/unix-path.ts';
import { wordList } from '../../formats/word-list.ts';
import type { Image } from '../../machine/images/image.ts';
import { inEffect } from '../../machine/languages/ini.ts';
import { hasPlaceholder } from '../../machine/placeholder.ts';
import { Tree } from '../../machine/rehearsal/tree.ts';
import type { Machine } from '../../schemas/machine.ts';
import type { MachineSubject } from './subject.ts';
import { type Supply, supplyOf } from './supply.ts';

/** Which paths a machine is sure to lack. */
class Paths {
  private readonly tree: Tree;
  private readonly written: Set<string>;
  /** Links and mounts, behind which anything may lie. */
  private readonly opaquePaths: string[];
  private cachedMentions?: string;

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

  lacksProgram(program: string): boolean {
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
        image.lacks.includes(fileNameOf(path)) &&
        (program.includes('/') || !isMentioned('/usr/local', this.mentions))
      );
    const isOurs = image.empty.some((directory) => isInside(path, directory));
    if (!isOurs && !(isInside(path, '/etc') && this.meantBy(program))) return false;
    return !mayBeMade(program, this.mentions);
  }

  /** A file or a folder that a unit reads, in a place where only the config puts anything. */
  lacksData(path: string): boolean {
    const { entries, users } = this.machine;
    const real = this.tree.resolve(path, true);
    const homes = users.flatMap(({ home }) => home ?? []);
    const isRelated = (other: string): boolean => isInside(real, other) || isInside(other, real);
    // A program that we can't read may make it.
    const hasUnreadProgram = entries.some(
      ({ type, text, mode = 0 }) => type === 'file' && text === undefined && mode & 0o111,
    );
    if (
      hasUnreadProgram ||
      this.tree.get(real) ||
      !isLeftToConfig(real, this.supply.image) ||
      [...this.written].some((written) => isInside(written, real)) ||
      [...this.opaquePaths, ...homes].some((other) => isRelated(this.tree.resolve(other, true)))
    )
      return false;
    // To need a path doesn't make it, but a container may fill the folder that it is given.
    const makers = this.supply.scripts.filter((script) => {
      const [, key, source = ''] = /^(Volume|EnvironmentFile|WorkingDirectory)=([^:\n]*)/.exec(script) ?? [];
      return !key || (key === 'Volume' && real.startsWith(`${this.tree.resolve(source, true)}/`));
    });
    return !mayBeMade(path, mentionsIn(makers));
  }

  private get mentions(): string {
    this.cachedMentions ??= mentionsIn(this.supply.scripts);
    return this.cachedMentions;
  }

  meantBy(program: string): string | undefined {
    const paths = this.machine.entries.flatMap(({ type, path }) => (type === 'directory' ? [] : path));
    const name = fileNameOf(program);
    const beside = paths.filter((path) => folderOf(path) === folderOf(program)).map(fileNameOf);
    const near =
      beside.find((other) => other === `${name}.sh` || `${other}.sh` === name) ?? closestWord(name, beside);
    return paths.find((path) => fileNameOf(path) === name) ?? (near && folderOf(program) + near);
  }
}

export const pathsOf = rememberEach(
  (subject: MachineSubject) => new Paths(subject.machine, supplyOf(subject)),
);

/** The folders of /var that a system or its packages may bring. */
const usualInVar =
  wordList(`account adm cache crash db empty ftp games home kerberos lib local lock log mail mnt nis opt
  preserve roothome run spool srv tmp usrlocal yp`);

/** Homes and their dot files, /usr/local's own folders, and what a container runtime puts in /opt. */
const madeBySystem =
  /^(\/var)?\/(home\/[^/]+(\/\.|$)|root(home)?\/\.|usr\/?local(\/[^/]+)?$|opt\/(cni|containerd|libexec|nvidia)\b)/;

function isLeftToConfig(path: string, { empty, readOnly }: Image): boolean {
  if (madeBySystem.test(path) || readOnly.some((directory) => isInside(path, directory))) return false;
  const inVar = /^\/var\/([^/]+)/.exec(path)?.[1];
  return (
    empty.some((directory) => path.startsWith(`${directory}/`)) ||
    (inVar !== undefined && !usualInVar.includes(inVar)) ||
    /^\/etc\/.+\.env$/.test(path)
  );
}

/** To run a program doesn't put it there. */
function mentionsIn(scripts: readonly string[]): string {
  return scripts.join('\n').replace(/^Exec\w+=\S*/gm, '');
}

/** A command or a script names it or its folder, and so may well put it there. */
function mayBeMade(path: string, mentions: string): boolean {
  const [, top = '', second = ''] = path
    .replace(/^\/(usr|var)(?=\/(local|opt|home|srv|mnt)\/)/, '')
    .split('/');
  const directory = second === fileNameOf(path) ? `/${top}` : `/${top}/${second}`;
  return [fileNameOf(path), directory, `/${top}`].some((name) => isMentioned(name, mentions));
}

function isMentioned(name: string, mentions: string): boolean {
  // `/opt` alone is unpacked into, but `/opt/other` is another matter.
  const end = /^\/[^/]+$/.test(name) ? '/?(?![\\w/-])' : '(?![\\w-])';
  return new RegExp(name.replace(/[^\w/]/g, '\\$&') + end).test(mentions);
}
