import { groupBy } from '../formats/groups.ts';
import type { ModuleBlock } from '../formats/hcl/module.ts';
import { commentsAbove, ownLines } from '../formats/hcl/patch/lines.ts';
import type { Range } from '../formats/spans.ts';
import { filesIn } from './folders.ts';
import { kinds } from './kinds/registry.ts';
import { openResource } from './open.ts';
import { type Project, type View, withText } from './project.ts';
import { asWritten, fitted } from './sources.ts';

/** Takes a resource's own blocks out of its module, since they would name files that are gone. */
export function withoutCodeOf(project: Project, view: View): Project {
  const others = project.resources.filter((other) => other !== view && other.root === view.root);
  const keyOf = ({ file, from }: ModuleBlock): string => `${file.path}:${from}`;
  // One block can choose between configs, or loop over them.
  const shared = new Set(others.flatMap((other) => blocksOf(project, other).map(keyOf)));
  const gone = blocksOf(project, view).filter((block) => !shared.has(keyOf(block)));
  return [...groupBy(gone, ({ file }) => file)].reduce((current, [{ path, text }, blocks]) => {
    const lastFirst = blocks.toSorted((a, b) => b.from - a.from);
    return withText(current, view.root + path, lastFirst.reduce(withoutBlock, text));
  }, project);
}

function blocksOf(project: Project, view: View): ModuleBlock[] {
  const { resource } = fitted(asWritten(openResource(project, view)));
  return kinds[view.kind].importer.ownBlocks?.(resource, filesIn(project.files, view.root)) ?? [];
}

/** The comment right above a block goes with it, and so does one of the blank lines around it. */
function withoutBlock(text: string, block: Range): string {
  const { from, to } = ownLines(text, block) ?? block;
  const [above, below] = [text.slice(0, commentsAbove(text, from)), text.slice(to)];
  if (below === '') return above.replace(/(?<=\n)\r?\n$/, '');
  return above + (/^\uFEFF?$|\n\r?\n$/.test(above) ? below.replace(/^\r?\n/, '') : below);
}
