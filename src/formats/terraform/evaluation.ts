import { folderOf } from '../file-path.ts';
import type { ModuleBlock } from '../hcl/module.ts';
import { Budget } from '../template/budget.ts';
import type { TemplateObject, TemplateValue } from '../template/types.ts';
import { Unknown } from '../template/unknown.ts';
import { own } from '../template/values.ts';
import { ModuleInstance } from './module-instance.ts';
import type { Repo } from './repo.ts';
import type { Scope } from './scope.ts';

const millionsOfSteps = 5;
/** Calls of calls multiply, so only the first of a module's instances are followed. */
export const maxInstances = 100;

export interface EvaluationOptions {
  /** Values by the name of what is unknown. Those for locals and variables win over the code's. */
  samples?: TemplateObject;
  /** The attributes that are known of a resource or data source, where the caller can play its provider. */
  provide?(instance: Scope): TemplateObject | undefined;
  /** The folder of a module to evaluate in place of one that hasn't been fetched. */
  standInFor?(call: ModuleBlock): string | undefined;
  /** A root module's variables are unknown, whatever their defaults, so what is known holds for any run. */
  hasOpenVariables?: boolean;
}

interface Memo<Value> {
  /** Unset while it is being worked out. */
  result?: { value: Value };
  reads: Set<string>;
}

export type Memos<Value> = Map<unknown, Memo<Value>>;

/** Works out a repo's values as they are asked for, and each only once. */
export class Evaluation {
  readonly repo: Repo;
  readonly samples: TemplateObject;
  readonly options: EvaluationOptions;
  budget = new Budget(millionsOfSteps);
  private reads = new Set<string>();
  private readonly roots: Memos<ModuleInstance> = new Map();
  private readonly instances: Memos<ModuleInstance[]> = new Map();

  constructor(repo: Repo, options: EvaluationOptions = {}) {
    this.repo = repo;
    this.samples = options.samples ?? {};
    this.options = options;
  }

  /** Answers one question, on a budget of its own. `files` are those of the repo that the answer depends on. */
  ask<Answer>(question: () => Answer): { answer: Answer; files: string[] } {
    this.budget = new Budget(millionsOfSteps);
    this.reads = new Set();
    const answer = question();
    return { answer, files: [...this.reads].filter((path) => this.repo.file(path)).sort() };
  }

  /** One for each call in the repo. A module that has none, or has a `.tfvars` file, is a root module too. */
  instancesOf(folder: string): ModuleInstance[] {
    const find = (): ModuleInstance[] => {
      const called: ModuleInstance[] = [];
      for (const call of this.repo.callsOf(folder)) {
        for (const caller of this.instancesOf(folderOf(call.file.path))) {
          if (called.length <= maxInstances) called.push(...caller.calledBy(call).slice(0, maxInstances + 1));
        }
      }
      const isRoot = called.length === 0 || this.repo.variableFiles(folder).length > 0;
      return isRoot ? [this.rootAt(folder), ...called] : called;
    };
    return this.remember(this.instances, folder, find, () => []);
  }

  /** The module as Terraform would run it from its own folder. */
  rootAt(folder: string): ModuleInstance {
    const create = (): ModuleInstance => new ModuleInstance(this, folder);
    return this.remember(this.roots, folder, create, create);
  }

  /** A missing value, unless it has a sample. */
  unknown(name: string, standIn?: TemplateValue): TemplateValue {
    const sample = own(this.samples, name);
    return sample === undefined ? Unknown.named(name, standIn) : sample;
  }

  noteRead(path: string): void {
    this.reads.add(path);
  }

  /** `inCycle` gives the value where working it out needs that same value. */
  remember<Value>(memos: Memos<Value>, key: unknown, compute: () => Value, inCycle: () => Value): Value {
    const memo = memos.get(key) ?? this.fill(memos, key, compute);
    for (const path of memo.reads) this.reads.add(path);
    return memo.result ? memo.result.value : inCycle();
  }

  private fill<Value>(memos: Memos<Value>, key: unknown, compute: () => Value): Memo<Value> {
    const outer = this.reads;
    const memo: Memo<Value> = { reads: new Set() };
    memos.set(key, memo);
    this.reads = memo.reads;
    try {
      memo.result = { value: compute() };
      return memo;
    } finally {
      this.reads = outer;
      if (!memo.result) memos.delete(key);
    }
  }
}

const shared = new WeakMap<Repo, Map<string, Evaluation>>();

/** Resources that have the same samples, as most do, share one evaluation. */
export function evaluationOf(repo: Repo, samples: TemplateObject = {}): Evaluation {
  const bySamples = shared.get(repo) ?? new Map<string, Evaluation>();
  const key = JSON.stringify(samples);
  const evaluation = bySamples.get(key) ?? new Evaluation(repo, { samples });
  shared.set(repo, bySamples.set(key, evaluation));
  return evaluation;
}
