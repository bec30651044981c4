import { isInside } from '../../formats/unix-path.ts';
import type { Remedy } from '../../schemas/machine.ts';
import type { Image } from '../images/image.ts';
import { hasPlaceholder } from '../placeholder.ts';
import type { Registers } from './accounts.ts';
import type { Node } from './config.ts';
import type { Log } from './log.ts';
import { type Inode, type Tree, targetPath } from './tree.ts';

/** Reports what keeps a directory, file or link from being made at its real path. */
export function checkPlace(node: Node, path: string, tree: Tree, log: Log): void {
  const { image } = tree;
  const existing = tree.get(path);
  const readOnly = tree.readOnlyAbove(path);
  const obstacle = tree.obstacleAbove(path);
  const hidden = image.hidden.find((directory) => isInside(path, directory) && path !== directory);
  const leadsTo = existing?.type === 'link' ? tree.resolve(path, true) : undefined;

  if (node.type === 'directory' && leadsTo && tree.get(leadsTo)?.type === 'directory' && !node.overwrite) {
    const message = `On ${image.name} ${node.path} is a link, where Ignition wants a directory, so the boot stops. Use ${leadsTo}.`;
    const remedy = { title: `Change it to ${leadsTo}`, beside: 'path', key: 'path', value: leadsTo };
    log.add('path-conflict', node, ['path'], message, { remedy });
  } else if (readOnly) {
    // A placeholder right under it may stand for a directory that is writable.
    if (hasPlaceholder(path.slice(readOnly.length).split('/').find(Boolean) ?? '')) return;
    log.add('read-only-path', node, ['path'], readOnlyMessage(node.path, path, readOnly, image));
  } else if (obstacle) {
    const message = `${obstacle} is a file, so nothing can be made inside it, and the boot stops.`;
    log.add('path-conflict', node, ['path'], message);
  } else if (existing && !node.overwrite && !accepts(existing, node, path, tree)) {
    const remedy: Remedy = { title: 'Overwrite it', beside: 'path', key: 'overwrite', value: true };
    // Overwriting needs contents, and would take all that a directory holds.
    const isSafe = existing.type !== 'directory' && (node.type !== 'file' || Boolean(node.contents?.source));
    log.add(
      'needs-overwrite',
      node,
      ['path'],
      existsMessage(node, existing, isSafe, image),
      isSafe ? { remedy } : {},
    );
  } else if (hidden && !tree.isMounted(path)) {
    const message = `The running system mounts another filesystem over ${hidden}, which hides ${node.path}. Use /etc or /var, or have a unit make it.`;
    log.add('hidden-path', node, ['path'], message, { effect: 'no-effect' });
  }
}

/** Whether Ignition goes on with what is there, without `overwrite`. */
function accepts(existing: Inode, node: Node, path: string, tree: Tree): boolean {
  if (node.type !== 'link') return existing.type === node.type && !node.contents?.source;
  const target = node.target ?? '';
  if (node.hard) return existing === tree.get(tree.resolve(`/${target}`));
  // Ignition compares the targets as text, but releases spell one target in several ways.
  return existing.type === 'link' && targetPath(path, existing.target ?? '') === targetPath(path, target);
}

function existsMessage({ path, type }: Node, existing: Inode, canOverwrite: boolean, image: Image): string {
  const what = existing.type === type ? path : `a ${existing.type} at ${path}`;
  const makers = { image: `${image.name} ships`, useradd: 'useradd has made', ignition: 'Ignition has made' };
  const otherwise =
    existing.type === 'link' ? 'Give it whole contents, with `overwrite: true`.' : 'Choose another path.';
  return `${makers[existing.by]} ${what}, and Ignition stops the boot rather than replace it. ${canOverwrite ? 'Set `overwrite: true`.' : otherwise}`;
}

function readOnlyMessage(written: string, real: string, readOnly: string, image: Image): string {
  if (readOnly === '/')
    return `${image.name}'s / is immutable, so Ignition can't make /${real.split('/')[1]}, and the boot stops. Use /var${real}.`;
  const where = real === written ? `${written} is under /usr` : `${written} leads into /usr`;
  return `${where}, which is read-only, so the boot stops. Use ${writablePlace(real, image)}.`;
}

function writablePlace(path: string, { programDirectory }: Image): string {
  const [, program] = /^\/usr(?:\/local)?\/s?bin(\/.+|)$/.exec(path) ?? [];
  if (program !== undefined) return `${programDirectory}${program}`;
  const [, setting] = /^\/usr\/lib(?:64)?(\/(?:systemd|udev|[\w-]+\.d)\/.+)$/.exec(path) ?? [];
  return setting ? `/etc${setting}` : '/opt for programs and data, or /etc for settings';
}

/** Says it once for each name. A missing user's own group comes with that user. */
export function checkOwners(node: Node, { users, groups }: Registers, log: Log): void {
  for (const [key, register] of [
    ['user', users],
    ['group', groups],
  ] as const) {
    const name = node[key]?.name;
    if (!name || !register.lacks(name)) continue;
    const meant = register.closestTo(name);
    const advice = /^\d+$/.test(name)
      ? 'A number goes under `id`.'
      : meant
        ? `Did you mean ${meant}?`
        : `Add it under \`passwd\`, or give an \`id\`.`;
    const message = `No ${key} is called ${name} when Ignition makes ${node.path}, so the boot stops. ${advice}`;
    log.add('unknown-owner', node, [key, 'name'], message, { missingFrom: 'passwd' });
    for (const mended of new Set([register, groups])) mended.add(name, undefined);
  }
}
