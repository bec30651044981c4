import type { Diagnostic } from '../diagnostic.ts';
import type { BlockNode } from '../hcl/ast.ts';
import type { ModuleBlock } from '../hcl/module.ts';
import { addressLength } from '../hcl/references.ts';
import { entriesOf, sourceOf } from '../hcl/values.ts';
import { Evaluator } from '../template/evaluate.ts';
import { Fault } from '../template/faults.ts';
import type { TemplateObject, TemplateValue } from '../template/types.ts';
import { Unknown } from '../template/unknown.ts';
import { own } from '../template/values.ts';
import type { Code } from './declarations.ts';
import { legacyFunctions } from './file-functions.ts';
import type { ModuleInstance } from './module-instance.ts';

/** Following a reference takes as much of the call stack as this many nested expressions. */
const levelsPerReference = 3;

/** One instance of a block: its key, and what `each` or `count` is inside it. */
export interface Repetition {
  key?: string | number;
  names?: TemplateObject;
  /** Terraform may not make it (`maybe`), or with these values doesn't (`no`), so it is only there to be previewed. */
  exists?: 'maybe' | 'no';
}

/** Where code is evaluated: at the top of a module, or in one instance of a block. */
export class Scope {
  readonly module: ModuleInstance;
  readonly block?: ModuleBlock;
  readonly key?: string | number;
  readonly exists: Repetition['exists'];
  private readonly names: TemplateObject;

  constructor(module: ModuleInstance, block?: ModuleBlock, { key, names = {}, exists }: Repetition = {}) {
    this.module = module;
    this.block = block;
    this.key = key;
    this.names = names;
    this.exists = exists;
  }

  /** A block inside this one, with the names that a `dynamic` block binds. */
  inside(nested: BlockNode, names: TemplateObject = {}): Scope {
    const block = this.block && { ...nested, file: this.block.file };
    return new Scope(this.module, block, {
      key: this.key,
      exists: this.exists,
      names: { ...this.names, ...names },
    });
  }

  /** The code of one of the block's arguments. */
  code(name: string): Code | undefined {
    return this.block && this.module.declarations.argument(this.block, name);
  }

  argument(name: string): TemplateValue | undefined {
    const code = this.code(name);
    return code && this.evaluate(code);
  }

  /** Never throws. Code that is at fault gives an unknown called `name`, whose cause says what is wrong. */
  evaluate(
    code: Code,
    name?: string,
    convert = (value: TemplateValue): TemplateValue => value,
  ): TemplateValue {
    const { node, file } = code;
    const { budget, samples } = this.module.evaluation;
    const { functions } = this.module;
    const evaluator = new Evaluator(file, {
      resolve: (names) => this.resolve(names),
      functions: file.syntax === '0.11' ? { ...functions, ...legacyFunctions } : functions,
      allowsUnknowns: true,
      samples,
      budget,
    });
    return this.guarded(code, name ?? sourceOf(node, file), () => {
      const value = evaluator.evaluate(node);
      // Shared parts can make a value far larger than the work of building it.
      budget.spendOn(value);
      return convert(value);
    });
  }

  /** Where the code is an object, one entry that is at fault leaves the others known. */
  evaluateByEntry(code: Code): TemplateValue {
    const entries = entriesOf(code.node)?.map(({ name, value }) => [
      name,
      this.evaluate({ ...code, node: value }),
    ]);
    return entries ? Object.fromEntries(entries) : this.evaluate(code);
  }

  /** Likewise for a value that is made from some code in another way. */
  guarded(code: Code, name: string, compute: () => TemplateValue): TemplateValue {
    const { budget, samples } = this.module.evaluation;
    try {
      budget.enter(levelsPerReference);
      return compute();
    } catch (fault) {
      if (!(fault instanceof Fault)) throw fault;
      // Code that Terraform may never evaluate can't be blamed for a missing item.
      const problem = this.exists && fault.code === 'template-value' ? undefined : problemOf(fault, code);
      const sample = own(samples, name);
      return sample === undefined ? new Unknown({ name, causes: [{ name, problem }] }) : sample;
    } finally {
      budget.leave(levelsPerReference);
    }
  }

  /** How many of a dotted name's parts name a value, as `var.disks` does in `var.disks.root.size`. */
  lengthOfName(names: readonly string[]): number {
    return Object.hasOwn(this.names, names[0] ?? '') ? 1 : addressLength(names);
  }

  /** See `Environment.resolve`. */
  resolve(names: readonly string[]): TemplateValue | undefined {
    const [first = ''] = names;
    if (names.length > this.lengthOfName(names)) return undefined;
    return Object.hasOwn(this.names, first) ? this.names[first] : this.module.resolve(names);
  }
}

function problemOf(
  { code, message, range, wantsSample }: Fault,
  { node, file }: Code,
): Diagnostic | undefined {
  if (code === 'template-limit') return { severity: 'error', code, message, ...file.place(node.from) };
  // Terraform 0.11 converts between types far more freely than we do.
  if (wantsSample || file.syntax === '0.11') return undefined;
  return {
    // Only advice, since `-var` or a caller outside the repo may give other values.
    severity: 'advice',
    code: 'terraform-value',
    message: `With the values in these files, Terraform would refuse this. ${message}`,
    ...file.place((range ?? node).from),
  };
}
