import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

export function run(program: string, args: string[], options = {}) {
  const { error, status, stdout, stderr } = spawnSync(program, args, {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    ...options,
  });
  if (error) throw error;
  return { status, stdout, stderr };
}

function inFolder<Result>(files: Record<string, string>, use: (folder: string) => Result): Result {
  const folder = mkdtempSync(join(tmpdir(), 'kindling-files-'));
  try {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), text);
    }
    return use(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** What `systemd-analyze verify` prints about some units. With `debug`, that includes all it has read. */
export function verifyUnits(units: Record<string, string>, level = 'info'): string {
  return inFolder(units, (folder) => {
    const paths = Object.keys(units).map((name) => join(folder, name));
    const env = { ...process.env, SYSTEMD_LOG_LEVEL: level, SYSTEMD_UNIT_PATH: folder };
    const { stdout, stderr } = run('systemd-analyze', ['verify', '--man=no', ...paths], { env });
    return (stderr + stdout).replaceAll(`${folder}/`, '');
  });
}

/** The services that Podman's generator makes of some Quadlets, by name. */
export function generateServices(quadlets: Record<string, string>): Record<string, string> {
  // One file that it can't parse has it drop that whole folder.
  const apart = Object.fromEntries(
    Object.entries(quadlets).map(([name, text], at) => [`${at}/${name}`, text]),
  );
  return inFolder(apart, (folder) => {
    const env = { QUADLET_UNIT_DIRS: folder, PODMAN: '/bin/true' };
    const { stdout } = run(resolve('.tools/podman/libexec/podman/quadlet'), ['-dryrun', '-no-kmsg-log'], {
      env,
    });
    return Object.fromEntries(
      [...stdout.matchAll(/^---(.+)---\n((?:(?!---).*\n)*)/gm)].map(([, name, text]) => [name, text]),
    );
  });
}

/** A keyfile as NetworkManager writes it back, or `undefined` where it refuses the profile. */
export function rereadKeyfile(input: string): string | undefined {
  const root = resolve('.tools/network-manager');
  const triplet = `${process.arch === 'arm64' ? 'aarch64' : 'x86_64'}-linux-gnu`;
  const env = { LD_LIBRARY_PATH: `${root}/usr/lib/${triplet}:${root}/lib/${triplet}`, LC_ALL: 'C.UTF-8' };
  const { status, stdout, stderr } = run(
    `${root}/usr/bin/nmcli`,
    ['--offline', 'connection', 'modify', 'connection.zone', 'z'],
    { input, env },
  );
  if (status === 127) throw new Error(stderr);
  return status === 0 ? stdout.replace(/^uuid=.*\n/m, '') : undefined;
}
