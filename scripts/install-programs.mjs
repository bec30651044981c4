import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { fail, findProgram, root, run } from './run.mjs';

/** Installs the Debian packages whose programs are missing, or says exactly what to install. */
export function installDebianPackages(packageOfProgram) {
  const missing = Object.entries(packageOfProgram).filter(([program]) => !findProgram(program));
  if (missing.length === 0) return;
  const packages = missing.map(([, name]) => name);
  const asRoot = process.getuid?.() === 0 ? [] : ['sudo', '-n'];
  const mayInstall =
    findProgram('apt-get') && (!asRoot.length || spawnSync('sudo', ['-n', 'true']).status === 0);
  if (!mayInstall) {
    const programs = missing.map(([program]) => program).join(', ');
    fail(`The tests need these on PATH: ${programs}.\nOn Debian: sudo apt-get install ${packages.join(' ')}`);
  }
  const aptGet = [...asRoot, 'env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq'];
  run(...aptGet, 'update');
  run(...aptGet, 'install', '-y', '--no-install-recommends', ...packages);
}

/** Installs conda-forge packages, each `name` or `name=version`, into a folder. Gives that of their programs. */
export function installCondaPackages(folder, packages, ...flags) {
  const prefix = join(root, folder);
  const records = join(prefix, 'conda-meta');
  const installed = (existsSync(records) ? readdirSync(records) : []).flatMap((file) => [
    file.replace(/(-[^-]+){2}$/, ''),
    file.replace(/-([^-]+)-[^-]+$/, '=$1'),
  ]);
  if (!packages.every((name) => installed.includes(name))) {
    const installer = ['micromamba', 'mamba', 'conda'].find(findProgram);
    if (!installer) fail(`Install micromamba, which fetches these from conda-forge: ${packages.join(', ')}.`);
    run(
      installer,
      'create',
      '--yes',
      '--quiet',
      '--prefix',
      prefix,
      '--channel',
      'conda-forge',
      ...flags,
      ...packages,
    );
  }
  return join(prefix, 'bin');
}

/** Unpacks Debian packages into a folder, for a program whose package would start a daemon if it were installed. */
export function unpackDebianPackages(folder, packages) {
  const [target, partial] = [join(root, folder), join(root, `${folder}.partial`)];
  if (existsSync(target)) return;
  mkdirSync(partial, { recursive: true });
  const script =
    'cd "$0" && apt-get -qq download "$@" && for deb in *.deb; do dpkg -x "$deb" . || exit; done';
  run('sh', '-c', script, partial, ...packages);
  renameSync(partial, target);
}
