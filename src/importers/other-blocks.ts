import type { Module, ModuleBlock } from '../formats/hcl/module.ts';
import type { Kept } from '../schemas/resource.ts';

/** Nobody reads a longer list, and each of a file's thousand resources would have one. */
const maxListed = 50;

/** The module's blocks that no form stands for. */
export function otherBlocks({ files }: Module, ours: readonly (ModuleBlock | undefined)[]): Kept[] {
  return files.flatMap(({ path: file, body, place }) => {
    const starts = new Set(ours.flatMap((block) => (block?.file.path === file ? [block.from] : [])));
    if (starts.size === 0) return [{ file, what: 'The whole file' }];
    const count = body.length - starts.size;
    if (count > maxListed) return [{ file, what: `${count} other blocks` }];
    const others = body.filter(({ from }) => !starts.has(from));
    return others.map((item) => ({
      file,
      line: place(item.from).line,
      what: [item.name, ...(item.type === 'block' ? item.labels : [])].join(' '),
    }));
  });
}
