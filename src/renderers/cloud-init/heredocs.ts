import type { Diagnostic } from '../../formats/diagnostic.ts';
import { type BlockNode, descendants, type SyntaxNode, type TemplateNode } from '../../formats/hcl/ast.ts';
import { Heredoc } from '../../formats/hcl/heredoc.ts';
import { addressOf, type ModuleBlock, type ModuleFile, readModuleFile } from '../../formats/hcl/module.ts';
import { findAttribute, findBlocks, scalarOf } from '../../formats/hcl/values.ts';
import { contains, type Range } from '../../formats/spans.ts';
import type { CloudInitValues } from '../../schemas/cloud-init/definition.ts';

/** A config that is written inside Terraform code. */
export interface InlineConfig {
  /** Its block's or its local's, with a number after it for any but the first there. */
  address: string;
  block: ModuleBlock;
  node: TemplateNode;
  heredoc: Heredoc;
}

export function inlineConfigsIn(file: ModuleFile): InlineConfig[] {
  const counts = new Map<string, number>();
  return file.body.flatMap((item) => {
    if (item.type !== 'block' || item.name === 'variable') return [];
    const block = { ...item, file };
    return block.body.flatMap((inner) =>
      descendants(inner, (node) => !hasOwnNames(node)).flatMap((node) => {
        if (node.type !== 'template' || !node.heredoc) return [];
        const heredoc = new Heredoc(file.text, node);
        const isConfig = /^\s*#cloud-config\s/.test(heredoc.text) || isTypedPart(block, node);
        if (!isConfig || /^coreos *:|^## *template:/m.test(heredoc.text)) return [];
        const owner = block.name === 'locals' ? `local.${inner.name}` : (addressOf(block) ?? block.name);
        const count = (counts.get(owner) ?? 0) + 1;
        counts.set(owner, count);
        return { address: count > 1 ? `${owner}.${count}` : owner, block, node, heredoc };
      }),
    );
  });
}

/** A file's only config is found whatever its block is called by now. */
export function findInline(
  { inline = {} }: CloudInitValues,
  code: string,
  root = '',
): InlineConfig | undefined {
  const file = readModuleFile(root + inline.file, code);
  const all = 'severity' in file ? [] : inlineConfigsIn(file);
  return all.length === 1 ? all[0] : all.find(({ address }) => address === inline.block);
}

/** Whether some code is in a part of `cloudinit_config` whose type says that it is a config. */
export function isTypedPart(block: ModuleBlock, code: Range): boolean {
  const parts: BlockNode[] = block.labels[0]?.endsWith('cloudinit_config') ? findBlocks(block, 'part') : [];
  const part = parts.find((one) => contains(one, code));
  const type = part && findAttribute(part, 'content_type')?.value;
  return type !== undefined && scalarOf(type, block.file) === 'text/cloud-config';
}

/** Moves a finding from a heredoc's own lines to those of the code around it. */
export function inCode<Found extends Partial<Diagnostic>>(
  found: Found,
  file: string,
  heredoc: Heredoc,
): Found {
  const { line, column, fix } = found;
  const textEdits = fix?.textEdits?.map(({ from, to, insert }) => ({
    file,
    from: heredoc.offsetInCode(from),
    to: heredoc.offsetInCode(to),
    insert,
  }));
  // New lines would lack the heredoc's indentation.
  const fits = textEdits?.every(({ insert }) => !insert.includes('\n'));
  return {
    ...found,
    file,
    ...(line !== undefined && heredoc.positionInCode({ line, column })),
    ...(fix && textEdits && { fix: fits ? { ...fix, textEdits } : undefined }),
  };
}

/** A loop's variables have no value outside it, and a heredoc inside a text is a part of that. */
function hasOwnNames(node: SyntaxNode): boolean {
  return (
    node.type === 'for' || node.type === 'template' || (node.type === 'block' && node.name === 'dynamic')
  );
}
