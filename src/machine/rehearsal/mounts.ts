import { cleanPath, parentsOf } from '../../formats/unix-path.ts';
import { hasPlaceholder } from '../placeholder.ts';
import type { Filesystem } from './config.ts';
import type { Log } from './log.ts';
import { ownedByRoot, type Tree } from './tree.ts';

/** The mount stage: each filesystem that has a path is mounted there, until the files are written. */
export function mountFilesystems(filesystems: readonly Filesystem[], tree: Tree, log: Log): void {
  for (const filesystem of filesystems) {
    const { path, format = 'none' } = filesystem;
    if (!path?.startsWith('/') || ['', 'none', 'swap'].includes(format) || hasPlaceholder(path)) continue;
    const real = tree.resolve(path, true);
    check(filesystem, cleanPath(path), real, tree, log);
    if (real === '/') continue;
    if (!tree.get(real)) tree.put(real, { type: 'directory', by: 'ignition', mode: 0o755, ...ownedByRoot });
    tree.mount(real);
  }
}

function check(filesystem: Filesystem, path: string, real: string, tree: Tree, log: Log): void {
  const { name, os } = tree.image;
  const stop = (message: string, title: string, value: string | undefined, guess?: true): void => {
    const remedy = { title, beside: 'path', key: 'path', value, ...(guess && { guess }) };
    log.add('bad-mount-path', filesystem, ['path'], message, { remedy });
  };
  const link = [...parentsOf(path), path].find((step) => tree.get(step)?.type === 'link');
  // Flatcar's Ignition knows this one link.
  const isOem = os === 'flatcar' && path === '/usr/share/oem';
  if (path === '/') {
    const message =
      'The root filesystem is mounted already. Mounting it again hides the system, and the boot stops. Leave out `path`.';
    stop(message, 'Remove the path', undefined);
  } else if (link && !isOem) {
    const message = `On ${name} ${link} is a link, and Ignition stops the boot rather than mount through one. Use ${real}.`;
    stop(message, `Change it to ${real}`, real);
  } else if (tree.readOnlyAbove(real) === '/') {
    const message = `${name}'s / is immutable, so Ignition can't make ${path}, and the boot stops. Mount it under /var.`;
    stop(message, `Change it to /var${path}`, `/var${path}`, true);
  }
}
