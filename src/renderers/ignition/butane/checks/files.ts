import { octal } from '../../../../formats/mode.ts';
import { cleanPath, parentsOf } from '../../../../formats/unix-path.ts';
import type { Spec } from '../../../../schemas/ignition/butane/specs.ts';
import type { Report } from '../../report.ts';
import { checkContents } from './contents.ts';
import type { Entry, Storage } from './disks.ts';
import type { Unit } from './units.ts';
import { checkPath } from './values.ts';

const ownerKeys = ['user', 'group'] as const;

export function checkFiles(storage: Storage, units: Unit[], spec: Spec, report: Report): void {
  const { files, directories = [], links = [] } = storage;
  const unitPaths = new Set(units.flatMap(pathsOf));
  const linkPaths = new Set(links.map(({ path }) => path));
  const folderPaths = new Set(directories.map(({ path }) => path));

  function checkEntry(entry: Entry<'files' | 'directories' | 'links'>, at: Report): void {
    const { path = '' } = entry;
    checkPath(path, at.at('path'));
    if (unitPaths.has(path)) {
      at.at('path').error(
        'unit-conflict',
        'A unit or drop-in under `systemd` is written to this path too. Keep one.',
      );
    }
    const link = linkPaths.size > 0 ? parentsOf(path).find((parent) => linkPaths.has(parent)) : undefined;
    if (link)
      at.error(
        'path-through-link',
        `This path goes through the link ${link}. Use the path that the link points to.`,
      );
    for (const key of ownerKeys) {
      const owner = entry[key];
      if (owner?.name && owner.id !== undefined)
        at.at(key).error('id-and-name', `Give the ${key} by \`name\` or by \`id\`, not both.`);
    }
  }

  report.at('files').each(files, (file, at) => {
    checkEntry(file, at);
    checkMode(file.mode, spec, at.at('mode'));
    if (file.overwrite && file.contents?.source === undefined) {
      at.at('overwrite').error(
        'overwrite-without-contents',
        '`overwrite` needs `contents`. For an empty file, set `inline: ""`.',
      );
    }
    if (file.contents) checkContents(file.contents, spec, at.at('contents'));
    at.at('append').each(file.append, (contents, addition) => checkContents(contents, spec, addition));
  });
  report.at('directories').each(directories, (directory, at) => {
    checkEntry(directory, at);
    checkMode(directory.mode, spec, at.at('mode'));
  });
  report.at('links').each(links, (link, at) => {
    checkEntry(link, at);
    if (!link.target && spec.ignition >= 3) at.at('target').error('required', 'A link needs a `target`.');
    else if (link.hard) checkHardLink(link, folderPaths, at);
  });
}

function checkHardLink(link: Entry<'links'>, folderPaths: Set<string | undefined>, report: Report): void {
  const { path, target = '' } = link;
  // Ignition resolves a relative target against the link itself here, not against its folder.
  if (folderPaths.has(cleanPath(target.startsWith('/') ? target : `${path}/${target}`))) {
    report.error('hard-link-to-folder', "A hard link can't point to a folder. Make it a symbolic link.");
  }
  for (const key of ownerKeys) {
    if (link[key])
      report.at(key).warn('hard-link-owner', `A hard link has its target's owner, so \`${key}\` is ignored.`);
  }
}

function checkMode(mode: number | undefined, spec: Spec, report: Report): void {
  if (mode === undefined) return;
  if (mode < 0 || mode > 0o7777) report.error('invalid-mode', 'A mode is between 0000 and 07777, in octal.');
  else if (mode > 0o777 && spec.ignition < 6) {
    const message = `${octal(mode)} has a setuid, setgid or sticky bit, which Ignition 3.${spec.ignition} doesn't apply.`;
    report.warn('special-mode-bits', `${message} They work from fcos 1.7.0 on.`);
  }
}

function pathsOf({ name, contents, dropins = [] }: Unit): string[] {
  const path = `/etc/systemd/system/${name}`;
  const written = dropins.filter((dropin) => dropin.contents).map((dropin) => `${path}.d/${dropin.name}`);
  return contents ? [path, ...written] : written;
}
