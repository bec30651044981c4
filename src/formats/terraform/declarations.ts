import type { Diagnostic } from '../diagnostic.ts';
import { addTo } from '../groups.ts';
import type { AttributeNode, BlockNode, ExpressionNode } from '../hcl/ast.ts';
import { addressOf, type Module, type ModuleBlock, type ModuleFile, withFiles } from '../hcl/module.ts';
import { findAttribute } from '../hcl/values.ts';

/** An expression, and the file that it is in. */
export interface Code {
  node: ExpressionNode;
  file: ModuleFile;
}

/** A module's blocks and locals by the names that refer to them, with override files applied. */
export class Declarations {
  /** The `.tf` files, whose text can be edited. */
  readonly module: Module;
  /** With the `.tf.json` files too. */
  readonly whole: Module;
  readonly locals = new Map<string, Code>();
  /** A block as it is declared, then as each override file restates it. */
  private readonly versions = new Map<string, ModuleBlock[]>();

  constructor(module: Module, json: readonly (ModuleFile | Diagnostic)[] = []) {
    this.module = module;
    this.whole = json.length > 0 ? withFiles(module, json) : module;
    for (const block of [...this.whole.blocks, ...this.whole.overrides]) {
      const address = nameOf(block);
      if (address) addTo(this.versions, address, block);
      if (block.name !== 'locals') continue;
      for (const { name, value } of attributesOf(block))
        this.locals.set(name, { node: value, file: block.file });
    }
  }

  get outputNames(): string[] {
    return [...this.versions.keys()].flatMap((address) => /^output\.(.*)/.exec(address)?.[1] ?? []);
  }

  /** By an address such as `var.region`, `data.ct_config.worker` or `output.url`. */
  block(address: string): ModuleBlock | undefined {
    return this.versions.get(address)?.[0];
  }

  argument(block: ModuleBlock, name: string): Code | undefined {
    const overrides = (this.versions.get(nameOf(block) ?? '') ?? []).filter(({ file }) => file.isOverride);
    const last = [block, ...overrides].findLast((version) => findAttribute(version, name));
    const node = last && findAttribute(last, name)?.value;
    return node && { node, file: last.file };
  }
}

export function attributesOf({ body }: Pick<BlockNode, 'body'>): AttributeNode[] {
  return body.filter((item) => item.type === 'attribute');
}

function nameOf(block: ModuleBlock): string | undefined {
  return block.name === 'output' ? `output.${block.labels[0]}` : addressOf(block);
}
