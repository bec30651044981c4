import { execFileSync, spawnSync } from 'node:child_process';
import {
  chmodSync,
  chownSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Image } from '../../src/machine/images/image.ts';

const ignition = '/usr/lib/dracut/modules.d/30ignition/ignition';

/** What the account tools, Ignition and systemctl keep for themselves. */
const bookkeeping =
  /^\/etc\/(\.pwd\.lock|(passwd|group|g?shadow|sub[ug]id)-?|\.ignition-result\.json|systemd\/system-preset.*)$/;

const shippedText = 'shipped\n';

/** A folder that is laid out as an image is, for the real programs to work on. */
export class ScratchRoot {
  private readonly folder = mkdtempSync(join(tmpdir(), 'kindling-boot-'));
  private readonly root = join(this.folder, 'root');

  constructor({ nodes, accounts }: Image) {
    if (process.getuid() !== 0) throw new Error('Ignition changes owners, so this test has to run as root.');
    // Ignition writes a user's keys as that user.
    chmodSync(this.folder, 0o755);
    for (const [path, node] of nodes) {
      mkdirSync(this.root + (node.type === 'directory' ? path : dirname(path)), { recursive: true });
      if (node.type === 'link') symlinkSync(node.target, this.root + path);
      if (node.type === 'file') writeFileSync(this.root + path, shippedText);
    }
    const users = [...accounts.users.inEtc];
    const groups = [...accounts.groups.inEtc].map(([name, id], index) => [name, id ?? 900 + index]);
    const homeOf = (name) => (name === 'root' ? '/root' : `${accounts.homes}/${name}`);
    const lines = (rows, line) => rows.map((row) => `${line(...row)}\n`).join('');
    this.write({
      'root/etc/passwd': lines(users, (name, id) => `${name}:x:${id}:${id}::${homeOf(name)}:/bin/bash`),
      'root/etc/shadow': lines(users, (name) => `${name}:*:19000:0:::::`),
      'root/etc/group': lines(groups, (name, id) => `${name}:x:${id}:`),
      'root/etc/gshadow': lines(groups, (name) => `${name}:*::`),
      'root/etc/subuid': '',
      'root/etc/subgid': '',
      'root/etc/login.defs': 'USERGROUPS_ENAB yes\n',
      'root/etc/default/useradd': `HOME=${accounts.homes}\nGROUP=0\n`,
      'root/etc/selinux/config': 'SELINUXTYPE=targeted\n',
      'root/usr/lib/systemd/system-preset/99-default.preset': 'disable *\n',
      ...Object.fromEntries(accounts.skeleton.map((name) => [`root/etc/skel/${name}`, shippedText])),
      'system/base.d/base.ign': JSON.stringify({
        ignition: { version: '3.0.0' },
        passwd: { users: accounts.baseUsers },
      }),
      // There is no SELinux policy, and no device to mount.
      'bin/setfiles': '#!/bin/sh\n',
      'bin/mount': '#!/bin/sh\n',
    });
    for (const name of ['setfiles', 'mount']) chmodSync(join(this.folder, 'bin', name), 0o755);
    for (const [name, id] of users.filter(([, id]) => id > 0)) {
      for (const path of ['', '/.ssh']) chownSync(this.root + homeOf(name) + path, id, id);
    }
  }

  /** Runs every stage that needs no disk. Gives the one that fails, with its last words. */
  boot(config: object): { stage: string; said: string } | undefined {
    this.write({ 'config.ign': JSON.stringify(config) });
    const inFolder = (name) => join(this.folder, name);
    const env = {
      PATH: `${inFolder('bin')}:/usr/sbin:/usr/bin`,
      IGNITION_CONFIG_FILE: inFolder('config.ign'),
      IGNITION_SYSTEM_CONFIG_DIR: inFolder('system'),
    };
    const files = [
      '-config-cache',
      inFolder('cache'),
      '-state-file',
      inFolder('state'),
      '-neednet',
      inFolder('neednet'),
    ];
    for (const stage of ['fetch-offline', 'mount', 'files']) {
      const options = ['-platform', 'file', '-stage', stage, '-root', this.root, ...files, '-log-to-stdout'];
      const { status, stdout, error } = spawnSync(ignition, options, { env, encoding: 'utf8' });
      if (error) throw error;
      if (status !== 0) return { stage, said: stdout.match(/^CRITICAL.*/gm)?.join('\n') };
    }
    return undefined;
  }

  /** As systemd does on a first boot. Gives the links in `.wants` and `.requires`, as `wanter name`. */
  applyPresets(): string[] {
    execFileSync('systemctl', ['--root', this.root, '--preset-mode=enable-only', 'preset-all'], {
      stdio: 'pipe',
    });
    const links = [...this.snapshot().keys()].map((path) => /([^/]+)\.(?:wants|requires)\/(.+)/.exec(path));
    return links.flatMap((match) => (match ? `${match[1]} ${match[2]}` : [])).sort();
  }

  snapshot(path = '', found = new Map()) {
    for (const name of readdirSync(this.root + path)) {
      const inner = `${path}/${name}`;
      if (bookkeeping.test(inner)) continue;
      const stats = lstatSync(this.root + inner);
      const owner = { user: stats.uid, group: stats.gid };
      if (stats.isSymbolicLink())
        found.set(inner, { type: 'link', target: readlinkSync(this.root + inner), ...owner });
      else {
        const text = stats.isFile() ? readFileSync(this.root + inner, 'utf8') : undefined;
        found.set(inner, {
          type: stats.isFile() ? 'file' : 'directory',
          mode: stats.mode & 0o7777,
          text,
          ...owner,
        });
      }
      if (stats.isDirectory()) this.snapshot(inner, found);
    }
    return found;
  }

  /** `database` is `passwd` or `group`. */
  idOf(database: string, name: string): number {
    const line = new RegExp(`^${name}:x:(\\d+)`, 'm').exec(
      readFileSync(join(this.root, 'etc', database), 'utf8'),
    );
    return Number(line?.[1] ?? name);
  }

  remove() {
    rmSync(this.folder, { recursive: true });
  }

  private write(files: Record<string, string>) {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(this.folder, path)), { recursive: true });
      writeFileSync(join(this.folder, path), text);
    }
  }
}
