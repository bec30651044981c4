import { rememberEach } from '../../formats/remember.ts';
import { cleanPath, isInside, parentsOf } from '../../formats/unix-path.ts';
import type { Image } from '../images/image.ts';

export interface Inode {
  type: 'file' | 'directory' | 'link';
  /** Who made it. What the image brings has no known mode, owner or bytes. */
  by: 'image' | 'useradd' | 'ignition';
  mode?: number;
  /** A name, or an id in digits. */
  user?: string;
  group?: string;
  bytes?: Uint8Array;
  target?: string;
}

export const ownedByRoot = { user: 'root', group: 'root' } as const;

const shippedBy = rememberEach(treeOf);

/** The machine's directory tree while Ignition writes to it. Methods take real paths, as `resolve` gives them. */
export class Tree {
  /** What has been made or changed. A hard link shares its target's inode. */
  readonly written = new Map<string, Inode>();
  /** What the image had, and lost to `overwrite`, with all that was inside. */
  readonly removed: string[] = [];
  /** Where the config's filesystems are mounted. */
  readonly mounts: string[] = [];
  private readonly shipped: Map<string, Inode>;

  constructor(readonly image: Image) {
    this.shipped = new Map(shippedBy(image));
  }

  get(path: string): Inode | undefined {
    return path === '/'
      ? { type: 'directory', by: 'image' }
      : (this.written.get(path) ?? this.shipped.get(path));
  }

  /** Follows the links on the way to a path, and with `last`, one at its end too. */
  resolve(path: string, last = false, hops = 0): string {
    const clean = cleanPath(path);
    const steps = last ? [...parentsOf(clean), clean] : parentsOf(clean);
    const link = steps.find((step) => this.get(step)?.type === 'link');
    if (link === undefined || hops > 40) return clean;
    return this.resolve(
      targetPath(link, this.get(link)?.target ?? '') + clean.slice(link.length),
      last,
      hops + 1,
    );
  }

  /** The inode at a path, to be changed. */
  open(path: string): Inode | undefined {
    const found = this.get(path);
    if (found && !this.written.has(path)) this.written.set(path, { ...found });
    return this.written.get(path);
  }

  /** Adds the directories above it too, for root. */
  put(path: string, inode: Inode): Inode {
    for (const parent of parentsOf(path)) {
      if (!this.get(parent))
        this.written.set(parent, { type: 'directory', by: 'ignition', mode: 0o755, ...ownedByRoot });
    }
    this.written.set(path, inode);
    return inode;
  }

  /** With all that is inside it. */
  remove(path: string): void {
    const isDirectory = this.get(path)?.type === 'directory';
    if (this.shipped.has(path)) this.removed.push(path);
    for (const nodes of [this.written, this.shipped]) {
      const doomed = isDirectory ? [...nodes.keys()].filter((other) => isInside(other, path)) : [path];
      for (const other of doomed) nodes.delete(other);
    }
  }

  /** The image's directories are made again on a new filesystem, but its files are out of reach. */
  mount(path: string): void {
    this.mounts.push(path);
    for (const [other, { type }] of this.shipped) {
      if (type === 'file' && isInside(other, path)) this.shipped.delete(other);
    }
  }

  /** The file that stands where a directory above the path must be. */
  obstacleAbove(path: string): string | undefined {
    return parentsOf(path).find((parent) => this.get(parent)?.type === 'file');
  }

  /** The directory that keeps a path from being written. */
  readOnlyAbove(path: string): string | undefined {
    if (this.isMounted(path)) return undefined;
    const isNewAtTop = this.image.isRootImmutable && !this.get(parentsOf(path)[0] ?? path);
    return isNewAtTop ? '/' : this.image.readOnly.find((directory) => isInside(path, directory));
  }

  isMounted(path: string): boolean {
    return this.mounts.some((mount) => isInside(path, mount));
  }

  /** Nothing is at this path, and the image can't have anything there. */
  isSurelyMissing(path: string): boolean {
    const isKnown = this.image.empty.some((directory) => isInside(path, directory));
    return isKnown && !this.get(path) && !this.isMounted(path);
  }
}

/** Where a symbolic link at a path leads. */
export function targetPath(link: string, target: string): string {
  return cleanPath(target.startsWith('/') ? target : `${link}/../${target}`);
}

function treeOf({ nodes }: Image): Map<string, Inode> {
  const parents = [...nodes.keys()].flatMap(parentsOf).map((path) => [path, { type: 'directory' }] as const);
  return new Map([...parents, ...nodes].map(([path, node]) => [path, { ...node, by: 'image' }]));
}
