import { execFileSync, spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const linux = fileURLToPath(new URL('../../.tools/linux', import.meta.url));
const ignition = '/usr/lib/dracut/modules.d/30ignition/ignition';
const marker = 'FETCHED:';

/** Fetches a config as a first boot does, and prints what Ignition has then. */
const initScript = (fetch: string) => `#!/bin/busybox sh
/bin/busybox --install -s /bin
export PATH=/sbin:/bin
mount -t devtmpfs dev /dev
mount -t proc proc /proc
mount -t sysfs sysfs /sys
insmod /qemu_fw_cfg.ko
${fetch} -stage fetch -config-cache /fetched.json -state-file /state -log-to-stdout
echo "${marker}$(base64 -w 0 /fetched.json)"
poweroff -f
`;

/**
 * Boots a guest of busybox and Ignition with these arguments, from `cwd`, emulated and with no network.
 * `fetch` is the start of the Ignition command. Gives the config that it fetched.
 */
export function configInGuest(args: string[], cwd: string, fetch: string) {
  const [version] = readdirSync(join(linux, 'lib/modules'));
  const folder = mkdtempSync(join(tmpdir(), 'kindling-guest-'));
  const root = join(folder, 'root');
  const add = (from: string, to = from) => {
    mkdirSync(dirname(join(root, to)), { recursive: true });
    copyFileSync(from, join(root, to));
  };
  try {
    add('/bin/busybox');
    add(ignition, '/bin/ignition');
    add(join(linux, 'lib/modules', version, 'kernel/drivers/firmware/qemu_fw_cfg.ko'), '/qemu_fw_cfg.ko');
    for (const library of execFileSync('ldd', [ignition, '/bin/true'], { encoding: 'utf8' }).match(
      /\/\S+(?= \()/g,
    ))
      add(library);
    for (const name of ['dev', 'proc', 'sys', 'run', 'sbin']) mkdirSync(join(root, name));
    writeFileSync(join(root, 'sbin/modprobe'), '#!/bin/sh\n', { mode: 0o755 });
    writeFileSync(join(root, 'init'), initScript(fetch), { mode: 0o755 });
    execFileSync('sh', ['-c', 'find . | busybox cpio -o -H newc >../initrd'], { cwd: root, stdio: 'ignore' });

    const replaced = { '-nic': 'none', '-machine': 'accel=tcg' };
    const offline = args.map((arg, at) => replaced[args[at - 1]] ?? arg);
    const boot = ['-kernel', join(linux, `boot/vmlinuz-${version}`), '-initrd', join(folder, 'initrd')];
    const { stdout, stderr, error } = spawnSync(
      'qemu-system-x86_64',
      [...offline, ...boot, '-append', 'console=ttyS0 quiet panic=-1', '-no-reboot'],
      { cwd, encoding: 'utf8', timeout: 200_000 },
    );
    const fetched = new RegExp(`${marker}(\\S+)`).exec(stdout ?? '')?.[1];
    if (!fetched) throw new Error(`The guest fetched no config.\n${error ?? ''}${stderr}${stdout}`);
    return JSON.parse(Buffer.from(fetched, 'base64').toString());
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
