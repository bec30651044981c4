import type { ClcConfig } from '../../../../schemas/ignition/clc/config.ts';
import type { ClcDirectory, ClcFile, ClcLink } from '../../../../schemas/ignition/clc/files.ts';
import type { Report } from '../../report.ts';
import type { Dialect } from '../dialects.ts';
import { respellUrl } from '../go-text.ts';
import { checkAbsolute, checkUrl, checkVerification } from './common.ts';

export function checkFiles(
  { storage = {} }: ClcConfig,
  strict: boolean,
  dialect: Dialect,
  report: Report,
): void {
  const filesystems = new Set(['root', ...(storage.filesystems ?? []).map(({ name }) => name)]);

  report.at('files').each(storage.files, (file, report) => {
    checkNode(file, filesystems, dialect, report);
    checkContents(file, dialect, report.at('contents'));
    // Provider 0.11 only remarks on this for a file that is appended to, yet strict mode counts remarks.
    const mayLackMode = file.append && dialect.spec === 3 && !strict;
    if (file.mode !== undefined || !mayLackMode) checkMode(file.mode, '0644', dialect, report.at('mode'));
    if (file.append && file.overwrite) {
      report.at('overwrite').error('conflict', "A file can't be both appended to and overwritten.");
    }
  });
  report.at('directories').each(storage.directories, (directory, report) => {
    checkNode(directory, filesystems, dialect, report);
    checkMode(directory.mode, '0755', dialect, report.at('mode'));
  });
  report.at('links').each(storage.links, (link, report) => {
    checkNode(link, filesystems, dialect, report);
    if (!link.hard && !dialect.allowsRelativeLinks) checkAbsolute(link.target, dialect, report.at('target'));
  });
}

function checkNode(
  node: ClcFile | ClcDirectory | ClcLink,
  filesystems: ReadonlySet<string | undefined>,
  dialect: Dialect,
  report: Report,
): void {
  const filesystem = node.filesystem || dialect.defaultFilesystem;
  const at = report.at('filesystem');
  if (!filesystem) {
    const message = 'Say which filesystem this is on: usually `filesystem: root`.';
    at.error('required', message, { fix: { title: 'Use root', value: 'root' } });
  } else if (!filesystems.has(filesystem)) {
    const message = `No filesystem in this file is named "${filesystem}". That is fine if another config has it.`;
    at.warn('unknown-filesystem', message);
  }
  checkAbsolute(node.path, dialect, report.at('path'));
  for (const key of ['user', 'group'] as const) {
    if (node[key]?.name && node[key].id !== undefined) {
      report.at(key).error('conflict', `Give the ${key} by name or by ID, not both.`);
    }
  }
}

function checkMode(mode: number | undefined, usual: string, dialect: Dialect, report: Report): void {
  const fix = { title: `Set it to ${usual}`, value: Number.parseInt(usual, 8) };
  if (mode === undefined && dialect.spec === 0) {
    report.advise('mode-unset', 'Without a mode, provider 0.2 makes a file that only root can read.', {
      fix,
    });
  } else if (mode === undefined) {
    report.warn('mode-unset', `There is no mode, so it will be ${usual}. Set one to be sure.`, { fix });
  } else if (mode < 0 || mode > 0o7777) {
    report.error(
      'invalid-mode',
      `A mode is from 0000 to 07777. Write it with a leading zero, as in ${usual}.`,
    );
  }
}

function checkContents({ contents = {} }: ClcFile, dialect: Dialect, report: Report): void {
  const { inline, local, remote = {} } = contents;
  if (local) {
    const message =
      "The Terraform provider can't read local files. Put the text under `inline`, or use Butane.";
    report.at('local').error('local-file', message);
  } else if (inline && remote.url && dialect.spec > 0) {
    report.error('conflict', "A file's contents are either `inline` or `remote`. Remove one.");
  }
  checkUrl(remote.url && respellUrl(remote.url), dialect, report.at('remote', 'url'));
  checkVerification(remote.verification, report.at('remote', 'verification'));
  if (remote.compression && remote.compression !== 'gzip') {
    report.at('remote', 'compression').error('invalid-compression', 'The only compression is gzip.');
  }
}
